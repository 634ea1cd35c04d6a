-- What a table takes from several parents.
create table priced (amount int default 1 check (amount > 0), label text collate "C");
create table taxed (amount int default 2 not null);
create table counted (amount bigint);
create table both_defaults () inherits (priced, taxed);
--> NOTICE 00000 merging multiple inherited definitions of column "amount"
--> ERROR 42611
create table both_types () inherits (priced, counted);
--> NOTICE 00000 merging multiple inherited definitions of column "amount"
--> ERROR 42804
create table other_order (label text collate "POSIX") inherits (priced);
--> NOTICE 00000 moving and merging column "label" with inherited definition
--> ERROR 42P21
create table twice () inherits (priced, priced);
--> ERROR 42P07
create table invoice (amount int default 3) inherits (priced, taxed);
--> NOTICE 00000 merging multiple inherited definitions of column "amount"
--> NOTICE 00000 merging column "amount" with inherited definition
select attname, attinhcount, attislocal, attnotnull from pg_attribute where attrelid = 'invoice'::regclass and attnum > 0 order by attnum;
--> amount|2|t|t
--> label|1|f|f
insert into invoice default values returning *;
--> 3|NULL
alter table invoice drop amount;
--> ERROR 42P16
alter table priced rename amount to total;
--> ERROR 42P16

-- Generated columns.
create table box (side int, area int generated always as (side * side) virtual);
create index on box (area);
--> ERROR 0A000
alter table box add unique (area);
--> ERROR 0A000
create table crate (area int default 1) inherits (box);
--> NOTICE 00000 moving and merging column "area" with inherited definition
--> ERROR 42611
create table tin (area int generated always as (side) stored) inherits (box);
--> NOTICE 00000 moving and merging column "area" with inherited definition
--> ERROR 42611
create table carton (like box including generated);
insert into carton (side) values (3) returning *;
--> 3|9
alter table carton alter area set expression as (side * 2);
select * from carton;
--> 3|6

-- Options of VACUUM and ANALYZE.
vacuum (full, parallel 2) carton;
--> ERROR 0A000
vacuum (parallel -1) carton;
--> ERROR 42601
vacuum (index_cleanup auto, truncate false, skip_locked, buffer_usage_limit '512 kB') carton;
vacuum (buffer_usage_limit 1) carton;
--> ERROR 22023
vacuum (only_database_stats) carton;
--> ERROR 0A000
vacuum carton (side);
--> ERROR 0A000
analyze (freeze) carton;
--> ERROR 42601
analyze carton (side, side);
--> ERROR 42701
