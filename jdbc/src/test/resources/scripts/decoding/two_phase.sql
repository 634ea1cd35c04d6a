-- A two-phase slot gets a transaction when it is prepared, and its outcome later; any other slot gets it at its commit.
create table herd (id int primary key);
select slot_name from pg_create_logical_replication_slot('cdc_early', 'test_decoding', false, true);
--> cdc_early
select slot_name from pg_create_logical_replication_slot('cdc_late', 'test_decoding');
--> cdc_late
select slot_name, two_phase from pg_replication_slots where slot_name in ('cdc_early', 'cdc_late') order by 1;
--> cdc_early|t
--> cdc_late|f
begin;
insert into herd values (1);
savepoint inner_part;
insert into herd values (2);
rollback to inner_part;
prepare transaction 'cdc it''s first';
insert into herd values (3);
select data from pg_logical_slot_get_changes('cdc_early', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.herd: INSERT: id[integer]:1
--> PREPARE TRANSACTION 'cdc it''s first'
--> BEGIN
--> table public.herd: INSERT: id[integer]:3
--> COMMIT
select data from pg_logical_slot_get_changes('cdc_late', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.herd: INSERT: id[integer]:3
--> COMMIT
commit prepared 'cdc it''s first';
select data from pg_logical_slot_get_changes('cdc_early', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> COMMIT PREPARED 'cdc it''s first'
select data from pg_logical_slot_get_changes('cdc_late', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.herd: INSERT: id[integer]:1
--> COMMIT
begin;
alter table herd add column name text;
insert into herd values (4, 'Ayu');
prepare transaction 'cdc second';
select data from pg_logical_slot_get_changes('cdc_early', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.herd: INSERT: id[integer]:4 name[text]:'Ayu'
--> PREPARE TRANSACTION 'cdc second'
rollback prepared 'cdc second';
insert into herd values (5);
select data from pg_logical_slot_get_changes('cdc_early', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> ROLLBACK PREPARED 'cdc second'
--> BEGIN
--> table public.herd: INSERT: id[integer]:5
--> COMMIT
select data from pg_logical_slot_get_changes('cdc_late', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.herd: INSERT: id[integer]:5
--> COMMIT
-- The plugin may decline a transaction until its commit.
begin;
insert into herd values (6);
prepare transaction 'cdc_nodecode';
select data from pg_logical_slot_get_changes('cdc_early', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
commit prepared 'cdc_nodecode';
select data from pg_logical_slot_get_changes('cdc_early', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.herd: INSERT: id[integer]:6
--> COMMIT
-- One that changes no row.
begin;
create table empty (id int);
prepare transaction 'cdc empty';
select data from pg_logical_slot_peek_changes('cdc_early', null, null, 'include-xids', '0') where data like '%TRANSACTION%';
--> PREPARE TRANSACTION 'cdc empty'
commit prepared 'cdc empty';
select data from pg_logical_slot_get_changes('cdc_early', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> COMMIT PREPARED 'cdc empty'
-- A large one is streamed, and then prepared.
set logical_decoding_work_mem = '64kB';
begin;
insert into herd select generate_series(100, 1099);
prepare transaction 'cdc large';
select data, count(*) = 1000 from pg_logical_slot_get_changes('cdc_early', null, null, 'include-xids', '0', 'skip-empty-xacts', '1', 'stream-changes', '1')
  group by data order by data;
--> closing a streamed block for transaction|f
--> opening a streamed block for transaction|f
--> preparing streamed transaction 'cdc large'|f
--> streaming change for transaction|t
commit prepared 'cdc large';
select data from pg_logical_slot_get_changes('cdc_early', null, null, 'include-xids', '0', 'skip-empty-xacts', '1', 'stream-changes', '1');
--> COMMIT PREPARED 'cdc large'
select pg_drop_replication_slot('cdc_early'), pg_drop_replication_slot('cdc_late');
--> |
-- One that is prepared while the slot is being made comes whole, with its commit.
--! session first
begin;
insert into herd values (10);
--! session creator
--! blocks
select slot_name from pg_create_logical_replication_slot('cdc_new', 'test_decoding', false, true);
--! session second
begin;
insert into herd values (11);
--! session first
commit;
select pg_sleep(0.1);
-->
begin;
insert into herd values (12);
prepare transaction 'cdc straddles';
--! session second
commit;
--! await creator
--> cdc_new
--! session first
insert into herd values (13);
select data from pg_logical_slot_get_changes('cdc_new', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.herd: INSERT: id[integer]:13
--> COMMIT
commit prepared 'cdc straddles';
select data from pg_logical_slot_get_changes('cdc_new', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.herd: INSERT: id[integer]:12
--> PREPARE TRANSACTION 'cdc straddles'
--> COMMIT PREPARED 'cdc straddles'
select pg_drop_replication_slot('cdc_new');
-->
