create table sighting (id int, day date, park text, herd int check (herd > 0), twice int generated always as (herd * 2) stored, primary key (id, day, park)) partition by range (day);
create table sighting_old partition of sighting for values from (minvalue) to ('2026-01-01');
create table sighting_new partition of sighting for values from ('2026-01-01') to ('2027-01-01') partition by list (park);
create table sighting_north partition of sighting_new for values in ('north', 'hill');
create table sighting_rest (gone int, twice int generated always as (herd * 2) stored, herd int constraint sighting_herd_check check (herd > 0), park text not null, day date not null, id int not null);
alter table sighting_rest drop column gone;
alter table sighting_new attach partition sighting_rest default;
insert into sighting values (1, '2025-05-05', 'north', 3), (2, '2026-01-01', 'north', 4), (3, '2026-06-06', 'south', 5) returning tableoid::regclass, *;
--> sighting_old|1|2025-05-05|north|3|6
--> sighting_north|2|2026-01-01|north|4|8
--> sighting_rest|3|2026-06-06|south|5|10
insert into sighting values (4, '2027-01-01', 'north', 1);
--> ERROR 23514
insert into sighting values (4, '2026-02-02', 'east', 0);
--> ERROR 23514
insert into sighting_north values (4, '2025-01-01', 'north', 1);
--> ERROR 23514
insert into sighting_new values (4, '2025-01-01', 'north', 1);
--> ERROR 23514
insert into sighting_rest (id, day, park, herd) values (4, '2026-03-03', 'hill', 1);
--> ERROR 23514
--! copy
copy sighting (id, day, park, herd) from stdin with (format csv);
--< 5,2020-01-01,hill,6
--< 6,2026-12-31,west,7
--> copied 2
select tableoid::regclass, * from sighting order by id;
--> sighting_old|1|2025-05-05|north|3|6
--> sighting_north|2|2026-01-01|north|4|8
--> sighting_rest|3|2026-06-06|south|5|10
--> sighting_old|5|2020-01-01|hill|6|12
--> sighting_rest|6|2026-12-31|west|7|14
select count(*) from only sighting;
--> 0
select id from sighting where day >= '2026-01-01' and park in ('hill', 'west') order by id;
--> 6
select id from sighting where day < '2026-01-01' order by id desc limit 1;
--> 5
select id from sighting where day = '2030-01-01';
select min(id), max(id) from sighting;
--> 1|6
select v.n, s.park from (values (1), (3), (9)) v (n) left join sighting s on s.id = v.n order by 1;
--> 1|north
--> 3|south
--> 9|NULL
select d, (select count(*) from sighting where day = d) from unnest('{2026-01-01, 2020-01-01, 2040-01-01}'::date[]) d;
--> 2026-01-01|1
--> 2020-01-01|1
--> 2040-01-01|0
update sighting set herd = herd + 1 where park <> 'north' returning id, twice;
--> 5|14
--> 3|12
--> 6|16
update sighting set day = day + 365, park = 'east' where id = 1 returning old.tableoid::regclass, new.tableoid::regclass, *;
--> sighting_old|sighting_rest|1|2026-05-05|east|3|6
update sighting set day = '2040-01-01' where id = 1;
--> ERROR 23514
update sighting_north set park = 'south';
--> ERROR 23514
update sighting_new set day = '2001-01-01';
--> ERROR 23514
insert into sighting values (3, '2026-06-06', 'south', 10), (7, '2026-06-06', 'hill', 1) on conflict (id, day, park) do update set herd = sighting.herd + excluded.herd returning id, herd, twice;
--> 3|16|32
--> 7|1|2
insert into sighting values (3, '2026-06-06', 'south', 10) on conflict (id, day, park) do update set park = 'hill';
--> ERROR 0A000
insert into sighting values (3, '2026-06-06', 'south', 10) on conflict do nothing;
merge into sighting s using (values (2), (5), (8)) v (id) on s.id = v.id
    when matched and v.id = 2 then update set park = 'lake' when matched then delete when not matched then insert values (v.id, '2000-01-01', 'lake', 1);
delete from sighting where id = 7 returning park;
--> hill
select tableoid::regclass, * from sighting order by id;
--> sighting_rest|1|2026-05-05|east|3|6
--> sighting_rest|2|2026-01-01|lake|4|8
--> sighting_rest|3|2026-06-06|south|16|32
--> sighting_rest|6|2026-12-31|west|8|16
--> sighting_old|8|2000-01-01|lake|1|2
begin;
update sighting set herd = 100 where id = 3;
--> changed 1
--! session b
select id from sighting order by id for update skip locked;
--> 1
--> 2
--> 6
--> 8
--! blocks
update sighting set herd = herd + 1 where id = 3 returning herd, twice;
--! session a
commit;
--! await b
--> 101|202
--! session a
create table sighting_lake partition of sighting_new for values in ('lake');
--> ERROR 23514
create table sighting_overlap partition of sighting for values from ('2025-12-31') to ('2026-01-01');
--> ERROR 42P17
create table pair (a int, b int) partition by range (a, (b * 2));
create table pair_low partition of pair for values from (0, minvalue) to (5, 10);
create table pair_high partition of pair for values from (5, 10) to (9, maxvalue);
create table pair_other partition of pair default;
insert into pair values (0, -9), (5, 4), (5, 5), (9, 99), (10, 0), (5, null), (null, 1) returning tableoid::regclass;
--> pair_low
--> pair_low
--> pair_high
--> pair_high
--> pair_other
--> pair_other
--> pair_other
select b from pair where a = 5 order by b;
--> 4
--> 5
--> NULL
select a from pair where a > 5 order by a;
--> 9
--> 10
select b from pair where a = 5 and b * 2 >= 10;
--> 5
select b from pair where a is null;
--> 1
-- Reading the partition that has b = 99 would divide by zero.
select b from pair where 1 / (b - 99) = 0 and a = 5 and b * 2 = 8;
--> 4
create table spread (id int) partition by hash (id);
create table spread_0 partition of spread for values with (modulus 2, remainder 0);
create table spread_1 partition of spread for values with (modulus 4, remainder 1);
create table spread_3 partition of spread for values with (modulus 4, remainder 3);
create table spread_bad partition of spread for values with (modulus 8, remainder 5);
--> ERROR 42P17
insert into spread select nullif(n, 7) from generate_series(1, 200) n;
select count(*), count(distinct tableoid) from spread;
--> 200|3
select count(*) from spread where id in (3, 7, 150) or id is null;
--> 3
select count(*) from generate_series(1, 200) n where (select count(*) from spread where id = n) = 1;
--> 199
create function announce() returns trigger language plpgsql as $$ begin raise notice '% % % on %', tg_when, tg_level, tg_op, tg_table_name; return coalesce(new, old); end $$;
create trigger early before insert or update or delete on pair for each row execute function announce();
create trigger late after insert or update or delete on pair for each row execute function announce();
create trigger whole after update on pair for each statement execute function announce();
update pair set a = 7 where a = 0;
--> NOTICE 00000 BEFORE ROW UPDATE on pair_low
--> NOTICE 00000 BEFORE ROW DELETE on pair_low
--> NOTICE 00000 BEFORE ROW INSERT on pair_high
--> NOTICE 00000 AFTER ROW DELETE on pair_low
--> NOTICE 00000 AFTER ROW INSERT on pair_high
--> NOTICE 00000 AFTER STATEMENT UPDATE on pair
--> changed 1
create table half (id int) partition by list (id);
create table half_one partition of half for values in (1);
create unique index on only half (id);
insert into half values (1) on conflict (id) do nothing;
--> ERROR 42P10
create function stray() returns trigger language plpgsql as $$ begin new.id := 2; return new; end $$;
create trigger own before insert on half_one for each row execute function stray();
insert into half values (1);
--> ERROR 23514
drop trigger own on half_one;
create trigger shared before insert on half for each row execute function stray();
insert into half values (1);
--> ERROR 0A000
select tgrelid::regclass, count(*) from pg_trigger where tgrelid::regclass in ('half', 'half_one') group by tgrelid::regclass order by tgrelid::regclass;
--> half|1
--> half_one|1
