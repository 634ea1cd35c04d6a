-- What pgoutput sends under row filters, column lists and partition roots, without ids, positions and times.
create table herd (id int primary key, name text, weight int, twice int generated always as (weight * 2) stored);
create table sightings (place text, day int primary key) partition by range (day);
create table early (day int not null, place text);
alter table sightings attach partition early for values from (0) to (10);
create table late partition of sightings for values from (10) to (20);
create publication big for table herd (id, twice) where (id > 10);
create publication small for table herd (id, twice) where (id < 2) with (publish = 'insert');
create publication generated for table herd with (publish_generated_columns = stored);
create publication root for table sightings where (day <> 5) with (publish_via_partition_root);
create publication leaves for table sightings;
select slot_name from pg_create_logical_replication_slot('cdc_filtered', 'pgoutput');
--> cdc_filtered
insert into herd values (1, 'a', 1), (5, 'b', 2), (11, 'c', 3);
update herd set id = 12 where id = 5;
--> changed 1
update herd set id = 6 where id = 11;
--> changed 1
update herd set weight = 4;
--> changed 3
delete from herd;
--> changed 3
select chr(get_byte(data, 0)), case when chr(get_byte(data, 0)) in ('R', 'Y', 'I', 'U', 'D') then encode(substring(data from 6), 'escape') else length(data)::text end
  from pg_logical_slot_peek_binary_changes('cdc_filtered', null, null, 'proto_version', '3', 'publication_names', 'big,small');
--> B|21
--> R|public\000herd\000d\000id\000\000\000\000\377\377\377\377\000twice\000\000\000\000\377\377\377\377
--> I|N\000t\000\000\0001t\000\000\0002
--> I|N\000t\000\000\00011t\000\000\0006
--> C|26
--> B|21
--> I|N\000t\000\000\00012t\000\000\0004
--> C|26
--> B|21
--> D|K\000t\000\000\00011n
--> C|26
--> B|21
--> U|N\000t\000\000\00012t\000\000\0008
--> C|26
--> B|21
--> D|K\000t\000\000\00012n
--> C|26
select chr(get_byte(data, 0)), case when chr(get_byte(data, 0)) in ('R', 'Y', 'I', 'U', 'D') then encode(substring(data from 6), 'escape') else length(data)::text end
  from pg_logical_slot_peek_binary_changes('cdc_filtered', null, null, 'proto_version', '3', 'publication_names', 'big,generated');
--> ERROR 0A000
select chr(get_byte(data, 0)), case when chr(get_byte(data, 0)) in ('R', 'Y', 'I', 'U', 'D') then encode(substring(data from 6), 'escape') else length(data)::text end
  from pg_logical_slot_get_binary_changes('cdc_filtered', null, null, 'proto_version', '3', 'publication_names', 'generated', 'binary', 'true');
--> B|21
--> R|public\000herd\000d\000id\000\000\000\000\377\377\377\377\000name\000\000\000\000\377\377\377\377\000weight\000\000\000\000\377\377\377\377\000twice\000\000\000\000\377\377\377\377
--> I|N\000b\000\000\000\000\000\000b\000\000\000ab\000\000\000\000\000\000b\000\000\000\000\000\000
--> I|N\000b\000\000\000\000\000\000b\000\000\000bb\000\000\000\000\000\000b\000\000\000\000\000\000
--> I|N\000b\000\000\000\000\000\000b\000\000\000cb\000\000\000\000\000\000b\000\000\000\000\000\000
--> C|26
--> B|21
--> U|K\000b\000\000\000\000\000\000nnnN\000b\000\000\000\000\000\000b\000\000\000bb\000\000\000\000\000\000b\000\000\000\000\000\000
--> C|26
--> B|21
--> U|K\000b\000\000\000\000\000\000nnnN\000b\000\000\000\000\000\000b\000\000\000cb\000\000\000\000\000\000b\000\000\000\000\000\000
--> C|26
--> B|21
--> U|N\000b\000\000\000\000\000\000b\000\000\000ab\000\000\000\000\000\000b\000\000\000\000\000\000
--> U|N\000b\000\000\000\000\000\000b\000\000\000bb\000\000\000\000\000\000b\000\000\000\000\000\000
--> U|N\000b\000\000\000\000\000\000b\000\000\000cb\000\000\000\000\000\000b\000\000\000\000\000\000
--> C|26
--> B|21
--> D|K\000b\000\000\000\000\000\000nnn
--> D|K\000b\000\000\000\000\000\000nnn
--> D|K\000b\000\000\000\000\000\000nnn
--> C|26
insert into sightings values ('river', 1), ('hill', 5), ('forest', 11);
update sightings set day = 12 where day = 1;
--> changed 1
truncate early;
truncate sightings;
select chr(get_byte(data, 0)), case when chr(get_byte(data, 0)) in ('R', 'Y', 'I', 'U', 'D') then encode(substring(data from 6), 'escape') else length(data)::text end
  from pg_logical_slot_peek_binary_changes('cdc_filtered', null, null, 'proto_version', '3', 'publication_names', 'root,leaves');
--> B|21
--> R|public\000sightings\000d\000\000place\000\000\000\000\377\377\377\377day\000\000\000\000\377\377\377\377
--> R|public\000early\000d\000day\000\000\000\000\377\377\377\377\000place\000\000\000\000\377\377\377\377
--> I|N\000t\000\000\000rivert\000\000\0001
--> R|public\000sightings\000d\000\000place\000\000\000\000\377\377\377\377day\000\000\000\000\377\377\377\377
--> R|public\000late\000d\000\000place\000\000\000\000\377\377\377\377day\000\000\000\000\377\377\377\377
--> I|N\000t\000\000\000forestt\000\000\00011
--> C|26
--> B|21
--> D|K\000nt\000\000\0001
--> I|N\000t\000\000\000rivert\000\000\00012
--> C|26
--> B|21
--> R|public\000sightings\000d\000\000place\000\000\000\000\377\377\377\377day\000\000\000\000\377\377\377\377
--> T|10
--> C|26
select chr(get_byte(data, 0)), case when chr(get_byte(data, 0)) in ('R', 'Y', 'I', 'U', 'D') then encode(substring(data from 6), 'escape') else length(data)::text end
  from pg_logical_slot_get_binary_changes('cdc_filtered', null, null, 'proto_version', '3', 'publication_names', 'leaves');
--> B|21
--> R|public\000early\000d\000day\000\000\000\000\377\377\377\377\000place\000\000\000\000\377\377\377\377
--> I|N\000t\000\000\0001t\000\000\000river
--> I|N\000t\000\000\0005t\000\000\000hill
--> R|public\000late\000d\000\000place\000\000\000\000\377\377\377\377day\000\000\000\000\377\377\377\377
--> I|N\000t\000\000\000forestt\000\000\00011
--> C|26
--> B|21
--> D|K\000t\000\000\0001n
--> I|N\000t\000\000\000rivert\000\000\00012
--> C|26
--> B|21
--> R|public\000early\000d\000day\000\000\000\000\377\377\377\377\000place\000\000\000\000\377\377\377\377
--> T|10
--> C|26
--> B|21
--> R|public\000early\000d\000day\000\000\000\000\377\377\377\377\000place\000\000\000\000\377\377\377\377
--> R|public\000late\000d\000\000place\000\000\000\000\377\377\377\377day\000\000\000\000\377\377\377\377
--> T|14
--> C|26
-- Messages, origins and prepared transactions.
select pg_logical_emit_message(true, 'zoo', 'inside') is not null, pg_logical_emit_message(false, 'zoo', 'outside') is not null;
--> t|t
select pg_replication_origin_create('cdc_far') > 0;
--> t
select pg_replication_origin_session_setup('cdc_far');
-->
insert into herd values (20);
select pg_replication_origin_session_reset();
-->
select chr(get_byte(data, 0)), case when chr(get_byte(data, 0)) in ('R', 'Y', 'I', 'U', 'D') then encode(substring(data from 6), 'escape') else length(data)::text end
  from pg_logical_slot_peek_binary_changes('cdc_filtered', null, null, 'proto_version', '3', 'publication_names', 'big', 'messages', 'true');
--> M|25
--> B|21
--> M|24
--> C|26
--> B|21
--> O|17
--> R|public\000herd\000d\000id\000\000\000\000\377\377\377\377\000twice\000\000\000\000\377\377\377\377
--> I|N\000t\000\000\00020n
--> C|26
select chr(get_byte(data, 0)), case when chr(get_byte(data, 0)) in ('R', 'Y', 'I', 'U', 'D') then encode(substring(data from 6), 'escape') else length(data)::text end
  from pg_logical_slot_get_binary_changes('cdc_filtered', null, null, 'proto_version', '3', 'publication_names', 'big', 'origin', 'none');
select pg_replication_origin_drop('cdc_far');
-->
select pg_drop_replication_slot('cdc_filtered');
-->
select slot_name from pg_create_logical_replication_slot('cdc_filtered', 'pgoutput', false, true);
--> cdc_filtered
begin;
insert into herd values (21);
prepare transaction 'cdc kept';
begin;
insert into herd values (3);
prepare transaction 'cdc undone';
select chr(get_byte(data, 0)), case when chr(get_byte(data, 0)) in ('R', 'Y', 'I', 'U', 'D') then encode(substring(data from 6), 'escape') else length(data)::text end
  from pg_logical_slot_get_binary_changes('cdc_filtered', null, null, 'proto_version', '3', 'publication_names', 'big', 'two_phase', 'on');
--> b|38
--> R|public\000herd\000d\000id\000\000\000\000\377\377\377\377\000twice\000\000\000\000\377\377\377\377
--> I|N\000t\000\000\00021n
--> P|39
--> b|40
--> P|41
commit prepared 'cdc kept';
rollback prepared 'cdc undone';
select chr(get_byte(data, 0)), case when chr(get_byte(data, 0)) in ('R', 'Y', 'I', 'U', 'D') then encode(substring(data from 6), 'escape') else length(data)::text end
  from pg_logical_slot_get_binary_changes('cdc_filtered', null, null, 'proto_version', '3', 'publication_names', 'big', 'two_phase', 'on');
--> K|39
--> r|49
select pg_drop_replication_slot('cdc_filtered');
-->
