create table tusks(id int primary key, kg int, pair int generated always as (kg * 2) virtual, known int generated always as (coalesce(kg, 0)));
insert into tusks values (1, 2000000000);
select id, kg from tusks;
--> 1|2000000000
select * from tusks;
--> ERROR 22003
delete from tusks where id = 1;
--> changed 1
insert into tusks values (1, 10), (2, 20), (3, null) returning *, old.known, new.known;
--> 1|10|20|10|NULL|10
--> 2|20|40|20|NULL|20
--> 3|NULL|NULL|0|NULL|0
select tusks from tusks order by id;
--> (1,10,20,10)
--> (2,20,40,20)
--> (3,,,0)
select min(pair), max(pair) from tusks;
--> 20|40
select id from tusks where pair = 40;
--> 2
select n, pair, known from generate_series(2, 4) n left join tusks on id = n order by n;
--> 2|40|20
--> 3|NULL|0
--> 4|NULL|NULL
select n, id, known from generate_series(2, 4) n full join tusks on id = n order by n, id;
--> 2|2|20
--> 3|3|0
--> 4|NULL|NULL
--> NULL|1|10
select n, (select known from tusks where id = n) from generate_series(3, 4) n where exists (select from tusks where pair > n) order by n;
--> 3|0
--> 4|NULL
select pair, known, count(*) from tusks group by rollup (pair, known) order by 1, 2, 3;
--> 20|10|1
--> 20|NULL|1
--> 40|20|1
--> 40|NULL|1
--> NULL|0|1
--> NULL|NULL|1
--> NULL|NULL|3
select s.* from tusks t, lateral (select t.pair + 1 offset 0) s order by 1;
--> 21
--> 41
--> NULL
select pair from tusks order by pair desc limit 2 for update;
--> NULL
--> 40
update tusks set kg = pair where pair = 20 returning old.pair, new.pair, pair;
--> 20|40|40
insert into tusks values (1, 7), (4, 8) on conflict (id) do update set kg = excluded.pair + tusks.pair where tusks.known > 0 returning old.known, new.pair;
--> 20|108
--> NULL|16
merge into tusks using (values (1), (2), (5)) s(n) on id = n when matched and pair > 50 then delete when matched then update set kg = pair when not matched then insert values (n, n) returning merge_action(), old.known, new.known, pair;
--> DELETE|54|NULL|108
--> UPDATE|20|40|80
--> INSERT|NULL|5|10
delete from tusks where known = 0 returning known, new.known;
--> 0|NULL
alter table tusks add ratio int generated always as (100 / (kg - 5));
select ratio from tusks where id = 4;
--> 33
select ratio from tusks where id = 5;
--> ERROR 22012
alter table tusks alter ratio set expression as (nullif(kg, 5));
alter table tusks alter ratio set not null;
--> ERROR 23502
delete from tusks where kg = 5;
--> changed 1
alter table tusks alter ratio set not null;
insert into tusks values (6, 5);
--> ERROR 23502
update tusks set kg = 5;
--> ERROR 23502
update tusks set id = id + 10;
--> changed 2
alter table tusks alter ratio set expression as (nullif(kg, 8));
--> ERROR 23502
alter table tusks alter ratio type bigint, alter pair type numeric;
alter table tusks add check (pair < 50);
--> ERROR 23514
alter table tusks add check (pair < 500);
insert into tusks values (7, 250);
--> ERROR 23514
select * from tusks order by id;
--> 12|40|80|40|40
--> 14|8|16|8|8
analyze tusks;
select attname from pg_stats where tablename = 'tusks' order by 1;
--> id
--> kg
create view light as select * from tusks where pair < 100 with check option;
insert into light values (8, 50);
--> ERROR 44000
insert into light values (8, 49) returning pair;
--> 98
create function refuse() returns trigger language plpgsql as $$ begin raise exception 'no'; end $$;
create trigger big after update on tusks for each row when (new.pair > old.pair) execute function refuse();
update tusks set kg = kg - 1;
--> changed 3
update tusks set kg = kg + 1;
--> ERROR P0001
create table herd(a int, b int generated always as (a * 2));
create table calves(c int, b int generated always as (a * 3)) inherits (herd);
--> NOTICE 00000 merging column "b" with inherited definition
insert into calves(a) values (1);
select * from herd;
--> 1|2
select * from calves;
--> 1|3|NULL
create table years(a int, b int generated always as (a * 2), check (b <> 6)) partition by range (a);
create table early partition of years (b generated always as (a * 3)) for values from (0) to (10);
insert into years values (1) returning b;
--> 2
insert into years values (2);
--> ERROR 23514
select * from years;
--> 1|2
select * from early;
--> 1|3
