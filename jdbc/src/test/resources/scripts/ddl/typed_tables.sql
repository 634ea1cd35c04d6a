create type animal as (id int, name text);
create table elephant of animal (id with options primary key, name default 'unknown');
create table calf (mother int) inherits (elephant);
create function label(animal) returns text language sql return $1.id || ' ' || $1.name;
insert into calf (id) values (1);
select label(calf), calf::elephant from calf;
--> ERROR 42883
create table wrong of elephant;
--> ERROR 42809
create table wrong of animal (age not null);
--> ERROR 42703
alter table elephant add age int;
--> ERROR 42809
alter table elephant alter name type varchar;
--> ERROR 42809
drop function label;
alter type animal add attribute age int;
--> ERROR 2BP01
alter type animal add attribute age int cascade;
alter type animal rename attribute age to years cascade;
alter type animal alter attribute years type numeric cascade;
select *, pg_typeof(years) from calf;
--> 1|unknown|NULL|NULL|numeric
create table loose (id int, name text, years int);
alter table loose of animal;
--> ERROR 42804
alter table loose alter years type numeric;
alter table loose of animal;
select reloftype::regtype from pg_class where relname = 'loose';
--> animal
alter table loose not of;
drop type animal;
--> ERROR 2BP01
drop type animal cascade;
--> NOTICE 00000 drop cascades to 2 other objects
-- What a view lets through.
create view first as select distinct id from loose;
create view second as select id from first;
create view third as select id, upper(name) from loose;
select pg_relation_is_updatable('second', false), pg_relation_is_updatable('third', false), pg_column_is_updatable('third', 2::int2, false);
--> 0|28|f
create index computed on loose ((id + 1), name);
alter index computed alter column 1 set statistics 7;
alter index computed alter column 3 set statistics 7;
--> ERROR 42703
alter table loose alter id set (n_distinct = -0.5), alter name set compression pglz, set tablespace pg_default;
select attname, attstattarget, attoptions, attcompression from pg_attribute where attrelid in ('computed'::regclass, 'loose'::regclass) and attnum > 0 order by attrelid, attnum;
--> id|NULL|{n_distinct=-0.5}|
--> name|NULL|NULL|p
--> years|NULL|NULL|
--> expr|7|NULL|
--> name|NULL|NULL|p
