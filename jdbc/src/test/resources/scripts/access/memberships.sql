create role roles_a;
create role roles_b noinherit;
create role roles_c;
create role roles_g;
create role roles_h;
create view members as select roleid::regrole::text as role, member::regrole::text, grantor::regrole::text, admin_option, inherit_option, set_option from pg_auth_members where roleid::regrole::text in ('roles_g', 'roles_h') order by 1, 2, 3;
grant select on members to public;
grant roles_g to roles_a, roles_b;
grant roles_h to roles_g with set false;
table members;
--> roles_g|roles_a|postgres|f|t|t
--> roles_g|roles_b|postgres|f|f|t
--> roles_h|roles_g|postgres|f|t|f
select r, pg_has_role(r, 'roles_g', 'member'), pg_has_role(r, 'roles_g', 'usage'), pg_has_role(r, 'roles_h', 'usage'), pg_has_role(r, 'roles_h', 'set'), pg_has_role(r, 'roles_g', 'member with admin option') from unnest('{roles_a,roles_b,roles_c}'::name[]) r;
--> roles_a|t|t|t|f|f
--> roles_b|t|f|f|f|f
--> roles_c|f|f|f|f|f
select pg_has_role('roles_a', 'fly');
--> ERROR 22023
grant roles_a to roles_h;
--> ERROR 0LP01
grant roles_a to roles_a;
--> ERROR 0LP01
grant roles_g to public;
--> ERROR 42704
grant roles_missing to roles_a;
--> ERROR 42704
grant roles_g to roles_a with flying true;
--> ERROR 42601
grant roles_g (x) to roles_a;
--> ERROR 0LP01
grant pg_database_owner to roles_a;
--> ERROR 0A000
grant roles_g to pg_database_owner;
--> ERROR 0A000
create table t (a int);
grant select on t to roles_h;
set session authorization roles_a;
table t;
set role roles_g;
table t;
show role;
--> roles_g
show is_superuser;
--> off
set role roles_h;
--> ERROR 42501
set role roles_missing;
--> ERROR 22023
reset all;
select current_user;
--> roles_g
set role none;
grant roles_g to roles_c;
--> ERROR 42501
select role_name from information_schema.enabled_roles order by 1;
--> roles_a
--> roles_g
--> roles_h
select * from information_schema.applicable_roles order by 1, 2;
--> roles_a|roles_g|NO
--> roles_g|roles_h|NO
set session authorization roles_b;
table t;
--> ERROR 42501
set role roles_g;
table t;
set session authorization roles_c;
select current_user, session_user;
--> roles_c|roles_c
discard all;
select current_user;
--> postgres
-- SET ROLE follows the transaction.
begin;
set role roles_a;
savepoint s;
set local role roles_b;
select current_user;
--> roles_b
rollback to s;
select current_user;
--> roles_a
rollback;
select current_user;
--> postgres
begin;
set local session authorization roles_a;
select session_user;
--> roles_a
commit;
select session_user;
--> postgres
show is_superuser;
--> on
-- A grant rests on its grantor's ADMIN option.
grant roles_g to roles_a with admin option;
set role roles_a;
grant roles_g to roles_c with admin true, inherit false;
grant roles_g to roles_b granted by postgres;
--> ERROR 42501
set role roles_c;
grant roles_g to roles_a with admin option;
--> ERROR 0LP01
grant roles_g to roles_b;
reset role;
table members;
--> roles_g|roles_a|postgres|t|t|t
--> roles_g|roles_b|postgres|f|f|t
--> roles_g|roles_b|roles_c|f|f|t
--> roles_g|roles_c|roles_a|t|f|t
--> roles_h|roles_g|postgres|f|t|f
grant roles_g to roles_c granted by roles_b;
--> ERROR 42501
revoke roles_g from roles_c;
--> NOTICE 01000 role "roles_c" has not been granted membership in role "roles_g" by role "postgres"
revoke admin option for roles_g from roles_a;
--> ERROR 2BP01
revoke roles_g from roles_a;
--> ERROR 2BP01
drop role roles_a;
--> ERROR 2BP01
revoke inherit option for roles_g from roles_a;
revoke roles_g from roles_b granted by roles_c;
table members;
--> roles_g|roles_a|postgres|t|f|t
--> roles_g|roles_b|postgres|f|f|t
--> roles_g|roles_c|roles_a|t|f|t
--> roles_h|roles_g|postgres|f|t|f
revoke admin option for roles_g from roles_a cascade;
table members;
--> roles_g|roles_a|postgres|f|f|t
--> roles_g|roles_b|postgres|f|f|t
--> roles_h|roles_g|postgres|f|t|f
alter group roles_h add user roles_a, roles_b;
alter group roles_h drop user roles_b;
table members;
--> roles_g|roles_a|postgres|f|f|t
--> roles_g|roles_b|postgres|f|f|t
--> roles_h|roles_a|postgres|f|t|t
--> roles_h|roles_g|postgres|f|t|f
-- The predefined roles.
grant pg_read_all_data to roles_c;
create schema s;
create table s.u (a serial);
set role roles_c;
table s.u;
select last_value from s.u_a_seq;
--> 1
insert into s.u values (1);
--> ERROR 42501
checkpoint;
--> ERROR 42501
reindex table s.u;
--> ERROR 42501
reset role;
grant pg_write_all_data, pg_maintain to roles_c;
set role roles_c;
insert into s.u default values;
reindex table s.u;
--> NOTICE 00000 table "u" has no indexes to reindex
truncate s.u;
--> ERROR 42501
reset role;
select pg_has_role('pg_monitor', 'pg_read_all_stats', 'usage');
--> t
drop table t;
drop role roles_a, roles_b, roles_c, roles_g, roles_h;
