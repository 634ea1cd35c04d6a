-- Making, copying and losing slots.
create table herd (id int primary key, name text);
select pg_create_logical_replication_slot('cdc_none', 'no_such_plugin');
--> ERROR 42501
select pg_create_logical_replication_slot('cdc_none', 'pgoutput', true, false, true);
--> ERROR 0A000
select slot_name from pg_create_logical_replication_slot('cdc_source', 'test_decoding', false, false, true);
--> cdc_source
insert into herd values (1, 'Ayu');
select slot_name from pg_copy_logical_replication_slot('cdc_source', 'cdc_copy');
--> cdc_copy
select slot_name from pg_copy_logical_replication_slot('cdc_source', 'cdc_brief', true, 'pgoutput');
--> cdc_brief
select slot_name, plugin, temporary, active, failover, wal_status, safe_wal_size, inactive_since is null,
       confirmed_flush_lsn = min(confirmed_flush_lsn) over ()
  from pg_replication_slots where database = current_database() order by 1;
--> cdc_brief|pgoutput|t|t|f|reserved|NULL|f|t
--> cdc_copy|test_decoding|f|f|f|reserved|NULL|f|t
--> cdc_source|test_decoding|f|f|t|reserved|NULL|f|t
select data from pg_logical_slot_get_changes('cdc_source', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.herd: INSERT: id[integer]:1 name[text]:'Ayu'
--> COMMIT
select data from pg_logical_slot_get_changes('cdc_copy', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.herd: INSERT: id[integer]:1 name[text]:'Ayu'
--> COMMIT
-- An error takes the session's temporary slots with it.
select pg_copy_logical_replication_slot('cdc_missing', 'cdc_other');
--> ERROR 42704
select slot_name from pg_replication_slots where database = current_database() order by 1;
--> cdc_copy
--> cdc_source
select pg_copy_logical_replication_slot('cdc_source', 'cdc_copy');
--> ERROR 42710
select pg_stat_reset_replication_slot('cdc_missing');
--> ERROR 22023
select * from pg_stat_get_replication_slot('cdc_missing');
--> cdc_missing|0|0|0|0|0|0|0|0|NULL
-- Decoding into a table, whose own rows come next time.
insert into herd values (2, 'Bima');
create table seen as select data from pg_logical_slot_get_changes('cdc_source', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
insert into seen select data from pg_logical_slot_get_changes('cdc_source', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
select * from seen;
--> BEGIN
--> table public.herd: INSERT: id[integer]:2 name[text]:'Bima'
--> COMMIT
--> BEGIN
--> table public.seen: INSERT: data[text]:'BEGIN'
--> table public.seen: INSERT: data[text]:'table public.herd: INSERT: id[integer]:2 name[text]:''Bima'''
--> table public.seen: INSERT: data[text]:'COMMIT'
--> COMMIT
drop table seen;
select count(*) from pg_logical_slot_get_changes('cdc_source', null, null, 'skip-empty-xacts', '1');
--> 7
-- Rewrites are silent unless asked for, and what follows them is decoded with the new files.
alter table herd alter column id type bigint;
insert into herd values (3, 'Citra');
vacuum full herd;
cluster herd using herd_pkey;
begin;
insert into herd values (4, 'Dewi');
alter table herd add column weight float8 default random() * 0;
update herd set weight = 2.5 where id = 4;
--> changed 1
commit;
select data from pg_logical_slot_peek_changes('cdc_source', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.herd: INSERT: id[bigint]:3 name[text]:'Citra'
--> COMMIT
--> BEGIN
--> table public.herd: INSERT: id[bigint]:4 name[text]:'Dewi'
--> table public.herd: UPDATE: id[bigint]:4 name[text]:'Dewi' weight[double precision]:2.5
--> COMMIT
select pg_replication_slot_advance('cdc_source', pg_current_wal_lsn()) is not null;
--> t
alter table herd alter column weight type numeric;
select data from pg_logical_slot_get_changes('cdc_source', null, null, 'include-xids', '0', 'skip-empty-xacts', '1', 'include-rewrites', '1');
--> BEGIN
--> table public.herd: INSERT: id[bigint]:1 name[text]:'Ayu' weight[numeric]:0
--> table public.herd: INSERT: id[bigint]:2 name[text]:'Bima' weight[numeric]:0
--> table public.herd: INSERT: id[bigint]:3 name[text]:'Citra' weight[numeric]:0
--> table public.herd: INSERT: id[bigint]:4 name[text]:'Dewi' weight[numeric]:2.5
--> COMMIT
-- Every form of TRUNCATE.
create table calves (id serial, mother bigint references herd);
truncate calves restart identity;
truncate herd cascade;
--> NOTICE 00000 truncate cascades to table "calves"
begin;
savepoint inner_part;
truncate calves;
rollback to inner_part;
insert into calves values (default);
commit;
select data from pg_logical_slot_get_changes('cdc_source', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.calves: TRUNCATE: restart_seqs
--> COMMIT
--> BEGIN
--> table public.herd, public.calves: TRUNCATE: cascade
--> COMMIT
--> BEGIN
--> table public.calves: INSERT: id[integer]:1 mother[bigint]:null
--> COMMIT
-- Types are named as the reader's search path has it.
create schema elsewhere;
create type elsewhere.mood as enum ('calm');
create table odd (mood elsewhere.mood, flags bit(3), twice int generated always as (2) stored);
insert into odd values ('calm', '101');
select data from pg_logical_slot_get_changes('cdc_source', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.odd: INSERT: mood[elsewhere.mood]:'calm' flags[bit]:B'101' twice[integer]:2
--> COMMIT
select pg_drop_replication_slot('cdc_source'), pg_drop_replication_slot('cdc_copy');
--> |
-- A large value that is set to itself is unchanged.
create table manual (id int primary key, body text) with (user_catalog_table);
alter table manual alter body set storage external;
insert into manual values (1, repeat('page ', 2000));
select slot_name from pg_create_logical_replication_slot('cdc_source', 'test_decoding');
--> cdc_source
update manual set body = body;
--> changed 1
alter table manual alter id type bigint;
--> ERROR 0A000
select count(*) > 0 from (select from pg_class for key share) locked;
--> t
select data from pg_logical_slot_get_changes('cdc_source', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.manual: UPDATE: id[integer]:1 body[text]:unchanged-toast-datum
--> COMMIT
select pg_drop_replication_slot('cdc_source');
-->
-- Decoding goes on across a switch of files.
create table computed (id int, twice int generated always as (2 * id) virtual);
select slot_name from pg_create_logical_replication_slot('cdc_source', 'test_decoding');
--> cdc_source
select pg_switch_wal() <= pg_current_wal_lsn();
--> t
insert into computed values (1);
select data from pg_logical_slot_get_changes('cdc_source', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.computed: INSERT: id[integer]:1 twice[integer]:null
--> COMMIT
select pg_drop_replication_slot('cdc_source');
-->
-- Upkeep of the catalogs does not disturb it.
select slot_name from pg_create_logical_replication_slot('cdc_source', 'test_decoding');
--> cdc_source
cluster pg_class using pg_class_oid_index;
vacuum full pg_class;
insert into computed values (2);
select data from pg_logical_slot_get_changes('cdc_source', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.computed: INSERT: id[integer]:2 twice[integer]:null
--> COMMIT
select pg_drop_replication_slot('cdc_source');
-->
