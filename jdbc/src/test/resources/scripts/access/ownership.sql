create role roles_a;
create role roles_b;
create role roles_c;
grant create on schema public to roles_a;
set role roles_a;
create table t (id serial primary key, x int);
create view v as table t;
create type e as enum ();
create function f() returns int language sql as 'select 1';
create sequence q;
grant select (x) on t to roles_c;
grant update on v to roles_c;
set role roles_b;
alter table t add y int;
--> ERROR 42501
alter table t rename to u;
--> ERROR 42501
create index on t (x);
--> ERROR 42501
drop table t;
--> ERROR 42501
drop view v;
--> ERROR 42501
drop index t_pkey;
--> ERROR 42501
alter index t_pkey rename to k;
--> ERROR 42501
comment on table t is 'x';
--> ERROR 42501
comment on column t.x is 'x';
--> ERROR 42501
alter sequence q restart;
--> ERROR 42501
alter table t owner to roles_b;
--> ERROR 42501
alter type e owner to roles_b;
--> ERROR 42501
alter function f() owner to roles_b;
--> ERROR 42501
drop schema public;
--> ERROR 42501
alter schema public rename to p;
--> ERROR 42501
create trigger r before update on t for each row execute function suppress_redundant_updates_trigger();
--> ERROR 42501
cluster t using t_pkey;
--> ERROR 42501
reindex table t;
--> ERROR 42501
vacuum t;
--> NOTICE 01000 permission denied to vacuum "t", skipping it
analyze t;
--> NOTICE 01000 permission denied to analyze "t", skipping it
-- An object is handed only to a role that one could become, and that could have created it.
set role roles_a;
alter table t owner to roles_b;
--> ERROR 42501
reset role;
grant roles_b to roles_a;
set role roles_a;
alter table t owner to roles_b;
--> ERROR 42501
reset role;
grant create on schema public to roles_b;
set role roles_a;
alter table t owner to roles_b;
select relname, relowner::regrole from pg_class where relname in ('t', 't_id_seq', 't_pkey', 'q') order by 1;
--> q|roles_a
--> t|roles_b
--> t_id_seq|roles_b
--> t_pkey|roles_b
alter sequence t_id_seq owner to roles_a;
--> ERROR 0A000
alter sequence q owned by t.x;
--> ERROR 55000
alter table t add y serial;
select relowner::regrole from pg_class where relname = 't_y_seq';
--> roles_b
reset role;
-- The owner of a schema may drop what is in it.
create schema s authorization roles_c;
create table s.t ();
set role roles_c;
alter table s.t add a int;
--> ERROR 42501
drop table s.t;
reset role;
select classid::regclass::text, objsubid, deptype, count(*) from pg_shdepend where refobjid = 'roles_c'::regrole group by 1, 2, 3 order by 1, 2, 3;
--> pg_class|0|a|1
--> pg_class|2|a|1
--> pg_namespace|0|o|1
--! message
drop role roles_c;
--> ERROR 2BP01 role "roles_c" cannot be dropped because some objects depend on it
alter table t drop x cascade;
--> NOTICE 00000 drop cascades to view v
drop schema s;
drop role roles_c;
create role roles_c;
-- Default privileges.
alter default privileges for role roles_a grant select on tables to roles_c;
alter default privileges for role roles_a in schema public grant insert on tables to roles_c with grant option;
alter default privileges for role roles_a revoke execute on functions from public;
alter default privileges for role roles_a grant usage on sequences to public;
alter default privileges in schema public grant usage on schemas to roles_c;
--> ERROR 0LP01
alter default privileges grant execute on tables to roles_c;
--> ERROR 0LP01
alter default privileges grant select (a) on tables to roles_c;
--> ERROR 0LP01
select defaclrole::regrole, defaclnamespace, defaclobjtype, defaclacl from pg_default_acl order by 2, 3;
--> roles_a|0|S|{=U/roles_a,roles_a=rwU/roles_a}
--> roles_a|0|f|{roles_a=X/roles_a}
--> roles_a|0|r|{roles_a=arwdDxtm/roles_a,roles_c=r/roles_a}
--> roles_a|2200|r|{roles_c=a*/roles_a}
set role roles_a;
create table d (a serial);
create function g() returns int language sql as 'select 1';
alter default privileges for role roles_c grant select on tables to roles_a;
--> ERROR 42501
alter default privileges grant execute on functions to public;
select relname, relacl from pg_class where relname in ('d', 'd_a_seq') order by 1;
--> d|{roles_a=arwdDxtm/roles_a,roles_c=a*r/roles_a}
--> d_a_seq|{=U/roles_a,roles_a=rwU/roles_a}
select proacl from pg_proc where proname = 'g';
--> {roles_a=X/roles_a}
select count(*) from pg_default_acl;
--> 3
reassign owned by roles_c to roles_a;
--> ERROR 42501
reassign owned by roles_a to roles_c;
--> ERROR 42501
drop owned by roles_c;
--> ERROR 42501
reset role;
drop owned by roles_c;
select relacl from pg_class where relname = 'd';
--> {roles_a=arwdDxtm/roles_a}
select count(*) from pg_default_acl;
--> 1
drop role roles_c;
reassign owned by roles_a to roles_b;
select relname, relowner::regrole, relacl from pg_class where relname in ('d', 'd_a_seq', 'q') order by 1;
--> d|roles_b|{roles_b=arwdDxtm/roles_b}
--> d_a_seq|roles_b|{=U/roles_b,roles_b=rwU/roles_b}
--> q|roles_b|NULL
select typowner::regrole from pg_type where typname = 'e';
--> roles_b
drop role roles_a;
--> ERROR 2BP01
drop owned by roles_a;
drop role roles_a;
reassign owned by postgres to roles_b;
--> ERROR 2BP01
drop owned by postgres;
--> ERROR 2BP01
create view outsider as table d;
drop owned by roles_b;
--> ERROR 2BP01
drop owned by roles_b cascade;
--> NOTICE 00000 drop cascades to view outsider
select count(*) from pg_class where relnamespace = 'public'::regnamespace;
--> 0
-- A role that is being granted to cannot be dropped meanwhile.
create table w ();
begin;
grant select on w to roles_b;
--! session other
--! blocks
drop role roles_b;
--! session a
commit;
--! await other
--> ERROR 2BP01
drop table w;
drop role roles_b;
