-- A prepared transaction keeps its changes and locks until any session finishes it.
create table t (id int primary key, v text);
insert into t values (1, 'a'), (2, 'b');
create view mine as select gid, owner from pg_prepared_xacts where database = current_database();
begin;
update t set v = 'x' where id = 1;
--> changed 1
select * from t where id = 2 for share;
--> 2|b
savepoint s;
insert into t values (4, 'undone');
rollback to s;
savepoint kept;
insert into t values (3, 'c');
select pg_advisory_xact_lock(77);
-->
set application_name = 'lasts';
set local work_mem = '1MB';
prepare transaction 'two_phase one';
select current_setting('application_name'), current_setting('work_mem');
--> lasts|4MB
select * from t order by id;
--> 1|a
--> 2|b
select * from mine;
--> two_phase one|postgres
select locktype, mode from pg_locks where pid is null and (relation = 't'::regclass or objid = 77) order by 1, 2;
--> advisory|ExclusiveLock
--> relation|RowExclusiveLock
--> relation|RowShareLock
select * from t where id = 2 for update nowait;
--> ERROR 55P03
select * from t where id = 2 for share nowait;
--> 2|b
select pg_try_advisory_lock(77);
--> f
begin;
--! message
prepare transaction 'two_phase one';
--> ERROR 42710 transaction identifier "two_phase one" is already in use
begin;
commit prepared 'two_phase one';
--> ERROR 25001
rollback;
--! session b
--! waits
update t set v = v || 'y' where id = 1;
--! session a
commit prepared 'two_phase one';
--! await b
--> changed 1
select * from t order by id;
--> 1|xy
--> 2|b
--> 3|c
--! message
rollback prepared 'two_phase one';
--> ERROR 42704 prepared transaction with identifier "two_phase one" does not exist

-- Someone who already waits goes on waiting.
begin;
delete from t where id = 3;
--> changed 1
--! session b
--! waits
insert into t values (3, 'again');
--! session a
prepare transaction 'two_phase two';
rollback prepared 'two_phase two';
--! await b
--> ERROR 23505

-- Schema changes, with their files and sequences.
create sequence counter;
select nextval('counter');
--> 1
begin;
drop sequence counter;
truncate t;
create table made (id serial);
insert into made default values;
prepare transaction 'two_phase ddl';
select * from made;
--> ERROR 42P01
begin;
lock table t in access share mode nowait;
--> ERROR 55P03
rollback;
rollback prepared 'two_phase ddl';
select nextval('counter'), count(*) from t;
--> 2|3
begin;
drop table t;
create table made (id serial);
insert into made default values;
prepare transaction 'two_phase ddl';
--! session b
commit prepared 'two_phase ddl';
insert into made default values returning id;
--> 2
select * from t;
--> ERROR 42P01

-- What cannot be prepared.
--! session a
prepare transaction 'two_phase none';
--> NOTICE 25P01 there is no transaction in progress
begin;
select 1 / 0;
--> ERROR 22012
prepare transaction 'two_phase failed';
begin;
notify c;
--! message
prepare transaction 'two_phase no';
--> ERROR 0A000 cannot PREPARE a transaction that has executed LISTEN, UNLISTEN, or NOTIFY
begin;
select length(pg_export_snapshot()) > 0;
--> t
--! message
prepare transaction 'two_phase no';
--> ERROR 0A000 cannot PREPARE a transaction that has exported snapshots
begin;
declare c cursor with hold for select 1;
--! message
prepare transaction 'two_phase no';
--> ERROR 0A000 cannot PREPARE a transaction that has created a cursor WITH HOLD
begin;
select pg_advisory_lock(5), pg_advisory_xact_lock_shared(5);
--> |
--! message
prepare transaction 'two_phase no';
--> ERROR 0A000 cannot PREPARE while holding both session-level and transaction-level locks on the same object
begin;
create temp table scratch (a int);
--! message
prepare transaction 'two_phase no';
--> ERROR 0A000 cannot PREPARE a transaction that has operated on temporary objects
create temp table scratch (a int);
begin;
select * from scratch;
prepare transaction 'two_phase no';
--> ERROR 0A000
begin;
drop table scratch;
prepare transaction 'two_phase no';
--> ERROR 0A000
begin;
create function pg_temp.f() returns int language sql as 'select 1';
prepare transaction 'two_phase no';
--> ERROR 0A000
begin;
create type pg_temp.mood as enum ();
prepare transaction 'two_phase no';
--> ERROR 0A000
create table child (id int unique deferrable initially deferred);
begin;
insert into child values (1), (1);
prepare transaction 'two_phase no';
--> ERROR 23505
begin;
declare plain cursor for select 1;
prepare transaction 'two_phase cursor';
fetch plain;
--> ERROR 34000
commit prepared 'two_phase cursor';
select * from mine;
