create role roles_owner;
create role roles_a;
create schema s authorization roles_owner create table t (a int) grant select on t to roles_a;
select nspname, nspowner::regrole, nspacl from pg_namespace where nspname in ('s', 'public') order by 1;
--> public|pg_database_owner|{pg_database_owner=UC/pg_database_owner,=U/pg_database_owner}
--> s|roles_owner|NULL
select relowner::regrole, relacl from pg_class where relname = 't';
--> roles_owner|{roles_owner=arwdDxtm/roles_owner,roles_a=r/roles_owner}
set role roles_a;
create table x ();
--> ERROR 42501
create schema mine;
--> ERROR 42501
table s.t;
--> ERROR 42501
create view pg_temp.v as table s.t;
--> ERROR 42501
set search_path = s, public;
select current_schemas(false);
--> {public}
table t;
--> ERROR 42P01
create temporary table x ();
set role roles_owner;
grant usage on schema s to roles_a;
set role roles_a;
select current_schemas(false);
--> {s,public}
table t;
create table y ();
--> ERROR 42501
select has_schema_privilege('s', 'usage'), has_schema_privilege('s', 'create');
--> t|f
-- Sequences.
set role roles_owner;
create sequence q;
create table serials (a serial, b int);
create table identities (a int generated always as identity, b int);
grant insert on serials, identities to roles_a;
set role roles_a;
select nextval('q');
--> ERROR 42501
table q;
--> ERROR 42501
select setval('q', 2);
--> ERROR 42501
insert into serials (b) values (1);
--> ERROR 42501
insert into identities (b) values (1);
select nextval('identities_a_seq');
--> ERROR 42501
set role roles_owner;
grant usage on all sequences in schema s to roles_a;
grant delete on sequence q to roles_a;
--> ERROR 0LP01
grant usage on sequence t to roles_a;
--> ERROR 42809
grant usage on t to roles_a;
--> ERROR 0LP01
select relacl from pg_class where relname = 'q';
--> {roles_owner=rwU/roles_owner,roles_a=U/roles_owner}
set role roles_a;
select nextval('q'), currval('q'), lastval();
--> 1|1|1
select setval('q', 2);
--> ERROR 42501
table q;
--> ERROR 42501
insert into serials (b) values (1);
select has_sequence_privilege('q', 'usage'), has_sequence_privilege('q', 'update');
--> t|f
select has_sequence_privilege('t', 'usage');
--> ERROR 42809
-- Routines.
set role roles_owner;
create table secret (a int);
insert into secret values (42);
create function invoker() returns int language sql as 'select a from s.secret';
create function definer() returns text language plpgsql security definer as $$ begin return current_user || ' ' || session_user || ' ' || s.invoker(); end $$;
create function escape() returns text language sql security definer as $$ select set_config('role', 'postgres', false) $$;
create function failing() returns int language sql security definer as 'select 1 / (a - 42) from s.secret';
create procedure work() language sql as 'select 1';
create function sly() returns int leakproof language sql as 'select 1';
--> ERROR 42501
set role roles_a;
select invoker();
--> ERROR 42501
select definer(), current_user;
--> roles_owner postgres 42|roles_a
select escape();
--> ERROR 42501
select failing();
--> ERROR 22012
select current_user;
--> roles_a
call work();
create function pg_temp.caller() returns text language plpgsql as $$ begin return s.definer(); end $$;
select pg_temp.caller();
--> roles_owner postgres 42
set role roles_owner;
revoke execute on all functions in schema s from public;
select proname, proacl, proowner::regrole from pg_proc where pronamespace = 's'::regnamespace order by 1;
--> definer|{roles_owner=X/roles_owner}|roles_owner
--> escape|{roles_owner=X/roles_owner}|roles_owner
--> failing|{roles_owner=X/roles_owner}|roles_owner
--> invoker|{roles_owner=X/roles_owner}|roles_owner
--> work|NULL|roles_owner
revoke all on function work() from public;
--> ERROR 42809
revoke all on procedure work() from public;
set role roles_a;
select definer();
--> ERROR 42501
select pg_temp.caller();
--> ERROR 42501
call work();
--> ERROR 42501
select has_function_privilege('definer()', 'execute');
--> f
alter function definer() security invoker;
--> ERROR 42501
drop function definer();
--> ERROR 42501
comment on function definer() is 'x';
--> ERROR 42501
alter table x add c text default definer();
--> ERROR 42501
reset role;
revoke execute on function pg_catalog.reverse(text) from public;
revoke usage on language plpgsql from public;
grant usage on language internal to roles_a;
--> ERROR 42809
set role roles_a;
select reverse('ab'::text);
--> ERROR 42501
do 'begin end';
--> ERROR 42501
create function pg_temp.f() returns int language plpgsql as 'begin return 1; end';
--> ERROR 42501
select has_language_privilege('plpgsql', 'usage'), has_language_privilege('sql', 'usage');
--> f|t
-- Types.
set role roles_owner;
create type mood as enum ('ok');
create domain positive as int check (value > 0);
revoke usage on type mood from public;
revoke usage on domain positive from public;
revoke usage on domain mood from public;
--> ERROR 42809
revoke usage on type _mood from public;
--> ERROR 0LP01
select typname, typacl, typowner::regrole from pg_type where typname in ('mood', '_mood') order by 1;
--> _mood|NULL|roles_owner
--> mood|{roles_owner=U/roles_owner}|roles_owner
set role roles_a;
create temporary table m (a mood);
--> ERROR 42501
create temporary table m (a positive[]);
--> ERROR 42501
alter table x add m mood;
--> ERROR 42501
create function pg_temp.f(mood) returns int language sql as 'select 1';
--> ERROR 42501
create domain pg_temp.d as mood;
--> ERROR 42501
select 'ok'::mood;
--> ok
alter type mood add value 'bad';
--> ERROR 42501
drop type mood;
--> ERROR 42501
alter domain positive drop not null;
--> ERROR 42501
select has_type_privilege('mood', 'usage');
--> f
-- A view reads with its owner's rights, unless it is an invoker's.
set role roles_owner;
create view v as select a, current_user as who from secret;
create view iv with (security_invoker) as select a from secret;
create view over_iv as table iv;
grant select, insert on v, iv, over_iv to roles_a;
set role roles_a;
table v;
--> 42|roles_a
table iv;
--> ERROR 42501
table over_iv;
--> ERROR 42501
insert into v values (1);
insert into iv values (1);
--> ERROR 42501
update v set a = 0;
--> ERROR 42501
create temporary view own as table secret;
table own;
--> ERROR 42501
insert into own values (2);
--> ERROR 42501
reset role;
table own;
--> ERROR 42501
set role roles_a;
begin;
lock v in row exclusive mode;
lock iv in access share mode;
--> ERROR 42501
rollback;
set role roles_owner;
revoke insert on secret from roles_owner;
set role roles_a;
insert into v values (1);
--> ERROR 42501
create or replace view v as select 1 as a, current_user as who;
--> ERROR 42501
set role roles_owner;
create materialized view mv as select current_user::text as who;
grant maintain, select on mv to roles_a;
set role roles_a;
refresh materialized view mv;
table mv;
--> roles_owner
-- Settings.
set deadlock_timeout = '2s';
--> ERROR 42501
reset role;
grant set on parameter deadlock_timeout to roles_a;
grant set on parameter flying to roles_a;
--> ERROR 42704
set role roles_a;
set deadlock_timeout = '2s';
select has_parameter_privilege('deadlock_timeout', 'set'), has_parameter_privilege('deadlock_timeout', 'alter system');
--> t|f
reset role;
select paracl from pg_parameter_acl where parname = 'deadlock_timeout';
--> {postgres=sA/postgres,roles_a=s/postgres}
-- The type aclitem.
select 'roles_a=r*w/roles_owner'::aclitem, 'group roles_a=wr/postgres'::aclitem, makeaclitem(0, 10, 'select, UPDATE', false), acldefault('f', 10), acldefault('d', 10);
--> roles_a=r*w/roles_owner|roles_a=rw/postgres|=rw/postgres|{=X/postgres,postgres=X/postgres}|{=Tc/postgres,postgres=CTc/postgres}
select 'roles_a=z'::aclitem;
--> ERROR 22P02
select 'roles_missing=r'::aclitem;
--> ERROR 42704
select 'roles_a=r/'::aclitem;
--> ERROR 22P02
select 'nonsense'::aclitem;
--> ERROR 22P02
select makeaclitem(0, 10, 'fly', false);
--> ERROR 22023
select grantor, grantee, privilege_type, is_grantable from aclexplode('{postgres=r*w/postgres,=U/postgres}');
--> 10|10|SELECT|t
--> 10|10|UPDATE|f
--> 10|0|USAGE|f
select acldefault('r', 10) @> 'postgres=r/postgres'::aclitem, acldefault('r', 10) @> '=r/postgres'::aclitem;
--> t|f
drop owned by roles_owner, roles_a cascade;
drop role roles_owner, roles_a;
