-- A session that replays changes marks them, so that they need not be sent back; and its progress commits with them.
create table herd (name text);
select slot_name from pg_create_logical_replication_slot('cdc_loop', 'test_decoding');
--> cdc_loop
select pg_replication_origin_create('cdc_north') > 0;
--> t
select pg_replication_origin_create('cdc_north');
--> ERROR 23505
select pg_replication_origin_create('pg_north');
--> ERROR 42939
select pg_replication_origin_create('None');
--> ERROR 42939
select pg_replication_origin_create(repeat('n', 513));
--> ERROR 54000
select pg_replication_origin_oid('cdc_south'), pg_replication_origin_progress('cdc_north', true);
--> NULL|NULL
select pg_replication_origin_drop('cdc_south');
--> ERROR 42704
select pg_replication_origin_advance('cdc_south', '0/1');
--> ERROR 42704
select pg_replication_origin_session_setup('cdc_south');
--> ERROR 42704
select pg_replication_origin_session_reset();
--> ERROR 55000
select pg_replication_origin_session_progress(true);
--> ERROR 55000
select pg_replication_origin_xact_setup('0/1', now());
--> ERROR 55000
--! session replayer
insert into herd values ('local');
select pg_replication_origin_session_setup('cdc_north');
-->
select pg_replication_origin_session_setup('cdc_north');
--> ERROR 55000
select pg_replication_origin_session_is_setup(), pg_replication_origin_session_progress(false);
--> t|NULL
--! session other
select pg_replication_origin_session_setup('cdc_north');
--> ERROR 55006
select pg_replication_origin_drop('cdc_north');
--> ERROR 55006
select pg_replication_origin_advance('cdc_north', '0/1');
--> ERROR 55006
--! session replayer
select pg_logical_emit_message(false, 'zoo', 'replayed', true) is not null;
--> t
begin;
select pg_replication_origin_xact_setup('1/AB', '2013-01-01 00:00Z');
-->
insert into herd values ('replayed');
commit;
select pg_replication_origin_session_progress(true);
--> 1/AB
select pg_replication_origin_xact_reset();
-->
select external_id, remote_lsn, local_lsn <> '0/0' from pg_replication_origin_status where external_id like 'cdc%';
--> cdc_north|1/AB|t
begin;
insert into herd values ('replayed, in a transaction that ends as a local one');
select pg_replication_origin_session_reset();
-->
insert into herd values ('local again');
commit;
select data from pg_logical_slot_peek_changes('cdc_loop', null, null, 'include-xids', '0', 'skip-empty-xacts', '1', 'only-local', '1');
--> BEGIN
--> table public.herd: INSERT: name[text]:'local'
--> COMMIT
--> BEGIN
--> table public.herd: INSERT: name[text]:'local again'
--> COMMIT
set timezone = 'UTC';
select data from pg_logical_slot_peek_changes('cdc_loop', null, null, 'include-xids', '0', 'include-timestamp', '1') where data like '%(at 2013%';
--> COMMIT (at 2013-01-01 00:00:00+00)
select data from pg_logical_slot_get_changes('cdc_loop', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.herd: INSERT: name[text]:'local'
--> COMMIT
--> message: transactional: 0 prefix: zoo, sz: 8 content:replayed
--> BEGIN
--> table public.herd: INSERT: name[text]:'replayed'
--> COMMIT
--> BEGIN
--> table public.herd: INSERT: name[text]:'replayed, in a transaction that ends as a local one'
--> table public.herd: INSERT: name[text]:'local again'
--> COMMIT
select pg_replication_origin_advance('cdc_north', '0/5');
-->
select pg_replication_origin_progress('cdc_north', false);
--> 0/5
select pg_replication_origin_drop('cdc_north');
-->
select count(*) from pg_replication_origin where roname like 'cdc%';
--> 0
select pg_drop_replication_slot('cdc_loop');
-->
