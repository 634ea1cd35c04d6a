create role roles_owner;
create role roles_a;
create role roles_b;
grant create on schema public to roles_owner, roles_a;
set role roles_owner;
create table t (id int primary key, a int, b text);
insert into t values (1, 1, 'x');
create table u (id int, c int);
select relacl, relowner::regrole from pg_class where relname = 't';
--> NULL|roles_owner
set role roles_a;
table t;
--> ERROR 42501
select 1 from t;
--> ERROR 42501
insert into t values (2);
--> ERROR 42501
update t set a = 1;
--> ERROR 42501
delete from t;
--> ERROR 42501
truncate t;
--> ERROR 42501
copy t to stdout;
--> ERROR 42501
explain select * from t;
--> ERROR 42501
create table c as table t;
--> ERROR 42501
create table c as table t with no data;
create table l (like t);
--> ERROR 42501
create table f (id int references t);
--> ERROR 42501
create table h () inherits (t);
--> ERROR 42501
grant select on t to roles_b;
--> ERROR 42501
prepare q as select a from t;
execute q;
--> ERROR 42501
set role roles_owner;
grant select, update on t to roles_a;
select relacl from pg_class where relname = 't';
--> {roles_owner=arwdDxtm/roles_owner,roles_a=rw/roles_owner}
set role roles_a;
execute q;
--> 1
select * from t for update;
--> 1|1|x
update t set a = a + 1 returning a;
--> 2
delete from t;
--> ERROR 42501
merge into t using (values (1)) s (id) on t.id = s.id when matched then update set a = 5;
merge into t using (values (1)) s (id) on t.id = s.id when matched then update set a = 5 when not matched then insert values (s.id);
--> ERROR 42501
with d as (delete from t returning 1) table d;
--> ERROR 42501
select (select count(*) from u) from t;
--> ERROR 42501
-- A kept plan is checked again.
set role roles_owner;
revoke select on t from roles_a;
set role roles_a;
execute q;
--> ERROR 42501
update t set a = 1;
--> changed 1
update t set a = a;
--> ERROR 42501
update t set a = 1 where id = 1;
--> ERROR 42501
update t set a = 1 returning 1;
--> 1
update t set a = 1 returning old.a;
--> ERROR 42501
begin;
lock t in access exclusive mode;
lock u in access share mode;
--> ERROR 42501
rollback;
-- Columns.
set role roles_owner;
revoke all on t from roles_a;
grant select (id, a), insert (id, a), update (a), references (id) on t to roles_a;
grant select (c) on u to roles_a;
select attname, attacl from pg_attribute where attrelid = 't'::regclass and attnum > 0 order by attnum;
--> id|{roles_a=arx/roles_owner}
--> a|{roles_a=arw/roles_owner}
--> b|NULL
set role roles_a;
select id, a from t;
--> 1|1
select count(*) from t;
--> 1
select b from t;
--> ERROR 42501
table t;
--> ERROR 42501
select t from t;
--> ERROR 42501
select ctid from t;
--> ERROR 42501
select 1 from t where b = '';
--> ERROR 42501
select 1 from t order by b;
--> ERROR 42501
select a from (table t) s;
--> ERROR 42501
select 1 from t join u using (id);
--> ERROR 42501
select 1 from t natural join u;
--> ERROR 42501
select a from t join u on c = id;
--> ERROR 42702
select j.a from (t join u on true) j;
select j.b from (t join u on true) j;
--> ERROR 42501
select (t).a from t;
--> ERROR 42501
insert into t values (2, 2);
insert into t values (3, 3, 'x');
--> ERROR 42501
insert into t (id, b) values (3, default);
--> ERROR 42501
update t set a = 3 where id = 2;
--> changed 1
update t set b = '';
--> ERROR 42501
select a from t where id = 2 for share;
--> 3
insert into t values (2) on conflict (id) do update set a = excluded.a;
insert into t values (2) on conflict (id) do update set a = length(excluded.b);
--> ERROR 42501
insert into t values (2) on conflict (id) do update set b = '';
--> ERROR 42501
copy t (id) to stdout;
--> 1
--> 2
copy t to stdout;
--> ERROR 42501
create table f (id int references t);
select has_table_privilege('t', 'select'), has_any_column_privilege('t', 'select'), has_column_privilege('t', 'a', 'update'), has_column_privilege('t', 3::int2, 'select'), has_column_privilege('t', 9::int2, 'select'), has_column_privilege('t', 'a', 'update with grant option');
--> f|t|t|f|NULL|f
select column_name from information_schema.columns where table_name = 't' order by 1;
--> a
--> id
select column_name, privilege_type, is_grantable from information_schema.column_privileges where table_name = 't' order by 1, 2;
--> a|INSERT|NO
--> a|SELECT|NO
--> a|UPDATE|NO
--> id|INSERT|NO
--> id|REFERENCES|NO
--> id|SELECT|NO
set role roles_owner;
revoke select on t from roles_a;
select attname, attacl from pg_attribute where attrelid = 't'::regclass and attnum > 0 order by attnum;
--> id|{roles_a=ax/roles_owner}
--> a|{roles_a=aw/roles_owner}
--> b|NULL
grant delete (a) on t to roles_a;
--> ERROR 0LP01
grant select (z) on t to roles_a;
--> ERROR 42703
grant execute on t to roles_a;
--> ERROR 0LP01
grant flying on t to roles_a;
--> ERROR 42601
grant select on t_pkey to roles_a;
--> ERROR 42809
grant select on nothing to roles_a;
--> ERROR 42P01
grant select on t to roles_missing;
--> ERROR 42704
grant select on t to public with grant option;
--> ERROR 0LP01
grant select on t to roles_a granted by roles_b;
--> ERROR 0A000
-- Grant options.
revoke all on t from roles_a;
grant select, insert on t to roles_a with grant option;
set role roles_a;
grant all on t to roles_b with grant option;
grant update (a) on t to roles_b;
--> NOTICE 01007 no privileges were granted for column "a" of relation "t"
grant select (a) on t to roles_b with grant option;
--> ERROR 0LP01
set role roles_b;
grant select on t to roles_a with grant option;
--> ERROR 0LP01
grant select on t to public;
reset role;
select relacl from pg_class where relname = 't';
--> {roles_owner=arwdDxtm/roles_owner,roles_a=a*r*/roles_owner,roles_b=a*r*/roles_a,=r/roles_b}
select grantor, grantee, privilege_type, is_grantable, with_hierarchy from information_schema.table_privileges where table_name = 't' order by 1, 2, 3;
--> roles_a|roles_b|INSERT|YES|NO
--> roles_a|roles_b|SELECT|YES|YES
--> roles_b|PUBLIC|SELECT|NO|YES
--> roles_owner|roles_a|INSERT|YES|NO
--> roles_owner|roles_a|SELECT|YES|YES
--> roles_owner|roles_owner|DELETE|YES|NO
--> roles_owner|roles_owner|INSERT|YES|NO
--> roles_owner|roles_owner|REFERENCES|YES|NO
--> roles_owner|roles_owner|SELECT|YES|YES
--> roles_owner|roles_owner|TRIGGER|YES|NO
--> roles_owner|roles_owner|TRUNCATE|YES|NO
--> roles_owner|roles_owner|UPDATE|YES|NO
revoke select on t from roles_a;
--> ERROR 2BP01
revoke grant option for select on t from roles_a cascade;
select relacl from pg_class where relname = 't';
--> {roles_owner=arwdDxtm/roles_owner,roles_a=a*r/roles_owner,roles_b=a*/roles_a}
alter table t owner to roles_b;
select relacl from pg_class where relname = 't';
--> {roles_b=arwdDxtm/roles_b,roles_a=a*r/roles_b,roles_b=a*/roles_a}
select tableowner from pg_tables where tablename = 't';
--> roles_b
select relowner::regrole from pg_class where relname = 't_pkey';
--> roles_b
-- An owner may revoke its own privileges, and take them back.
set role roles_b;
revoke all on t from roles_b cascade;
table t;
--> ERROR 42501
grant select on t to roles_b;
select count(*) from t;
--> 2
reset role;
-- Children need no privileges of their own.
create table p (a int) partition by list (a);
create table p1 partition of p for values in (1);
grant select, insert on p to roles_a;
set role roles_a;
insert into p values (1);
table p;
--> 1
table p1;
--> ERROR 42501
reset role;
-- The action of a foreign key runs as the owner of the table that it changes.
create table parent (id int primary key);
create table child (id int references parent on delete cascade);
insert into parent values (1);
insert into child values (1);
grant delete on parent to roles_a;
grant insert on child to roles_a;
set role roles_a;
insert into child values (1);
delete from parent;
--> changed 1
reset role;
table child;
grant truncate on parent to roles_a;
set role roles_a;
truncate parent cascade;
--> NOTICE 00000 truncate cascades to table "child"
--> ERROR 42501
reset role;
select has_table_privilege('public', 'pg_class', 'select'), has_table_privilege('roles_a', 'pg_authid', 'select'), has_table_privilege('roles_a', 0, 'select');
--> t|f|NULL
select has_table_privilege('t', 'usage');
--> ERROR 22023
select has_table_privilege('roles_missing', 't', 'select');
--> ERROR 42704
drop owned by roles_owner, roles_a, roles_b cascade;
drop role roles_owner, roles_a, roles_b;
