-- A transaction that outgrows the memory is streamed, or evicted and read again.
create table bulk (n int, pad text);
select slot_name from pg_create_logical_replication_slot('streaming', 'test_decoding');
--> streaming
set logical_decoding_work_mem = '64kB';
begin;
insert into bulk select n, 'kept' from generate_series(1, 2000) n;
savepoint s;
insert into bulk select n, 'undone' from generate_series(1, 2000) n;
rollback to s;
insert into bulk select n, 'kept' from generate_series(1, 500) n;
commit;
select count(*), count(*) filter (where data like '%undone%') from pg_logical_slot_peek_changes('streaming', null, null, 'skip-empty-xacts', '1');
--> 2502|0
select distinct data from pg_logical_slot_peek_changes('streaming', null, null, 'include-xids', '0', 'skip-empty-xacts', '1', 'stream-changes', '1') where data not like 'abort%' order by 1;
--> closing a streamed block for transaction
--> committing streamed transaction
--> opening a streamed block for transaction
--> streaming change for transaction
select pg_drop_replication_slot('streaming');
-->
