create table p (a int primary key) partition by list (a);
create table p1 partition of p for values in (1);
create table p2 partition of p for values in (2, 3);
create table p4 partition of p for values in (4);
create table refs (a int references p);
insert into p values (1), (2), (4);
create view links as select inhrelid::regclass::text, inhdetachpending from pg_inherits where inhparent = 'p'::regclass;

-- Read committed loses the partition at once; repeatable read keeps it, but may not refer to it.
--! session b
begin;
select count(*) from p;
--> 3
--! session c
begin isolation level repeatable read;
select count(*) from p;
--> 3
--! session a
--! waits
alter table p detach partition p2 concurrently;
--! session b
select * from p order by 1;
--> 1
--> 4
select * from links order by 1;
--> p1|f
--> p2|t
--> p4|f
insert into p values (3);
--> ERROR 23514
rollback;
--! session c
select * from p order by 1;
--> 1
--> 2
--> 4
insert into p values (3);
savepoint s;
insert into refs values (2);
--> ERROR 23503
rollback to s;
commit;
--! await a
--! session a
select * from p2 order by 1;
--> 2
--> 3
select * from links order by 1;
--> p1|f
--> p4|f
select conname, convalidated from pg_constraint where conrelid = 'p2'::regclass and contype = 'c';
--> p2_a_check|t
insert into p2 values (9);
--> ERROR 23514

-- An interrupted detach stays pending until it is finalized.
--! session b
begin;
select count(*) from p;
--> 2
--! session a
set lock_timeout = 20;
alter table p detach partition p4 concurrently;
--> ERROR 55P03
reset lock_timeout;
--! session b
commit;
select * from p order by 1;
--> 1
insert into p4 values (5);
--> ERROR 23514
--! message
alter table p detach partition p1 concurrently;
--> ERROR 55000 partition "p4" already pending detach in partitioned table "public.p"
alter table p detach partition p4;
--> ERROR 55000
--! message
alter table p4 alter a set default 4;
--> ERROR 55000 cannot alter partition "p4" with an incomplete detach
create table again partition of p for values in (4);
--> ERROR 42P17
--! message
alter table p detach partition p1 finalize;
--> ERROR 55000 cannot complete detaching partition "p1"
alter table p detach partition p4 finalize;
select * from links order by 1;
--> p1|f
insert into p4 values (5);
--> ERROR 23514

-- Refusals, and a parent that goes with its pending partition.
insert into refs values (1);
alter table p detach partition p1 concurrently;
--> ERROR 23503
drop table refs;
begin;
alter table p detach partition p1 concurrently;
--> ERROR 25001
rollback;
alter table p detach partition p4 concurrently;
--> ERROR 42P01
create table rest partition of p default;
alter table p detach partition p1 concurrently;
--> ERROR 55000
drop table rest;
begin;
select count(*) from p;
--> 1
--! session a
set lock_timeout = 20;
alter table p detach partition p1 concurrently;
--> ERROR 55P03
reset lock_timeout;
--! session b
commit;
drop table p cascade;
--> NOTICE 00000 drop cascades to view links
select to_regclass('p1');
--> NULL

-- ATTACH PARTITION lets readers and writers of the parent go on.
create table q (a int) partition by list (a);
create table q1 partition of q for values in (1);
create table q2 (a int);
begin;
alter table q attach partition q2 for values in (2);
--! session a
insert into q values (1);
select * from q;
--> 1
--! session b
commit;
--! session a
insert into q values (2);
