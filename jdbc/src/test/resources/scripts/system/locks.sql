create table items (id int);
create view mine as select locktype, classid, objid, objsubid, mode, granted from pg_locks
where locktype = 'advisory' and database = (select oid from pg_database where datname = current_database());

-- A session's lock is counted, and outlives a rollback. A pair of keys never equals one key.
begin;
select pg_advisory_lock(1), pg_advisory_lock(1), pg_advisory_lock_shared(0, 1), pg_advisory_xact_lock(-2);
--> |||
select * from mine order by 2, 3, 4;
--> advisory|0|1|1|ExclusiveLock|t
--> advisory|0|1|2|ShareLock|t
--> advisory|4294967295|4294967294|1|ExclusiveLock|t
rollback;
select * from mine order by 2, 3, 4;
--> advisory|0|1|1|ExclusiveLock|t
--> advisory|0|1|2|ShareLock|t
--! session b
select pg_try_advisory_lock(1), pg_try_advisory_xact_lock_shared(0, 1), pg_try_advisory_xact_lock(0, 1), pg_try_advisory_xact_lock(-2);
--> f|t|f|t
--! session a
select pg_advisory_unlock(1), pg_advisory_unlock(1), pg_advisory_unlock(1), pg_advisory_unlock(0, 1);
--> NOTICE 01000 you don't own a lock of type ExclusiveLock
--> NOTICE 01000 you don't own a lock of type ExclusiveLock
--> t|t|f|f
select pg_advisory_unlock_all();
-->
select count(*) from mine;
--> 0

-- A transaction's lock goes with its savepoint.
begin;
savepoint s;
select pg_advisory_xact_lock(3);
-->
rollback to s;
select count(*) from mine;
--> 0
lock items in share mode;
--! session b
--! blocks
insert into items values (1);
--! session a
select mode, granted, pg_blocking_pids(pid) = array[pg_backend_pid()] from pg_locks where relation = 'items'::regclass order by 1;
--> RowExclusiveLock|f|t
--> ShareLock|t|f
commit;
--! await b
