create type mood as enum ('sad', 'ok');
alter type mood add value 'fine' before 'ok';
create domain price as numeric(8, 2) not null default 1 check (value > 0);
create type pair as (a int, b text);
create table buyers (id serial primary key, name varchar(40) not null, mood mood, tags text[], unique (name, mood));
create table orders (
    id bigint generated always as identity primary key,
    buyer int references buyers on delete cascade deferrable,
    amount price,
    twice numeric generated always as (amount * 2) stored,
    note text default 'x' check (note <> ''));
create index by_note on orders (lower(note) desc, (id + 1), buyer nulls first) include (amount) where id > 10;
create view named as select name from buyers;
create function add(a int, b int default 2, out c int) language sql immutable strict as 'select a + b';
create function touch() returns trigger language plpgsql as 'begin return new; end';
create trigger touched before insert or update of name on buyers for each row execute function touch('a', 1);
comment on table buyers is 'who buys';
comment on column buyers.name is 'in full';

select relname, relkind, relnatts, relchecks, relhasindex, relhasrules, relhastriggers, relpersistence, reltype::regtype
from pg_class where relnamespace = 'public'::regnamespace order by 1;
--> buyers|r|4|0|t|f|t|p|buyers
--> buyers_id_seq|S|3|0|f|f|f|p|-
--> buyers_name_mood_key|i|2|0|f|f|f|p|-
--> buyers_pkey|i|1|0|f|f|f|p|-
--> by_note|i|4|0|f|f|f|p|-
--> named|v|1|0|f|t|f|p|named
--> orders|r|5|1|t|f|t|p|orders
--> orders_id_seq|S|3|0|f|f|f|p|-
--> orders_pkey|i|1|0|f|f|f|p|-
--> pair|c|2|0|f|f|f|p|pair
select attname, format_type(atttypid, atttypmod), attlen, attalign, attstorage, attnotnull, atthasdef, attidentity,
    attgenerated, attcollation
from pg_attribute where attrelid in ('orders'::regclass, 'by_note'::regclass) and attnum > 0 order by attrelid, attnum;
--> id|bigint|8|d|p|t|f|a||0
--> buyer|integer|4|i|p|f|f|||0
--> amount|price|-1|i|m|f|f|||0
--> twice|numeric|-1|i|m|f|t||s|0
--> note|text|-1|i|x|f|t|||100
--> lower|text|-1|i|x|f|f|||100
--> expr|bigint|8|d|p|f|f|||0
--> buyer|integer|4|i|p|f|f|||0
--> amount|price|-1|i|m|f|f|||0
select indexrelid::regclass, indnatts, indnkeyatts, indisunique, indisprimary, indkey, indkey[0], indoption, indclass,
    indcollation, 2 = any(indkey), indkey::int2[], array_length(indkey, 1)
from pg_index where indrelid in ('orders'::regclass, 'buyers'::regclass) order by 1;
--> buyers_pkey|1|1|t|t|1|1|0|1978|0|f|[0:0]={1}|1
--> buyers_name_mood_key|2|2|t|f|2 3|2|0 0|3126 10069|100 0|t|[0:1]={2,3}|2
--> orders_pkey|1|1|t|t|1|1|0|3124|0|f|[0:0]={1}|1
--> by_note|4|3|f|f|0 0 2 3|0|3 0 2|3126 3124 1978|100 0 0|t|[0:3]={0,0,2,3}|4
select conname, contype, condeferrable, conkey, confkey, confdeltype, conindid::regclass, contypid::regtype, connoinherit
from pg_constraint where connamespace = 2200 order by 1;
--> buyers_id_not_null|n|f|{1}|NULL| |-|-|f
--> buyers_name_mood_key|u|f|{2,3}|NULL| |buyers_name_mood_key|-|t
--> buyers_name_not_null|n|f|{2}|NULL| |-|-|f
--> buyers_pkey|p|f|{1}|NULL| |buyers_pkey|-|t
--> orders_buyer_fkey|f|t|{2}|{1}|c|buyers_pkey|-|t
--> orders_id_not_null|n|f|{1}|NULL| |-|-|f
--> orders_note_check|c|f|{5}|NULL| |-|-|f
--> orders_pkey|p|f|{1}|NULL| |orders_pkey|-|t
--> price_check|c|f|NULL|NULL| |-|price|f
--> price_not_null|n|f|NULL|NULL| |-|price|f
select typname, typtype, typcategory, typlen, typinput, typoutput, typreceive, typelem::regtype, typbasetype::regtype,
    typnotnull, typdefault
from pg_type where typname in ('mood', '_mood', 'price', 'pair', 'orders', 'int4', 'int4range', 'date') order by 1;
--> _mood|b|A|-1|array_in|array_out|array_recv|mood|-|f|NULL
--> date|b|D|4|date_in|date_out|date_recv|-|-|f|NULL
--> int4|b|N|4|int4in|int4out|int4recv|-|-|f|NULL
--> int4range|r|R|-1|range_in|range_out|range_recv|-|-|f|NULL
--> mood|e|E|4|enum_in|enum_out|enum_recv|-|-|f|NULL
--> orders|c|C|-1|record_in|record_out|record_recv|-|-|f|NULL
--> pair|c|C|-1|record_in|record_out|record_recv|-|-|f|NULL
--> price|d|N|-1|domain_in|numeric_out|domain_recv|-|numeric|t|1
select enumlabel, enumsortorder from pg_enum order by 2;
--> sad|1
--> fine|1.5
--> ok|2
select proname, prokind, provolatile, proisstrict, pronargs, pronargdefaults, proargtypes, proallargtypes, proargmodes,
    proargnames, prorettype::regtype, lanname
from pg_proc p join pg_language l on l.oid = prolang where pronamespace = 2200 order by 1;
--> add|f|i|t|2|1|23 23|{23,23,23}|{i,i,o}|{a,b,c}|integer|sql
--> touch|f|v|f|0|0||NULL|NULL|NULL|trigger|plpgsql
select tgname, tgtype, tgenabled, tgnargs, tgattr, tgargs, tgfoid::regproc from pg_trigger where not tgisinternal;
--> touched|23|O|2|2|\x61003100|touch
select seqrelid::regclass, seqtypid::regtype, seqmax from pg_sequence order by 1;
--> buyers_id_seq|integer|2147483647
--> orders_id_seq|bigint|9223372036854775807
select obj_description('buyers'::regclass, 'pg_class'), obj_description('buyers'::regclass, 'pg_type'),
    col_description('buyers'::regclass, 2);
--> who buys|NULL|in full
select classoid::regclass, objsubid, description from pg_description where objoid = 'buyers'::regclass order by 2;
--> pg_class|0|who buys
--> pg_class|2|in full
select tablename, hasindexes, hastriggers from pg_tables where schemaname = 'public' order by 1;
--> buyers|t|t
--> orders|t|t
select sequencename, data_type, last_value from pg_sequences order by 1;
--> buyers_id_seq|integer|NULL
--> orders_id_seq|bigint|NULL
select castcontext, castmethod from pg_cast where castsource = 'int4'::regtype and casttarget = 'int8'::regtype;
--> i|f

-- tableoid is NULL where an outer join found no row.
select c.tableoid::regclass, i.tableoid from pg_class c left join pg_index i on i.indexrelid = c.oid where relname = 'named';
--> pg_class|NULL

-- PostgreSQL enforces foreign keys by triggers of its own, and keeps large values in tables of their own.
select distinct pg_describe_object(classid, objid, objsubid),
    pg_describe_object(refclassid, refobjid, refobjsubid), deptype
from pg_depend where objid >= 16384 and pg_describe_object(classid, objid, objsubid) !~ 'RI_Constraint|pg_toast'
order by 1, 2, 3;
--> column amount of table orders|type price|n
--> column mood of table buyers|type mood|n
--> composite type pair|type pair|i
--> constraint buyers_id_not_null on table buyers|column id of table buyers|a
--> constraint buyers_name_mood_key on table buyers|column mood of table buyers|a
--> constraint buyers_name_mood_key on table buyers|column name of table buyers|a
--> constraint buyers_name_not_null on table buyers|column name of table buyers|a
--> constraint buyers_pkey on table buyers|column id of table buyers|a
--> constraint orders_buyer_fkey on table orders|column buyer of table orders|a
--> constraint orders_buyer_fkey on table orders|column id of table buyers|n
--> constraint orders_buyer_fkey on table orders|index buyers_pkey|n
--> constraint orders_id_not_null on table orders|column id of table orders|a
--> constraint orders_note_check on table orders|column note of table orders|a
--> constraint orders_note_check on table orders|column note of table orders|n
--> constraint orders_pkey on table orders|column id of table orders|a
--> constraint price_check|type price|a
--> constraint price_not_null|type price|a
--> default value for column id of table buyers|column id of table buyers|a
--> default value for column id of table buyers|sequence buyers_id_seq|n
--> default value for column note of table orders|column note of table orders|a
--> default value for column twice of table orders|column amount of table orders|n
--> default value for column twice of table orders|column twice of table orders|i
--> function add(integer,integer)|schema public|n
--> function touch()|language plpgsql|n
--> function touch()|schema public|n
--> index buyers_name_mood_key|constraint buyers_name_mood_key on table buyers|i
--> index buyers_pkey|constraint buyers_pkey on table buyers|i
--> index by_note|column amount of table orders|a
--> index by_note|column buyer of table orders|a
--> index by_note|column id of table orders|a
--> index by_note|column note of table orders|a
--> index orders_pkey|constraint orders_pkey on table orders|i
--> rule _RETURN on view named|column name of table buyers|n
--> rule _RETURN on view named|view named|i
--> sequence buyers_id_seq|column id of table buyers|a
--> sequence buyers_id_seq|schema public|n
--> sequence orders_id_seq|column id of table orders|i
--> sequence orders_id_seq|schema public|n
--> table buyers|schema public|n
--> table orders|schema public|n
--> trigger touched on table buyers|column name of table buyers|n
--> trigger touched on table buyers|function touch()|n
--> trigger touched on table buyers|table buyers|a
--> type buyers|table buyers|i
--> type buyers[]|type buyers|i
--> type mood|schema public|n
--> type mood[]|type mood|i
--> type named|view named|i
--> type named[]|type named|i
--> type orders|table orders|i
--> type orders[]|type orders|i
--> type pair|schema public|n
--> type pair[]|type pair|i
--> type price|schema public|n
--> type price[]|type price|i
--> view named|schema public|n
select * from pg_identify_object('pg_class'::regclass, 'buyers'::regclass, 2);
--> table column|public|buyers|public.buyers.name
select * from pg_identify_object('pg_proc'::regclass, 'add'::regproc, 0);
--> function|public|NULL|public.add(integer,integer)

-- The catalogs follow the transaction.
begin;
alter table buyers rename to customers;
select count(*) from pg_class where relname = 'customers';
--> 1
rollback;
select count(*) from pg_class where relname = 'customers';
--> 0

select * from pg_sequence_parameters('buyers_id_seq'::regclass);
--> 1|1|2147483647|1|f|1|23
select name, default_version from pg_available_extensions() where name = 'plpgsql';
--> plpgsql|1.0
