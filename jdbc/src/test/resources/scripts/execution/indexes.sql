create table track (id int primary key, day int, spot varchar(10), depth numeric);
explain (costs off) select spot from track where id = 7;
--> Index Scan using track_pkey on track
-->   Index Cond: (id = 7)
insert into track select n, nullif(n % 100, 0), 's' || n % 7, n * 0.5 from generate_series(1, 20000) n;
create index track_day on track (day desc, spot);
create index track_depth on track (depth);
analyze track;
explain (costs off) select spot from track order by id desc limit 1;
--> Limit
-->   ->  Index Scan Backward using track_pkey on track
explain (costs off) select * from track where id between 5 and 9 and spot <> 'x';
--> Index Scan using track_pkey on track
-->   Index Cond: ((id >= 5) AND (id <= 9))
-->   Filter: ((spot)::text <> 'x'::text)
explain (costs off) select * from track where id > 5;
--> Seq Scan on track
-->   Filter: (id > 5)
explain (costs off) update track set day = 1 where id = 7;
--> Update on track
-->   ->  Index Scan using track_pkey on track
-->         Index Cond: (id = 7)
explain (costs off) select a.spot, b.spot from track a join track b on b.id = a.id + 1 where a.id = 7;
--> Nested Loop
-->   ->  Index Scan using track_pkey on track a
-->         Index Cond: (id = 7)
-->   ->  Index Scan using track_pkey on track b
-->         Index Cond: (id = (a.id + 1))
explain (costs off) select spot, count(*) from track group by spot having count(*) > 1 order by spot desc;
--> Sort
-->   Sort Key: spot DESC
-->   ->  HashAggregate
-->         Group Key: spot
-->         Filter: (count(*) > 1)
-->         ->  Seq Scan on track
select id from track where id = 5::bigint;
--> 5
select id from track where id = 4294967301;
select count(*) from track where id < 4294967301 and id > 19990;
--> 10
select count(*) from track where id > -4294967301 and id <= 3;
--> 3
select id from track where id = null::int;
select id from track where id in (7, 3, null, 7, 30000) order by id desc;
--> 7
--> 3
select id from track where id = 2 or id = 4 order by id;
--> 2
--> 4
select id from track where id = any ('{}'::int[]);
select count(*) from track where day is null and spot = 's2';
--> 29
select count(*) from track where day = 5 and spot > 's4';
--> 57
select count(*) from track where day in (5, 6) and spot <= 's1';
--> 114
select count(*) from track where day > 97;
--> 400
select count(*) from track where day < 3;
--> 400
select id from track where depth = 2;
--> 4
select day, spot from track order by day desc, spot limit 1;
--> NULL|s0
select day, spot from track order by day, spot desc limit 1;
--> 1|s6
select day from track order by day nulls first limit 1;
--> NULL
select min(day), max(day), min(depth), max(id) from track;
--> 1|99|0.5|20000
select max(spot) from track where day = 3;
--> s6
-- One shared plan must not serve both a narrow and a wide range wrongly.
select count(*) from track where id > 19999;
--> 1
select count(*) from track where id > 1;
--> 19999
explain (costs off) select * from (select id, spot, random() from track) s where id = 7;
--> Index Scan using track_pkey on track
-->   Index Cond: (id = 7)
select count(*) from (select a.id from track a join track b on b.id = a.day limit 3) s;
--> 3
create index track_spot on track (spot desc);
insert into track values (20001, 1, 's%x', 1), (20002, 1, 'sé', 1), (20003, 1, 'sê', 1), (20004, 1, 's1é', 1);
explain (costs off) select * from track order by depth desc, spot limit 3;
--> Limit
-->   ->  Incremental Sort
-->         Sort Key: depth DESC, spot
-->         Presorted Key: depth
-->         ->  Index Scan Backward using track_depth on track
select id from track order by depth, spot desc limit 3;
--> 1
--> 20003
--> 20002
select a.id, b.id from track a join track b on b.id = a.id % 50 order by a.day desc, b.depth, a.id offset 250 limit 2;
--> 5098|48
--> 5198|48
select id from track where id = 7 or depth = 3.5 or (day = 9 and id < 200) order by 1;
--> 7
--> 9
--> 109
select a.id, b.id from track a join track b on b.id = a.day or b.depth = a.id where a.id between 4 and 5 order by 1, 2;
--> 4|4
--> 4|8
--> 5|5
--> 5|10
select count(*) from track a, track b where (a.id = b.id and a.day = 1) or (a.id = b.id and b.day = 2);
--> 404
select a.id, s.n from track a left join (select day, count(*) as n from track group by day) s on s.day = a.day where a.day = 3 and a.id < 100;
--> 3|200
select count(*) from track a where id <= 40 and (day = 1 or exists (select from track b where b.id % 5000 = a.id * 100 and b.day is null));
--> 40
set enable_seqscan = off;
select id from track where spot like 's\%%';
--> 20001
select id from track where spot like 'sé%';
--> 20002
select id from track where spot like 's1_';
--> 20004
select id from track where spot like '%é' order by 1;
--> 20002
--> 20004
