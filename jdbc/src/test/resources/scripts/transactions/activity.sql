-- Sessions watch, cancel and end each other.
create table t (id int primary key, v int);
insert into t values (1, 0);
create view peers as select * from pg_stat_activity where datname = current_database() and application_name = 'peer';
select state, wait_event, query, xact_start = query_start, backend_type from pg_stat_activity where pid = pg_backend_pid();
--> active|NULL|select state, wait_event, query, xact_start = query_start, backend_type from pg_stat_activity where pid = pg_backend_pid();|t|client backend
--! session b
set application_name = 'peer';
begin;
update t set v = 1;
--> changed 1
--! session a
select state, wait_event_type, wait_event, query, backend_xid is not null, backend_xmin is null from peers;
--> idle in transaction|Client|ClientRead|update t set v = 1;|t|t
select locktype, mode, granted from pg_locks join peers using (pid) where locktype <> 'relation' order by 1;
--> transactionid|ExclusiveLock|t
--> virtualxid|ExclusiveLock|t
--! session b
select 1 / 0;
--> ERROR 22012
--! session a
select state, xact_start is null from peers;
--> idle in transaction (aborted)|t
--! session b
rollback;
--! session a
begin;
update t set v = 2;
--> changed 1
--! session b
--! blocks
update t set v = 3;
--! session c
select state, wait_event_type, wait_event, cardinality(pg_blocking_pids(pid)),
    pg_isolation_test_session_is_blocked(pid, pg_blocking_pids(pid)), pg_isolation_test_session_is_blocked(pid, '{}') from peers;
--> active|Lock|transactionid|1|t|f
select locktype, mode, granted, waitstart is not null, relation::regclass, page, tuple from pg_locks join peers using (pid)
    where locktype in ('tuple', 'transactionid') order by 1, 2;
--> transactionid|ExclusiveLock|t|f|NULL|NULL|NULL
--> transactionid|ShareLock|f|t|NULL|NULL|NULL
--> tuple|ExclusiveLock|t|f|t|0|1
select pg_cancel_backend(pid) from peers;
--> t
--! await b
--> ERROR 57014
--! session a
commit;
--! session b
--! blocks
select pg_sleep(10);
--! session c
select wait_event_type, wait_event from peers;
--> Timeout|PgSleep
select pg_cancel_backend(pid) from peers;
--> t
--! await b
--> ERROR 57014
--! session b
begin;
lock table t;
--! session c
select pg_terminate_backend(pid, 5000) from peers;
--> t
select * from t;
--> 1|2
select count(*) from peers;
--> 0
select pg_cancel_backend(2147483000), pg_terminate_backend(2147483000);
--> NOTICE 01000 PID 2147483000 is not a PostgreSQL backend process
--> NOTICE 01000 PID 2147483000 is not a PostgreSQL backend process
--> f|f
select pg_terminate_backend(1, -1);
--> ERROR 22003
select pg_cancel_backend(pg_backend_pid()), pg_sleep(5);
--> ERROR 57014

-- A timeout that ends a session frees its locks.
--! session d
set idle_in_transaction_session_timeout = 100;
begin;
--! session d
lock table t;
--! session a
select * from t;
--> 1|2
--! session e
begin;
lock table t;
set transaction_timeout = 30;
--! session a
select * from t;
--> 1|2
--! session f
select pg_advisory_lock(1);
-->
set idle_session_timeout = 30;
--! session a
select pg_advisory_lock(1);
-->

-- lock_timeout counts from the statement that sets it on, also inside one message or routine.
--! session c
--! message
set lock_timeout = 10; select pg_advisory_lock(1);
--> ERROR 55P03 canceling statement due to lock timeout
create function impatient() returns void language sql set lock_timeout = 10 as 'select pg_advisory_lock(1)';
select impatient();
--> ERROR 55P03
select type, name from pg_wait_events where name in ('relation', 'PgSleep', 'SafeSnapshot') order by 1;
--> IPC|SafeSnapshot
--> Lock|relation
--> Timeout|PgSleep
