create table t (id int primary key, v int, note text);
insert into t select n, n, 'old' from generate_series(1, 100) n;
create view states as select indexrelid::regclass::text as name, indisready, indisvalid from pg_index where indrelid = 't'::regclass;
set enable_seqscan = off;

-- The build waits for writers, and keeps none out.
--! session b
begin;
update t set v = 1001 where id = 1;
--> changed 1
--! session a
--! waits
create unique index concurrently t_v on t (v);
--! session c
select * from states order by 1;
--> t_pkey|t|t
--> t_v|f|f
update t set v = 1002 where id = 2;
--> changed 1
insert into t values (101, 101, 'new');
select wait_event from pg_stat_activity where query like 'create unique index concurrently t_v%' and datname = current_database();
--> virtualxid
--! session b
commit;
--! await a
--! session a
select * from states order by 1;
--> t_pkey|t|t
--> t_v|t|t
select id from t where v in (1, 2, 101, 1001, 1002) order by 1;
--> 1
--> 2
--> 101

-- It also outwaits older snapshots.
--! session b
begin isolation level repeatable read;
select 1;
--> 1
--! session a
--! waits
create index concurrently t_note on t (note);
--! session c
select * from states order by 1;
--> t_note|t|f
--> t_pkey|t|t
--> t_v|t|t
--! session b
commit;
--! await a

-- A failure leaves an invalid index, which no query uses.
--! session a
create unique index concurrently t_dup on t (note);
--> ERROR 23505
select * from states order by 1;
--> t_dup|f|f
--> t_note|t|t
--> t_pkey|t|t
--> t_v|t|t
insert into t values (102, 102, 'new');
insert into t values (103, 103, 'new') on conflict (note) do nothing;
--> ERROR 42P10
alter table t add unique using index t_dup;
--> ERROR 55000
cluster t using t_dup;
--> ERROR 0A000
create table child (note text references t (note));
--> ERROR 42830
vacuum full t;
reindex table concurrently t;
--> NOTICE 55000 skipping reindex of invalid index "public.t_dup"
reindex index concurrently t_dup;
--> ERROR 23505
select * from states order by 1;
--> t_dup|f|f
--> t_dup_ccnew|f|f
--> t_note|t|t
--> t_pkey|t|t
--> t_v|t|t
drop index concurrently t_dup_ccnew;
reindex table t;
--> ERROR 23505
update t set note = id;
--> changed 102
reindex index concurrently t_dup;
select * from states order by 1;
--> t_dup|t|t
--> t_note|t|t
--> t_pkey|t|t
--> t_v|t|t
insert into t values (104, 104, '1');
--> ERROR 23505

-- A rebuild keeps the index's constraint; a drop waits for readers, who go on.
--! session b
begin;
select count(*) from t;
--> 102
--! session a
--! waits
reindex index concurrently t_pkey;
--! session b
insert into t values (200, 200, 'during');
select * from states order by 1;
--> t_dup|t|t
--> t_note|t|t
--> t_pkey|t|t
--> t_pkey_ccold|t|f
--> t_v|t|t
commit;
--! await a
--! session a
insert into t values (200, 201, 'again');
--> ERROR 23505
--! session b
begin;
select count(*) from t;
--> 103
--! session a
--! waits
drop index concurrently t_v;
--! session c
select * from states order by 1;
--> t_dup|t|t
--> t_note|t|t
--> t_pkey|t|t
--> t_v|t|f
select id from t where v = 200;
--> 200
--! session b
commit;
--! await a
--! session a
select * from states order by 1;
--> t_dup|t|t
--> t_note|t|t
--> t_pkey|t|t

-- Refusals.
begin;
create index concurrently on t (v);
--> ERROR 25001
rollback;
begin;
reindex table concurrently t;
--> ERROR 25001
rollback;
begin;
drop index concurrently t_note;
--> ERROR 25001
rollback;
drop index concurrently t_note, t_dup;
--> ERROR 0A000
drop index concurrently t_note cascade;
--> ERROR 0A000
drop index concurrently t_pkey;
--> ERROR 2BP01
drop index concurrently if exists absent;
--> NOTICE 00000 index "absent" does not exist, skipping
create table child (note text references t (note));
drop index concurrently t_dup;
--> ERROR 2BP01
select * from states order by 1;
--> t_dup|t|t
--> t_note|t|t
--> t_pkey|t|t
create index concurrently if not exists t_note on t (note);
--> NOTICE 42P07 relation "t_note" already exists, skipping
reindex system concurrently;
--> ERROR 0A000
create table bare (a int);
reindex table concurrently bare;
--> NOTICE 00000 table "bare" has no indexes that can be reindexed concurrently
create index concurrently on bare (a) where 1 / 0 = 1;
--> ERROR 22012
create table parts (a int) partition by list (a);
create table part1 partition of parts for values in (1);
create index concurrently on parts (a);
--> ERROR 0A000
create index parts_a on parts (a);
reindex index concurrently parts_a;
reindex (concurrently) table parts;
drop index concurrently parts_a;
--> ERROR 0A000
create table spans (r int4range, exclude using gist (r with &&));
reindex index concurrently spans_r_excl;
--> ERROR 0A000
reindex table concurrently spans;
--> NOTICE 0A000 cannot reindex exclusion constraint index "public.spans_r_excl" concurrently, skipping
create temp table scratch (a int) on commit delete rows;
create index concurrently scratch_a on scratch (a);
reindex table concurrently scratch;
drop index concurrently scratch_a;
reindex schema concurrently public;
--> NOTICE 0A000 cannot reindex exclusion constraint index "public.spans_r_excl" concurrently, skipping
