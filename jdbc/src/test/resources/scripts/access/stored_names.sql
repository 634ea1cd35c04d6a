create user roles_u;
create schema closed;
create table closed.t (k serial);
create type closed.e as enum ('a');
create function closed.f() returns int return 1;
create collation closed.c from "C";
create function one(int) returns int language sql immutable return $1;
create table open (k int default nextval('closed.t_k_seq'), r regtype default 'closed.e' check (r <> 'closed.t'::regtype));
create view named as select 'closed.t'::regclass::text a, 'closed.f'::regproc::text b, '{closed.e}'::regtype[]::text c;
create table keyed (k int, v int);
insert into keyed values (1, 1), (2, 2);
create index on keyed (one(k));
create table filtered (k int);
create index on filtered (k) where one(k) > 0;
create domain checked as int check (one(value) > 0);
grant all on open, named, keyed, filtered to roles_u;
grant usage on sequence closed.t_k_seq to roles_u;
create table filled (k int default one(1), v int);
create table watched (k int);
create function pass() returns trigger language plpgsql as 'begin return new; end';
create trigger pass before insert on watched for each row when (one(new.k) = 1) execute function pass();
grant all on filled, watched to roles_u;
create operator <<< (leftarg = int, rightarg = int, function = int4lt);
grant create on schema public to roles_u;
revoke execute on function one from public;
set role roles_u;
select 'closed.t'::regclass;
--> ERROR 42501
select 'closed.missing'::regclass;
--> ERROR 42501
select '{closed.t}'::regclass[];
--> ERROR 42501
select 'closed.e'::regtype;
--> ERROR 42501
select 'closed.f'::regproc;
--> ERROR 42501
select 'closed.f()'::regprocedure;
--> ERROR 42501
select 'closed.c'::regcollation;
--> ERROR 42501
select 'closed.+(int,int)'::regoperator;
--> ERROR 42501
select to_regclass('closed.t');
--> ERROR 42501
select to_regtype('closed.e');
--> ERROR 42501
select to_regproc('closed.f');
--> ERROR 42501
select to_regclass('nowhere.t');
--> NULL
select nextval('closed.t_k_seq');
--> ERROR 42501
create temp table mine (r regclass default 'closed.t');
--> ERROR 42501
insert into open default values returning *;
--> 1|closed.e
table named;
--> closed.t|closed.f|{closed.e}
insert into keyed values (3, 3);
--> ERROR 42501
update keyed set k = 4 where k = 1;
--> ERROR 42501
delete from keyed where k = 2;
--> changed 1
insert into filtered values (1);
--> ERROR 42501
select 1::checked;
--> ERROR 42501
insert into watched values (1);
--> ERROR 42501
copy filled (v) from stdin;
--< 1
--> ERROR 42501
create cast (int as float4) without function;
--> ERROR 42501
create operator >>> (leftarg = int, rightarg = int, function = int4gt, commutator = <<<);
--> ERROR 42501
update pg_class set relname = relname;
--> ERROR 42501
delete from pg_authid;
--> ERROR 42501
select from pg_class for update;
--> ERROR 42501
drop function abs(int);
--> ERROR 42501
reset role;
grant execute on function one to roles_u;
set role roles_u;
insert into keyed values (3, 3);
select 1::checked;
--> 1
reset role;
drop owned by roles_u;
drop role roles_u;
