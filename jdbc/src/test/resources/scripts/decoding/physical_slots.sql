select * from pg_create_physical_replication_slot('cdc_idle', false, true);
--> cdc_idle|NULL
select lsn is not null from pg_create_physical_replication_slot('cdc_held', true, true);
--> t
select slot_name from pg_copy_physical_replication_slot('cdc_held', 'cdc_twin');
--> cdc_twin
create table herd(a int);
select end_lsn > '0/1' from pg_replication_slot_advance('cdc_held', pg_current_wal_lsn());
--> t
select slot_name, plugin, slot_type, database, temporary, catalog_xmin, restart_lsn = min(restart_lsn) over (), confirmed_flush_lsn, wal_status, conflicting from pg_replication_slots where slot_name in ('cdc_idle', 'cdc_held', 'cdc_twin') order by 1;
--> cdc_held|NULL|physical|NULL|t|NULL|f|NULL|reserved|NULL
--> cdc_idle|NULL|physical|NULL|t|NULL|NULL|NULL|NULL|NULL
--> cdc_twin|NULL|physical|NULL|t|NULL|t|NULL|reserved|NULL
select pg_replication_slot_advance('cdc_idle', '0/1');
--> ERROR 55000
select slot_name from pg_create_physical_replication_slot('cdc_held', true, true);
--> cdc_held
select pg_logical_slot_get_changes('cdc_held', null, null);
--> ERROR 55000
select slot_name from pg_create_physical_replication_slot('cdc_held', true, true);
--> cdc_held
select pg_copy_logical_replication_slot('cdc_held', 'cdc_twin');
--> ERROR 0A000
select pg_create_logical_replication_slot('cdc_none', '');
--> ERROR 42501
