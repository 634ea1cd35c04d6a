create table shared (a int);
insert into shared values (1);
create temp table shared (a int, id serial primary key);
insert into shared values (2);
select a from shared;
--> 2
select a from public.shared;
--> 1
select a from pg_temp.shared;
--> 2
set search_path = public, pg_temp;
select a from shared;
--> 1
reset search_path;
create temp table public.misplaced (a int);
--> ERROR 42P16
create unlogged table pg_temp.misplaced (a int);
--> ERROR 42P16
create table lasting (a int) on commit drop;
--> ERROR 42P16
alter table shared set schema public;
--> ERROR 0A000
create view over_temporary as select a from shared;
--> NOTICE 00000 view "over_temporary" will be a temporary view
select * from pg_temp.over_temporary;
--> 2

-- A temporary routine needs its schema's name.
create function pg_temp.secret() returns int language sql as 'select 42';
select secret();
--> ERROR 42883
select pg_temp.secret();
--> 42

create temp table scratch (a int primary key) on commit delete rows;
begin;
insert into scratch values (1);
create temp table brief on commit drop as select * from scratch;
select * from brief;
--> 1
commit;
select * from scratch;
select * from brief;
--> ERROR 42P01
insert into scratch values (1);
begin;
drop table scratch;
rollback;
insert into scratch values (1);
select * from scratch;

discard temp;
select a from shared;
--> 1
begin;
create temp sequence counter;
rollback;
create temp table again as select 5 as a;
select * from again;
--> 5
