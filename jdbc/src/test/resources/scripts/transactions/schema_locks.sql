-- A new foreign key lets row locks pass, and holds up writers.
--! session a
create table a (i int primary key);
create table b (a_id int);
insert into a values (0),(1),(2),(3);
insert into b select generate_series(1,1000) % 4;
create index bi on b (a_id);
begin;
alter table b add constraint bfk foreign key (a_id) references a (i) not valid;
--! session b
begin;
select * from a where i = 1 limit 1 for update;
--> 1
select * from b where a_id = 3 limit 1 for update;
--> 3
--! waits
insert into b values (0);
--! session a
commit;
--! await b
--! session b
insert into a values (4);
commit;

-- A dropped child is left out.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table p (a int);
insert into p values (1);
create table c1 () inherits (p);
insert into c1 values (10);
begin;
drop table c1;
commit;
--! session b
select sum(a) from p;
--> 1

-- A query that waited for NO INHERIT still reaches the former child.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table p (a int);
insert into p values (1);
create table c1 () inherits (p);
insert into c1 values (10);
begin;
alter table c1 no inherit p;
--! session b
--! waits
select sum(a) from p;
--! session a
alter table c1 alter a type float;
commit;
--! await b
--> ERROR 42611

-- TRUNCATE leaves other sessions' temporary children alone.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table p (a int);
insert into p values (1);
create table c1 () inherits (p);
insert into c1 values (10);
create temp table tc1 () inherits (p);
begin;
truncate p;
--! session b
--! waits
create temp table tc2 () inherits (p);
--! session a
commit;
--! await b
--! session b
select a from tc2;
select a from p;

-- SKIP_LOCKED warns only of tables that were named.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table parted (a int) partition by list (a);
create table part1 partition of parted for values in (1);
create table part2 partition of parted for values in (2);
create index parted_a on parted (a);
insert into parted values (1),(2);
begin;
lock part1 in share mode;
--! session b
vacuum (skip_locked) part1, part2;
--> NOTICE 55P03 skipping vacuum of "part1" --- lock not available
vacuum (skip_locked) parted;
analyze (skip_locked) part1, part2;
--> NOTICE 55P03 skipping analyze of "part1" --- lock not available
analyze (skip_locked) parted;
vacuum (analyze, skip_locked) parted;
--! session a
commit;
--! session b
vacuum (skip_locked, full) parted;

-- ANALYZE of a parent reads its partitions, and so waits.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table parted (a int) partition by list (a);
create table part1 partition of parted for values in (1);
create table part2 partition of parted for values in (2);
create index parted_a on parted (a);
insert into parted values (1),(2);
begin;
lock part1 in access exclusive mode;
commit;
--! session b
analyze (skip_locked) parted;

-- A table that is dropped while VACUUM waits.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table parted (a int) partition by list (a);
create table part1 partition of parted for values in (1);
create table part2 partition of parted for values in (2);
create index parted_a on parted (a);
insert into parted values (1),(2);
begin;
lock part1 in share mode;
--! session b
--! waits
vacuum part1, part2;
--! session a
drop table part2; commit;
--! await b
--> NOTICE 42P01 skipping vacuum of "part2" --- relation no longer exists

-- Dropping a partitioned index locks the whole tree.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table parted (a int) partition by list (a);
create table part1 partition of parted for values in (1);
create table part2 partition of parted for values in (2);
create index parted_a on parted (a);
insert into parted values (1),(2);
begin;
lock table part1 in access share mode;
--! session b
begin;
--! waits
drop index parted_a;
--! session c
begin;
select count(*) from part2;
--> 1
--! session a
commit;
--! session c
commit;
--! await b
--! session b
commit;

-- TRUNCATE is seen by older snapshots.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table b (a_id int);
insert into b select generate_series(1,1000) % 4;
create index bi on b (a_id);
begin isolation level repeatable read;
select 1;
--> 1
select count(*) from b;
--> 1000
--! session b
--! waits
truncate b;
--! session a
commit;
--! await b

-- A name is looked up again after the wait.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table c2 (a int);
insert into c2 values (100);
begin;
alter table c2 rename to old; create table c2 (a int);
commit;
--! session b
select count(*) from c2;
--> 0
