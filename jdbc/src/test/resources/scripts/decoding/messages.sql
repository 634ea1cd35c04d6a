-- Logical messages: a transactional one shares its transaction's fate, and any other is sent at once.
select slot_name from pg_create_logical_replication_slot('cdc_notes', 'test_decoding');
--> cdc_notes
create table herd (id int);
begin;
select pg_logical_emit_message(true, 'zoo', 'lost') is not null;
--> t
select pg_logical_emit_message(false, 'zoo', 'survives') is not null;
--> t
rollback;
begin;
insert into herd values (1);
savepoint inner_part;
select pg_logical_emit_message(true, 'zoo', 'undone') is not null;
--> t
rollback to inner_part;
select pg_logical_emit_message(true, 'zoo', 'gajah 象'::bytea) is not null;
--> t
select pg_logical_emit_message(false, '', '', true) is not null;
--> t
commit;
select data from pg_logical_slot_get_changes('cdc_notes', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> message: transactional: 0 prefix: zoo, sz: 8 content:survives
--> message: transactional: 0 prefix: , sz: 0 content:
--> BEGIN
--> table public.herd: INSERT: id[integer]:1
--> message: transactional: 1 prefix: zoo, sz: 9 content:gajah 象
--> COMMIT
select data from pg_logical_slot_get_changes('cdc_notes', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
select pg_logical_emit_message(false, 'raw', '\x00ff'::bytea, true) as lsn into emitted;
select data, changes.lsn = emitted.lsn from pg_logical_slot_get_binary_changes('cdc_notes', null, 1) changes, emitted;
--> \x6d6573736167653a207472616e73616374696f6e616c3a2030207072656669783a207261772c20737a3a203220636f6e74656e743a00ff|t
select pg_drop_replication_slot('cdc_notes');
-->
