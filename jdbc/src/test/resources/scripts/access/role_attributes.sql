create role roles_plain;
create user roles_user;
create role roles_all superuser createdb createrole noinherit login replication bypassrls connection limit 3 valid until '2040-01-01 00:00+00';
select rolname, rolsuper, rolinherit, rolcreaterole, rolcreatedb, rolcanlogin, rolreplication, rolbypassrls, rolconnlimit, rolpassword, rolvaliduntil = '2040-01-01 00:00+00' from pg_authid where rolname in ('roles_plain', 'roles_user', 'roles_all') order by 1;
--> roles_all|t|f|t|t|t|t|t|3|NULL|t
--> roles_plain|f|t|f|f|f|f|f|-1|NULL|NULL
--> roles_user|f|t|f|f|t|f|f|-1|NULL|NULL
alter role roles_all nosuperuser nocreatedb inherit nologin connection limit -1 valid until 'infinity';
select rolsuper, rolinherit, rolcreaterole, rolcreatedb, rolcanlogin, rolconnlimit, rolpassword, rolvaliduntil from pg_roles where rolname = 'roles_all';
--> f|t|t|f|f|-1|********|infinity
select usename, usesuper, passwd from pg_user where usename in ('roles_plain', 'roles_user');
--> roles_user|f|********
select groname, grolist from pg_group where groname in ('roles_plain', 'roles_user');
--> roles_plain|{}
create role roles_plain;
--> ERROR 42710
create role pg_mine;
--> ERROR 42939
create role public;
--> ERROR 42939
create role none;
--> ERROR 42939
create role current_user;
--> ERROR 42939
create role roles_bad login nologin;
--> ERROR 42601
create role roles_bad flying;
--> ERROR 42601
create role roles_bad connection limit -2;
--> ERROR 22023
create role roles_bad valid until 'soon';
--> ERROR 22007
create role roles_bad unencrypted password 'x';
--> ERROR 0A000
alter role roles_missing login;
--> ERROR 42704
alter role pg_monitor login;
--> ERROR 42939
alter role postgres nosuperuser;
--> ERROR 0A000
drop role pg_monitor;
--> ERROR 2BP01
drop role postgres;
--> ERROR 55006
drop role current_user;
--> ERROR 22023
drop role roles_missing;
--> ERROR 42704
drop role if exists roles_missing;
--> NOTICE 00000 role "roles_missing" does not exist, skipping
alter role roles_plain rename to roles_user;
--> ERROR 42710
alter role roles_plain rename to pg_plain;
--> ERROR 42939
alter role postgres rename to roles_other;
--> ERROR 0A000
alter role roles_plain rename to roles_renamed;
select 'roles_renamed'::regrole;
--> roles_renamed
alter role roles_renamed rename to roles_plain;
-- Passwords are stored as verifiers.
alter role roles_user password 'secret';
select rolpassword ~ '^SCRAM-SHA-256\$4096:' from pg_authid where rolname = 'roles_user';
--> t
set scram_iterations = 100;
alter role roles_user encrypted password 'secret';
select passwd ~ '^SCRAM-SHA-256\$100:' from pg_shadow where usename = 'roles_user';
--> t
alter role roles_user password '';
--> NOTICE 00000 empty string is not a valid password, clearing password
select rolpassword is null from pg_authid where rolname = 'roles_user';
--> t
-- A role is transactional.
begin;
create role roles_brief;
rollback;
select to_regrole('roles_brief');
--> NULL
comment on role roles_plain is 'a group';
select shobj_description('roles_plain'::regrole, 'pg_authid');
--> a group
-- What CREATEROLE allows.
create role roles_admin createrole;
set session authorization roles_admin;
create role roles_made superuser;
--> ERROR 42501
create role roles_made createdb;
--> ERROR 42501
create role roles_made replication;
--> ERROR 42501
create role roles_made bypassrls;
--> ERROR 42501
create role roles_made createrole login;
select grantor::regrole, admin_option, inherit_option, set_option from pg_auth_members where roleid = 'roles_made'::regrole;
--> postgres|t|f|f
set role roles_made;
--> ERROR 42501
alter role roles_made nologin password 'x';
alter role roles_made createdb;
--> ERROR 42501
alter role roles_made nosuperuser;
--> ERROR 42501
alter role roles_plain login;
--> ERROR 42501
alter role roles_admin password 'own';
alter role roles_admin login;
--> ERROR 42501
alter role postgres password 'x';
--> ERROR 42501
alter role roles_plain rename to roles_other;
--> ERROR 42501
comment on role roles_plain is 'mine';
--> ERROR 42501
comment on role roles_made is 'mine';
drop role roles_plain;
--> ERROR 42501
drop role roles_admin;
--> ERROR 55006
create role roles_joined in role roles_plain;
--> ERROR 42501
create role roles_joined in role pg_read_all_data;
--> ERROR 42501
set createrole_self_grant = 'set, inherit';
create role roles_joined role roles_plain admin roles_user;
select member::regrole, grantor::regrole, admin_option, inherit_option, set_option from pg_auth_members where roleid = 'roles_joined'::regrole order by member::regrole::text, grantor::regrole::text;
--> roles_admin|postgres|t|f|f
--> roles_admin|roles_admin|f|t|t
--> roles_plain|roles_admin|f|t|t
--> roles_user|roles_admin|t|t|t
set role roles_joined;
select current_user, session_user, current_role, user;
--> roles_joined|roles_admin|roles_joined|roles_joined
create role roles_nope;
--> ERROR 42501
drop role roles_made;
--> ERROR 42501
reset role;
drop role roles_joined, roles_made;
reset session authorization;
-- Settings of roles.
alter role roles_user set work_mem = '7MB';
alter role roles_user set search_path = a, "B";
alter role roles_user set work_mem = 'lots';
--> ERROR 22023
alter role roles_user in database postgres set datestyle = 'ISO, DMY';
alter role roles_user in database roles_nowhere set work_mem = '1MB';
--> ERROR 3D000
select rolconfig from pg_roles where rolname = 'roles_user';
--> {work_mem=7MB,"search_path=a, \"B\""}
select setdatabase, setconfig from pg_db_role_setting where setrole = 'roles_user'::regrole order by 1;
--> 0|{work_mem=7MB,"search_path=a, \"B\""}
--> 5|{"DateStyle=ISO, DMY"}
set role roles_user;
alter role roles_user reset search_path;
alter role roles_user set deadlock_timeout = '2s';
--> ERROR 42501
alter role roles_plain set work_mem = '1MB';
--> ERROR 42501
alter role all set work_mem = '1MB';
--> ERROR 42501
reset role;
select rolconfig from pg_roles where rolname = 'roles_user';
--> {work_mem=7MB}
alter role roles_user reset all;
select rolconfig from pg_roles where rolname = 'roles_user';
--> NULL
drop role roles_plain, roles_user, roles_all, roles_admin;
