-- What test_decoding says of each kind of change.
create table crate (id int primary key, label text, sealed boolean, kilos numeric(6, 2), packed timestamptz, raw bytea);
create table "Loose Items" ("order" char(3), size float8);
create unlogged table scratch (n int);
select slot_name from pg_create_logical_replication_slot('changes', 'test_decoding');
--> changes
insert into crate values (1, 'it''s ''quoted''', true, 1.5, '2026-03-01 10:00+02', '\x00ff'), (2, null, false, null, null, null);
update crate set label = '' where id = 1;
--> changed 1
update crate set id = 3 where id = 2;
--> changed 1
delete from crate where id = 3;
--> changed 1
insert into "Loose Items" values ('a', 1e100);
update "Loose Items" set size = 0.5;
--> changed 1
delete from "Loose Items";
--> changed 1
insert into scratch values (1);
truncate crate, scratch, "Loose Items" restart identity;
select data from pg_logical_slot_peek_changes('changes', null, 1, 'include-xids', '0');
--> BEGIN
--> table public.crate: INSERT: id[integer]:1 label[text]:'it''s ''quoted''' sealed[boolean]:true kilos[numeric]:1.50 packed[timestamp with time zone]:'2026-03-01 08:00:00+00' raw[bytea]:'\x00ff'
--> table public.crate: INSERT: id[integer]:2 label[text]:null sealed[boolean]:false kilos[numeric]:null packed[timestamp with time zone]:null raw[bytea]:null
--> COMMIT
select data from pg_logical_slot_get_changes('changes', null, null, 'include-xids', 'off', 'skip-empty-xacts', 'on');
--> BEGIN
--> table public.crate: INSERT: id[integer]:1 label[text]:'it''s ''quoted''' sealed[boolean]:true kilos[numeric]:1.50 packed[timestamp with time zone]:'2026-03-01 08:00:00+00' raw[bytea]:'\x00ff'
--> table public.crate: INSERT: id[integer]:2 label[text]:null sealed[boolean]:false kilos[numeric]:null packed[timestamp with time zone]:null raw[bytea]:null
--> COMMIT
--> BEGIN
--> table public.crate: UPDATE: id[integer]:1 label[text]:'' sealed[boolean]:true kilos[numeric]:1.50 packed[timestamp with time zone]:'2026-03-01 08:00:00+00' raw[bytea]:'\x00ff'
--> COMMIT
--> BEGIN
--> table public.crate: UPDATE: old-key: id[integer]:2 new-tuple: id[integer]:3 label[text]:null sealed[boolean]:false kilos[numeric]:null packed[timestamp with time zone]:null raw[bytea]:null
--> COMMIT
--> BEGIN
--> table public.crate: DELETE: id[integer]:3
--> COMMIT
--> BEGIN
--> table public."Loose Items": INSERT: "order"[character]:'a  ' size[double precision]:1e+100
--> COMMIT
--> BEGIN
--> table public."Loose Items": UPDATE: "order"[character]:'a  ' size[double precision]:0.5
--> COMMIT
--> BEGIN
--> table public."Loose Items": DELETE: (no-tuple-data)
--> COMMIT
--> BEGIN
--> table public.crate, public."Loose Items": TRUNCATE: restart_seqs
--> COMMIT
select count(*) from pg_logical_slot_get_changes('changes', null, null, 'skip-empty-xacts', 'on');
--> 0

-- Rolled-back work is left out, and DDL takes effect where it happened.
begin;
insert into crate (id) values (10);
savepoint a;
alter table crate drop column raw;
insert into crate (id) values (11);
rollback to a;
alter table crate rename column label to tag;
alter table crate add column shelf int default 7;
update crate set tag = 'moved';
--> changed 1
alter table crate replica identity full;
delete from crate;
--> changed 1
commit;
begin;
insert into crate (id) values (12);
rollback;
drop table crate;
select data from pg_logical_slot_get_changes('changes', null, null, 'include-xids', '0');
--> BEGIN
--> table public.crate: INSERT: id[integer]:10 label[text]:null sealed[boolean]:null kilos[numeric]:null packed[timestamp with time zone]:null raw[bytea]:null
--> table public.crate: UPDATE: id[integer]:10 tag[text]:'moved' sealed[boolean]:null kilos[numeric]:null packed[timestamp with time zone]:null raw[bytea]:null shelf[integer]:7
--> table public.crate: DELETE: id[integer]:10 tag[text]:'moved' shelf[integer]:7
--> COMMIT
--> BEGIN
--> COMMIT

-- Transactions come in commit order, and one that was open at the last read comes whole.
create table log (who text);
begin;
insert into log values ('first to start');
--! session b
insert into log values ('first to commit');
select data from pg_logical_slot_get_changes('changes', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.log: INSERT: who[text]:'first to commit'
--> COMMIT
--! session a
insert into log values ('last');
commit;
select data from pg_logical_slot_get_changes('changes', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN
--> table public.log: INSERT: who[text]:'first to start'
--> table public.log: INSERT: who[text]:'last'
--> COMMIT

-- A large value that an update leaves alone is not sent again.
create table scroll (id int primary key, body text);
alter table scroll alter column body set storage external;
insert into scroll values (1, repeat('ab', 9000));
update scroll set id = 2;
--> changed 1
update scroll set body = body || 'c';
--> changed 1
select left(data, 110), length(data) from pg_logical_slot_get_changes('changes', null, null, 'include-xids', '0', 'skip-empty-xacts', '1');
--> BEGIN|5
--> table public.scroll: INSERT: id[integer]:1 body[text]:'abababababababababababababababababababababababababababa|18056
--> COMMIT|6
--> BEGIN|5
--> table public.scroll: UPDATE: old-key: id[integer]:1 new-tuple: id[integer]:2 body[text]:unchanged-toast-datum|109
--> COMMIT|6
--> BEGIN|5
--> table public.scroll: UPDATE: id[integer]:2 body[text]:'abababababababababababababababababababababababababababa|18057
--> COMMIT|6

insert into log values ('skipped');
select slot_name from pg_replication_slot_advance('changes', pg_current_wal_lsn());
--> changes
select count(*) from pg_logical_slot_peek_changes('changes', null, null, 'skip-empty-xacts', '1');
--> 0
select slot_name, plugin, slot_type, temporary, active from pg_replication_slots where slot_name = 'changes';
--> changes|test_decoding|logical|f|f

select * from pg_create_logical_replication_slot('changes', 'test_decoding');
--> ERROR 42710
select * from pg_create_logical_replication_slot('Not Valid', 'test_decoding');
--> ERROR 42602
select * from pg_logical_slot_peek_changes('absent', null, null);
--> ERROR 42704
select * from pg_logical_slot_peek_changes('changes', null, null, 'colour', 'red');
--> ERROR 22023
select * from pg_logical_slot_peek_changes('changes', null, null, 'include-xids', 'perhaps');
--> ERROR 22023
select * from pg_logical_slot_peek_changes('changes', null, null, 'include-xids');
--> ERROR 0A000
select * from pg_logical_slot_peek_changes('changes', null, null, 'force-binary', '1');
--> ERROR 0A000
select * from pg_logical_slot_peek_changes(null, null, null);
--> ERROR 22004
begin;
insert into log values ('wrote');
select * from pg_create_logical_replication_slot('too_late', 'test_decoding');
--> ERROR 25001
rollback;
select pg_drop_replication_slot('changes');
-->
select pg_drop_replication_slot('changes');
--> ERROR 42704
