-- DDL is undone with its savepoint, and others see it only after the commit.
begin;
create table kept (a int);
savepoint s;
alter table kept add b int;
create table lost (a int);
insert into kept values (1, 2);
rollback to s;
insert into kept values (3);
select * from kept;
--> 3
select to_regclass('lost');
--> NULL
--! session b
select * from kept;
--> ERROR 42P01
create table other (a int);
--! session a
select count(*) from other;
--> 0
commit;
--! session b
select * from kept;
--> 3

-- TRUNCATE and DROP come back with a rollback.
--! session a
begin;
truncate kept;
drop table kept;
create table kept (z text);
--! session b
--! blocks
select * from kept;
--! session a
rollback;
--! await b
--> 3

-- A waiter finds the table that has the name afterwards.
--! session a
begin;
alter table kept rename to former;
create table kept as select 'new' as a;
--! session b
--! blocks
select * from kept;
--! session a
commit;
--! await b
--> new

-- Two transactions index one table at once, and both indexes stay.
--! session a
begin;
create index one on former (a);
--! session b
create index two on former (a);
--! session a
commit;
select relname from pg_class where relname in ('one', 'two') order by 1;
--> one
--> two

-- A schema is not dropped under a table that is being made in it.
create schema yard;
begin;
create table yard.shed (a int);
--! session b
--! blocks
drop schema yard;
--! session a
commit;
--! await b
--> ERROR 2BP01

-- LOCK.
--! session a
lock former;
--> ERROR 25P01
begin;
lock former in share mode;
--! session b
begin;
lock former in share mode nowait;
lock former in row exclusive mode nowait;
--> ERROR 55P03
rollback;
--! session a
vacuum former;
--> ERROR 25001
rollback;
begin read only;
create table refused (a int);
--> ERROR 25006
rollback;

-- VACUUM keeps the rows and their indexes.
create table churn (id int primary key, note text);
insert into churn select n, repeat('x', 100) from generate_series(1, 5000) n;
delete from churn where id > 10;
--> changed 4990
vacuum (analyze) churn (id);
vacuum full churn;
analyze;
select pg_relation_size('churn'), pg_total_relation_size('churn') = pg_table_size('churn') + pg_indexes_size('churn');
--> 8192|t
select id from churn where id = 7;
--> 7
vacuum churn (id);
--> ERROR 0A000
analyze churn (missing);
--> ERROR 42703
vacuum (colour) churn;
--> ERROR 42601
checkpoint;

-- A running statement's table cannot be redefined under it.
create function meddle(command text) returns int language plpgsql as $$ begin execute command; return 1; end $$;
insert into former select meddle('create index on former (a)');
--> ERROR 55006
select meddle('truncate former') from former;
--> ERROR 55006
update former set a = meddle('alter table former add b int');
--> ERROR 55006
delete from former where a = meddle('drop table former');
--> ERROR 55006
select meddle('truncate churn') from former;
--> 1
