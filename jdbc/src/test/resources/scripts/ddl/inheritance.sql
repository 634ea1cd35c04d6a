create table animal (gone int, id int not null, name text default 'none' check (name <> ''));
alter table animal drop gone;
create table heavy (tons numeric, id int);
create table elephant (tusks int, name text default 'jumbo') inherits (heavy, animal);
--> NOTICE 00000 merging multiple inherited definitions of column "id"
--> NOTICE 00000 moving and merging column "name" with inherited definition
create table calf () inherits (elephant);
create table broken (id text) inherits (animal);
--> NOTICE 00000 merging column "id" with inherited definition
--> ERROR 42804
create table broken () inherits (animal, animal);
--> ERROR 42P07
create table named (name text default 'other');
create table broken () inherits (animal, named);
--> NOTICE 00000 merging multiple inherited definitions of column "name"
--> ERROR 42611
insert into animal values (1, 'ant');
insert into elephant (id, tons, tusks) values (2, 5, 2);
insert into calf values (0.5, 3, 'little', 0);
insert into calf (id, name) values (4, '');
--> ERROR 23514
insert into calf (name) values ('no id');
--> ERROR 23502
select tableoid::regclass, * from animal order by id;
--> animal|1|ant
--> elephant|2|jumbo
--> calf|3|little
select * from only animal;
--> 1|ant
select a from animal a where id > 1 order by id;
--> (2,jumbo)
--> (3,little)
select h.tons, a.name from heavy h join animal a using (id) order by 1;
--> 0.5|little
--> 5|jumbo
select id from animal where id = 3 for update;
--> 3
create view own as select * from only animal;
create view big as select id, name from animal where id > 1;
select (select count(*) from own), (select count(*) from big);
--> 1|2

-- Writes reach the children, each with its own rules.
alter table calf add check (id < 100);
create function tell() returns trigger language plpgsql as $$
begin raise notice '% on %', tg_level, tg_table_name; return new; end $$;
create trigger whole after update on calf execute function tell();
create trigger each after update on calf for each row execute function tell();
update animal set name = upper(name) returning tableoid::regclass, id, old.name, name;
--> NOTICE 00000 ROW on calf
--> animal|1|ant|ANT
--> elephant|2|jumbo|JUMBO
--> calf|3|little|LITTLE
drop function tell cascade;
--> NOTICE 00000 drop cascades to 2 other objects
update animal set id = id + 100;
--> ERROR 23514
update only animal set id = id + 100;
--> changed 1
update big set name = 'big' where id < 3;
--> changed 1
with doomed as (select 3 as id) delete from animal a using doomed d where a.id = d.id returning a.*;
--> 3|LITTLE
with gone as (delete from heavy where tons > 100 returning id) select count(*) from gone;
--> 0
select * from animal order by id;
--> 2|big
--> 101|ANT
drop view own, big;

-- So do changes of the definition.
insert into calf values (0.5, 3, 'little', 0);
alter table only animal add legs int;
--> ERROR 42P16
alter table animal add legs int not null default 4 check (legs % 2 = 0);
alter table animal add tusks int;
--> NOTICE 00000 merging definition of column "tusks" for child "elephant"
update calf set legs = 3;
--> ERROR 23514
alter table calf drop legs;
--> ERROR 42P16
alter table calf drop constraint animal_legs_check;
--> ERROR 42P16
alter table calf alter legs drop not null;
--> ERROR 42P16
alter table calf rename legs to feet;
--> ERROR 42P16
alter table only animal rename legs to feet;
--> ERROR 42P16
alter table animal rename legs to feet;
alter table animal rename id to code;
--> ERROR 42P16
alter table animal alter feet type bigint, alter feet set default 6;
alter table animal rename constraint animal_legs_check to even;
alter table animal drop constraint even;
update calf set feet = 3;
--> changed 1
alter table animal add check (feet > 3);
--> ERROR 23514
alter table animal add check (feet > 3) no inherit;
select * from calf;
--> 0.5|3|little|0|3
alter table animal drop tusks, drop feet;
select * from calf;
--> 0.5|3|little|0

alter table calf no inherit animal;
--> ERROR 42P01
alter table calf no inherit elephant;
select count(*) from animal;
--> 2
alter table calf drop constraint animal_name_check;
alter table calf inherit animal;
--> ERROR 42804
alter table calf add constraint animal_name_check check (name <> '');
alter table calf inherit animal;
alter table animal inherit calf;
--> ERROR 42P07
alter table named inherit animal;
--> ERROR 42804
truncate only animal;
select id from animal order by id;
--> 2
--> 3
truncate animal;
select count(*) from heavy;
--> 0
drop table animal;
--> ERROR 2BP01
drop table animal cascade;
--> NOTICE 00000 drop cascades to 2 other objects
