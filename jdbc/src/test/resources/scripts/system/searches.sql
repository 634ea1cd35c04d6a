-- Searching a system relation by OID or name gives what scanning it gives, also right after DDL.
create type pair as (a int, b text);
create domain positive as int check (value > 0);
create table a_1 (id serial primary key, note text default 'x', p pair);
create table ab1 (id int references a_1, n positive not null);
create index a_1_notes on a_1 (note);
select relname, relkind from pg_class where relname like 'a_1%' order by 1;
--> a_1|r
--> a_1_id_seq|S
--> a_1_notes|i
--> a_1_pkey|i
--> ab1|r
select relname from pg_class where relname like 'a\_1' or relname = 'pair' order by 1;
--> a_1
--> pair
select relname from pg_class where relname = 'a_1_notes'::text and oid = 'a_1_notes'::regclass;
--> a_1_notes
select count(*) from pg_class where relname = 'a_1' and oid = 'ab1'::regclass;
--> 0
select count(*) from pg_class where relname = null::name;
--> 0
select attname from pg_attribute where attrelid = 'pair'::regclass order by 1;
--> a
--> b
select indexrelid::regclass from pg_index where indrelid = 'a_1'::regclass order by 1;
--> a_1_pkey
--> a_1_notes
select indrelid::regclass from pg_index where indexrelid = 'a_1_notes'::regclass;
--> a_1
select count(*) from pg_index where indexrelid = 'a_1'::regclass;
--> 0
select conname from pg_constraint where conrelid = 0 and contypid = 'positive'::regtype;
--> positive_check
select typname from pg_type where oid = 'pair[]'::regtype;
--> _pair
select indexname from pg_indexes where tablename = 'a_1' order by 1;
--> a_1_notes
--> a_1_pkey
begin;
alter table ab1 add column extra date default '2026-01-01';
select c.relname, attname, typname, pg_get_expr(adbin, adrelid) from pg_class c join pg_attribute on attrelid = c.oid join pg_type t on t.oid = atttypid left join pg_attrdef on adrelid = attrelid and adnum = attnum where c.relname like 'ab%' and attnum > 0 order by attnum;
--> ab1|id|int4|NULL
--> ab1|n|positive|NULL
--> ab1|extra|date|'2026-01-01'::date
select column_name from information_schema.columns where table_name = 'ab1' order by ordinal_position;
--> id
--> n
--> extra
rollback;
select column_name from information_schema.columns where table_name = 'ab1' order by ordinal_position;
--> id
--> n
-- Enough searches that the relation is then computed whole.
select sum((select count(*) from pg_attribute where attrelid = c.oid + 0 * n and attnum > 0)) from (select oid::int8 from pg_class where relname in ('a_1', 'ab1')) c, generate_series(1, 200) n;
--> 1000
select sum((select count(*) from pg_attribute where attrelid = c.oid and attnum > n % 2)) from pg_class c, generate_series(1, 200) n where relname in ('a_1', 'ab1');
--> 800
prepare kind (text) as select relkind from pg_class where relname = $1;
execute kind('a_1');
--> r
execute kind('a_1_id_seq');
--> S
