create table sale (park text, food text, kilos int);
select park, count(*) from sale group by rollup (park);
--> NULL|0
insert into sale values ('north', 'hay', 10), ('north', 'cane', 20), ('south', 'hay', 5), (null, 'hay', 1);
select park, food, sum(kilos), grouping(park, food) from sale group by rollup (park, food) order by 4, 1, 2;
--> north|cane|20|0
--> north|hay|10|0
--> south|hay|5|0
--> NULL|hay|1|0
--> north|NULL|30|1
--> south|NULL|5|1
--> NULL|NULL|1|1
--> NULL|NULL|36|3
select park, food, count(distinct kilos % 2), max(park) from sale group by cube (park, food) having grouping(park) = 1 or food is null order by grouping(food), grouping(park), 1, 2;
--> NULL|cane|1|north
--> NULL|hay|2|south
--> north|NULL|1|north
--> south|NULL|1|south
--> NULL|NULL|1|NULL
--> NULL|NULL|2|south
select upper(park), count(*) from sale group by grouping sets ((upper(park)), (), ()) order by 1, 2;
--> NORTH|2
--> SOUTH|1
--> NULL|1
--> NULL|4
--> NULL|4
select park, (select grouping(park)) from sale group by park order by 1;
--> north|0
--> south|0
--> NULL|0
select * from (select park, sum(kilos) as total from sale group by rollup (park)) s where park is null order by 2;
--> NULL|1
--> NULL|36
select n, (select max(total) from (select sum(kilos * n) as total from sale group by rollup (food)) s) from generate_series(1, 2) n;
--> 1|36
--> 2|72
select park, sum(sum(kilos)) over (order by grouping(park), park) from sale group by rollup (park) order by 2;
--> north|30
--> south|35
--> NULL|36
--> NULL|72
