create table meal (id int primary key, food text, kilos int, price numeric);
insert into meal values (1, 'hay', 40, 1.0), (2, 'cane', 15, 1.00), (3, 'hay', 35, 2.5), (4, null, 5, null), (5, null, null, 2.5), (6, 'cane', 15, 3);
select food, count(*), count(kilos), sum(kilos), min(price) from meal group by food order by food;
--> cane|2|2|30|1.00
--> hay|2|2|75|1.0
--> NULL|2|1|5|2.5
select count(*), sum(kilos), max(food), min(id), max(id) from meal;
--> 6|110|hay|1|6
select count(*), sum(kilos), max(food) from meal where id > 9;
--> 0|NULL|NULL
select food, count(*) from meal where id > 9 group by food;
select min(id), max(id) + 1 from meal where id > 2 having min(id) = 3;
--> 3|7
select max(id) from meal where kilos > 100;
--> NULL
select kilos / 10 + 1, count(*) from meal group by kilos / 10 having count(*) < 3 and kilos / 10 > 0 order by 1;
--> 2|2
--> 4|1
--> 5|1
select count(distinct price), count(distinct food), sum(distinct kilos), count(*) filter (where kilos > 10) from meal;
--> 3|2|95|4
select food, string_agg(id::text, '+' order by kilos, id desc), array_agg(distinct kilos order by kilos desc) from meal group by 1 order by 1 nulls first;
--> NULL|4+5|{NULL,5}
--> cane|6+2|{15}
--> hay|3+1|{40,35}
select food, sum(100 / (kilos - 15)) filter (where kilos <> 15) from meal group by 1 order by 1;
--> cane|NULL
--> hay|9
--> NULL|-10
select 1 from meal having true;
--> 1
select id, food from meal group by id order by id desc limit 2;
--> 6|cane
--> 5|NULL
select distinct food from meal order by food desc;
--> NULL
--> hay
--> cane
select distinct kilos > 10, food is null from meal order by 1, 2;
--> f|t
--> t|f
--> NULL|t
select count(*) from (select distinct random(), random() from meal) s;
--> 6
select distinct on (food) food, id from meal order by food, price desc nulls last, id;
--> cane|6
--> hay|3
--> NULL|5
select id from meal order by kilos desc nulls last, price, id offset 1 limit 3;
--> 3
--> 2
--> 6
select id from meal order by food nulls first, id desc limit null offset null;
--> 5
--> 4
--> 6
--> 2
--> 3
--> 1
select kilos from meal order by kilos fetch first 2 rows with ties;
--> 5
--> 15
--> 15
select id from meal order by id limit 0;
select id from meal order by id offset 9;
select id from meal order by id offset 5 limit 9223372036854775807;
--> 6
select id from meal limit -1;
--> ERROR 2201W
select id from meal offset -1;
--> ERROR 2201X
select id from meal order by id limit (select count(*) from meal where food = 'hay');
--> 1
--> 2
select generate_series(1, 3), generate_series(10, 11), 'x';
--> 1|10|x
--> 2|11|x
--> 3|NULL|x
select generate_series(1, generate_series(1, 2)) + 10;
--> 11
--> 11
--> 12
select id, generate_series(1, id) from meal order by id desc offset 5 limit 3;
--> 6|6
--> 5|1
--> 5|2
select id, generate_series(1, kilos / 20) as n from meal order by n desc, id;
--> 1|2
--> 1|1
--> 3|1
select generate_series(1, id) % 2 as odd, count(*) from meal group by 1 order by 1;
--> 0|9
--> 1|12
select food, generate_series(1, count(*)) from meal where food = 'hay' group by food;
--> hay|1
--> hay|2
select * from generate_series(5, 7) with ordinality;
--> 5|1
--> 6|2
--> 7|3
select * from generate_series(1, null::int);
select * from upper('hay') with ordinality;
--> HAY|1
select count(*), sum(n), sum(length(n::text)) from generate_series(1, 1024) n;
--> 1024|524800|2989
select case when id > 0 then id else 1 / (id - id) end from meal order by 1 limit 1;
--> 1
select case when true then 1 else 1 / 0 end, coalesce(2, 1 / 0);
--> 1|2
create sequence ticket;
select id, nextval('ticket') from meal order by id desc offset 1 limit 2;
--> 5|2
--> 4|3
select nextval('ticket');
--> 4
