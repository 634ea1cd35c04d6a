-- Defaults, constraints and their default names.
create table herd (id serial primary key, name text not null unique, legs int default 4 check (legs >= 0), born date, check (legs < 9 or born is null));
insert into herd (name) values ('Ayu'), ('Budi') returning *;
--> 1|Ayu|4|NULL
--> 2|Budi|4|NULL
--! message
insert into herd (name) values ('Ayu');
--> ERROR 23505 duplicate key value violates unique constraint "herd_name_key"
--! message
insert into herd (name, legs) values ('Citra', -1);
--> ERROR 23514 new row for relation "herd" violates check constraint "herd_legs_check"
--! message
insert into herd values (9, 'Dewi', 10, '2020-01-01');
--> ERROR 23514 new row for relation "herd" violates check constraint "herd_check"
insert into herd (name) values (null);
--> ERROR 23502
select relname, relkind, relnatts, relchecks, relhasindex from pg_class where relname like 'herd%' order by 1;
--> herd|r|4|2|t
--> herd_id_seq|S|3|0|f
--> herd_name_key|i|1|0|f
--> herd_pkey|i|1|0|f
select attname, format_type(atttypid, atttypmod), attnotnull, atthasdef from pg_attribute where attrelid = 'herd'::regclass and attnum > 0 order by attnum;
--> id|integer|t|t
--> name|text|t|f
--> legs|integer|f|t
--> born|date|f|f
select pg_get_serial_sequence('herd', 'id');
--> public.herd_id_seq

-- Bad definitions.
create table herd (a int);
--> ERROR 42P07
create table if not exists herd (a int);
--> NOTICE 42P07 relation "herd" already exists, skipping
create table bad (a int, a text);
--> ERROR 42701
create table bad (xmin int);
--> ERROR 42701
create table bad (a void);
--> ERROR 42P16
create table bad (a nothing);
--> ERROR 42704
create table bad (a int primary key, b int primary key);
--> ERROR 42P16
create table bad (a int, primary key (b));
--> ERROR 42703
create table bad (a int, unique (a, a));
--> ERROR 42701
create table bad (a int null not null);
--> ERROR 42601
create table bad (a int default 1 default 2);
--> ERROR 42601
create table bad (a serial default 2);
--> ERROR 42601
create table bad (a int default 'x');
--> ERROR 22P02
create table bad (a int check (b > 0));
--> ERROR 42703
create table bad (a int constraint c check (a > 0), constraint c check (a > 1));
--> ERROR 42710
create table nowhere.bad (a int);
--> ERROR 3F000
create table pg_catalog.bad (a int);
--> ERROR 42501
create table bad (a int) with (fillfactor = 5);
--> ERROR 22023
create table bad (a int) with (fillfactor = 'x');
--> ERROR 22023
create table bad (a int) with (colour = 1);
--> ERROR 22023
create table bad (a int collate "C");
--> ERROR 42804

-- A repeated key makes one index, and default names are numbered and cut to fit.
create table twice (a int primary key unique, b int unique, unique (b), unique (a, b)) with (fillfactor = 70);
create index on twice (b);
create index on twice (b desc);
create index on twice (b, b);
select relname, reloptions from pg_class where relname like 'twice%' order by 1;
--> twice|{fillfactor=70}
--> twice_a_b_key|NULL
--> twice_b_b1_idx|NULL
--> twice_b_idx|NULL
--> twice_b_idx1|NULL
--> twice_b_key|NULL
--> twice_pkey|NULL
create table a_table_with_a_name_that_is_long_enough_to_be_cut (a_column_with_a_name_that_is_also_rather_long serial unique);
select relname from pg_class where relname like 'a\_table%' order by 1;
--> a_table_with_a_name_that_is_l_a_column_with_a_name_that_is__key
--> a_table_with_a_name_that_is_l_a_column_with_a_name_that_is__seq
--> a_table_with_a_name_that_is_long_enough_to_be_cut

-- CREATE TABLE AS.
create unlogged table copied (n, label) as select g, 'row ' || g, g * 1.5 as half from generate_series(1, 3) g;
--! columns
select * from copied order by n;
--> n int4|label text|half numeric
--> 1|row 1|1.5
--> 2|row 2|3.0
--> 3|row 3|4.5
create table shape as select name, legs from herd with no data;
select count(*) from shape;
--> 0
create table bad (a, b) as select 1;
--> ERROR 42601
select relpersistence from pg_class where oid = 'copied'::regclass;
--> u

-- Indexes on rows that exist.
insert into copied values (1, 'again', 0);
--! message
create unique index on copied (n);
--> ERROR 23505 could not create unique index "copied_n_idx"
create unique index copied_label on copied (label);
create index if not exists copied_label on copied (n);
--> NOTICE 42P07 relation "copied_label" already exists, skipping
create index on copied (missing);
--> ERROR 42703
insert into copied values (7, 'again', 0);
--> ERROR 23505
drop index copied_label;
insert into copied values (7, 'again', 0);
drop index herd_pkey;
--> ERROR 2BP01
drop table herd_pkey;
--> ERROR 42809

-- TRUNCATE.
truncate herd, copied;
insert into herd (name) values ('Eka') returning id;
--> 6
truncate herd restart identity;
insert into herd (name) values ('Eka') returning id;
--> 1
select count(*) from copied;
--> 0
drop table herd, missing;
--> ERROR 42P01
drop table if exists herd, missing, nowhere.missing;
--> NOTICE 00000 table "missing" does not exist, skipping
--> NOTICE 00000 schema "nowhere" does not exist, skipping
select count(*) from pg_class where relname like 'herd%';
--> 0
