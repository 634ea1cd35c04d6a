create table duty (name text primary key, shift int, present bool);
create index on duty (shift);
insert into duty select 'd' || n, n / 2, true from generate_series(2, 4001) n;
analyze duty;
set default_transaction_isolation = serializable;
--! session b
set default_transaction_isolation = serializable;
--! session c
set default_transaction_isolation = serializable;

-- Write skew: the second to commit fails.
--! session a
begin;
select count(*) from duty where shift = 1 and present;
--> 2
update duty set present = false where name = 'd2';
--> changed 1
--! session b
begin;
select count(*) from duty where shift = 1 and present;
--> 2
update duty set present = false where name = 'd3';
--> changed 1
--! session a
commit;
--! session b
--! message
commit;
--> ERROR 40001 could not serialize access due to read/write dependencies among transactions

-- A phantom in a range, found by the writer; and ranges far apart, which do not conflict.
--! session a
begin;
select count(*) from duty where shift between 5000 and 5010;
--> 0
--! session b
begin;
select count(*) from duty where shift between 5000 and 5010;
--> 0
insert into duty values ('late', 5001, true);
commit;
--! session a
insert into duty values ('later', 5002, true);
--> ERROR 40001
rollback;
begin;
select count(*) from duty where shift = 10;
--> 2
insert into duty values ('d20a', 10, true);
--! session b
begin;
select count(*) from duty where shift = 1900;
--> 2
insert into duty values ('d3800a', 1900, true);
commit;
--! session a
commit;

-- An update that moves a row into a range that was read.
begin;
select count(*) from duty where shift = 700;
--> 2
--! session b
begin;
select count(*) from duty where shift = 1500;
--> 2
update duty set shift = 700 where name = 'd100';
--> changed 1
--! session a
update duty set shift = 1500 where name = 'd3900';
--> changed 1
commit;
--! session b
commit;
--> ERROR 40001

-- A row that came and went after the reader's snapshot counts, although it has been pruned.
create table log (id int);
create table flag (raised bool);
insert into flag values (false);
--! session a
begin;
select 1;
--> 1
--! session b
begin;
select * from flag;
--> f
insert into log values (1);
commit;
begin isolation level read committed;
delete from log;
--> changed 1
commit;
vacuum log;
--! session a
select * from log;
update flag set raised = true;
--> ERROR 40001
rollback;

-- A read-only transaction completes the cycle; a deferrable one waits instead.
begin;
select * from flag;
--> f
--! session b
update flag set raised = true;
--> changed 1
--! session c
begin read only;
select * from flag, lateral (select count(*) from log) l;
--> t|0
commit;
--! session a
insert into log values (2);
--> ERROR 40001
rollback;
begin;
select * from flag;
--> t
--! session b
update flag set raised = false;
--> changed 1
--! session c
begin read only deferrable;
--! waits
select * from flag, lateral (select count(*) from log) l;
--! session a
insert into log values (3);
commit;
--! await c
--> f|1
--! session c
commit;

-- Looking before inserting turns a duplicate into a failure that can be retried.
--! session a
begin;
select * from duty where name = 'new';
--! session b
begin;
select * from duty where name = 'new';
insert into duty values ('new', 1, true);
commit;
--! session a
insert into duty values ('new', 2, true);
--> ERROR 40001
rollback;
insert into duty values ('new', 2, true);
--> ERROR 23505

-- What was read stays read when the table is rewritten, loses its index or is emptied.
begin;
select * from flag;
--> f
--! session b
begin;
select count(*) from duty where shift = 20;
--> 2
update flag set raised = true;
--> changed 1
commit;
drop index duty_shift_idx;
vacuum full duty;
--! session a
insert into duty values ('d40a', 20, true);
--> ERROR 40001
rollback;
begin;
select * from flag;
--> t
--! session b
begin;
select count(*) from log;
--> 1
update flag set raised = false;
--> changed 1
commit;
--! session a
truncate log;
--> ERROR 40001
rollback;

-- Past the bounds on marks, conflicts are still found.
begin;
select sum(length((select name from duty where name = 'd' || n))) from generate_series(2, 4001) n;
--> 18896
--! session b
begin;
select * from flag;
--> f
insert into duty values ('d2000a', 1, true);
delete from duty where name = 'd3999';
--> changed 1
commit;
--! session a
update flag set raised = true;
--> ERROR 40001
rollback;

-- A prepared transaction cannot fail any more, so the others do.
begin;
select count(*) from log;
--> 1
update flag set raised = true;
--> changed 1
--! session b
begin;
select * from flag;
--> f
insert into log values (9);
--! session a
prepare transaction 'serializable first';
--! session b
prepare transaction 'serializable second';
--> ERROR 40001
commit prepared 'serializable first';
begin;
select count(*) from flag;
--> 1
select locktype, mode from pg_locks where mode = 'SIReadLock' and relation = 'flag'::regclass and pid = pg_backend_pid();
--> relation|SIReadLock
commit;
