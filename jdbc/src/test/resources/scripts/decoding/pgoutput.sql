-- pgoutput's messages, without the bytes that hold positions, times and ids.
create table sent (id int primary key, note text, amount numeric);
create table unsent (id int);
create publication some_tables for table sent;
select slot_name from pg_create_logical_replication_slot('binary_feed', 'pgoutput');
--> binary_feed
insert into sent values (1, 'one', 1.10), (2, null, -3);
insert into unsent values (1);
update sent set note = 'uno' where id = 1;
--> changed 1
update sent set id = 3 where id = 2;
--> changed 1
delete from sent where id = 3;
--> changed 1
alter table sent add column day date default '2026-01-01';
alter table sent replica identity full;
update sent set amount = 2;
--> changed 1
truncate sent;
select chr(get_byte(data, 0)), length(data), case when get_byte(data, 0) not in (66, 67, 84) then encode(substring(data from 6), 'hex') end
  from pg_logical_slot_peek_binary_changes('binary_feed', null, null, 'proto_version', '1', 'publication_names', 'some_tables');
--> B|21|NULL
--> R|62|7075626c69630073656e74006400030169640000000017ffffffff006e6f74650000000019ffffffff00616d6f756e7400000006a4ffffffff
--> I|31|4e000374000000013174000000036f6e657400000004312e3130
--> I|22|4e00037400000001326e74000000022d33
--> C|26|NULL
--> B|21|NULL
--> U|31|4e00037400000001317400000003756e6f7400000004312e3130
--> C|26|NULL
--> B|21|NULL
--> U|33|4b00037400000001326e6e4e00037400000001336e74000000022d33
--> C|26|NULL
--> B|21|NULL
--> D|16|4b00037400000001336e6e
--> C|26|NULL
--> B|21|NULL
--> R|75|7075626c69630073656e74006600040169640000000017ffffffff016e6f74650000000019ffffffff01616d6f756e7400000006a4ffffffff01646179000000043affffffff
--> U|84|4f00047400000001317400000003756e6f7400000004312e3130740000000a323032362d30312d30314e00047400000001317400000003756e6f740000000132740000000a323032362d30312d3031
--> C|26|NULL
--> B|21|NULL
--> R|75|7075626c69630073656e74006600040169640000000017ffffffff016e6f74650000000019ffffffff01616d6f756e7400000006a4ffffffff01646179000000043affffffff
--> T|10|NULL
--> C|26|NULL
select encode(substring(data from 6), 'hex')
  from pg_logical_slot_peek_binary_changes('binary_feed', null, 3, 'proto_version', '4', 'publication_names', 'some_tables', 'binary', 'true')
  where get_byte(data, 0) = 73;
--> 4e000362000000040000000162000000036f6e65620000000c0002000000000002000103e8
--> 4e00036200000004000000026e620000000a00010000400000000003
select * from pg_logical_slot_peek_changes('binary_feed', null, null, 'proto_version', '1', 'publication_names', 'some_tables');
--> ERROR 0A000
select * from pg_logical_slot_peek_binary_changes('binary_feed', null, null, 'proto_version', '1');
--> ERROR 22023
select * from pg_logical_slot_peek_binary_changes('binary_feed', null, null, 'proto_version', '9', 'publication_names', 'some_tables');
--> ERROR 0A000
select * from pg_logical_slot_peek_binary_changes('binary_feed', null, null, 'proto_version', '1', 'publication_names', 'some_tables', 'streaming', 'on');
--> ERROR 22023
select pg_drop_replication_slot('binary_feed');
-->
