create user roles_u;
grant create on schema public to roles_u;
create function one(int) returns int language sql immutable return $1;
create function two(int, int) returns int language sql immutable return $1;
create function gap(int, int) returns float8 language sql immutable return 1;
revoke execute on function one, two, gap from public;
create schema closed;
create table closed.t (k serial);
create view open as table closed.t;
grant insert on open to roles_u;
grant usage on sequence closed.t_k_seq to roles_u;
grant select (rolname) on pg_authid to roles_u;
set role roles_u;
select count(rolname) > 0 from pg_authid;
--> t
select rolpassword from pg_authid;
--> ERROR 42501
select a from pg_authid a;
--> ERROR 42501
select 1 from pg_authid where rolpassword = '';
--> ERROR 42501
select 1 from pg_authid join (select '' as rolpassword) s using (rolpassword);
--> ERROR 42501
create aggregate x(int) (sfunc = two, stype = int);
--> ERROR 42501
create aggregate x(int) (sfunc = int4pl, stype = int, finalfunc = one);
--> ERROR 42501
create operator !! (rightarg = int, function = one);
--> ERROR 42501
create type r as range (subtype = int, subtype_diff = gap);
--> ERROR 42501
create table parted (k int) partition by list (k);
create table x partition of parted for values in (one(1));
--> ERROR 42501
create table plain (k int);
insert into plain values (1);
alter table plain add n int default one(1);
--> ERROR 42501
alter table plain add check (one(k) > 0);
--> ERROR 42501
alter table plain alter k type int using one(k);
--> ERROR 42501
create index on plain (one(k));
--> ERROR 42501
prepare q(int) as select $1;
execute q(one(1));
--> ERROR 42501
do $$ declare n int := one(1); begin end $$;
--> ERROR 42501
create procedure p(int) language sql as 'select 1';
call p(one(1));
--> ERROR 42501
select pg_get_serial_sequence('closed.t', 'k');
--> ERROR 42501
select has_table_privilege('closed.t', 'select');
--> ERROR 42501
insert into open default values;
reset role;
create table heir () inherits (plain);
set role roles_u;
alter table plain add m int;
--> ERROR 42501
alter table only plain alter k set default 1;
reset role;
drop table heir;
create table keyed (k int) partition by list (one(k));
create table keyed_1 partition of keyed for values in (1);
create table above (j int, k int) partition by list (j);
create table middle partition of above for values in (1) partition by list (one(k));
create table below partition of middle for values in (1);
insert into keyed values (1);
grant all on keyed, keyed_1, above to roles_u;
set role roles_u;
insert into keyed values (1);
--> ERROR 42501
insert into keyed_1 values (1);
--> ERROR 42501
insert into above values (1, 1);
--> ERROR 42501
update keyed set k = 1;
--> ERROR 42501
merge into keyed using (select) s on false when not matched then insert values (1);
--> ERROR 42501
select * from keyed;
--> 1
delete from keyed returning k;
--> 1
reset role;
grant execute on function one to roles_u;
set role roles_u;
insert into keyed values (1) returning k;
--> 1
reset role;
drop owned by roles_u;
drop role roles_u;
