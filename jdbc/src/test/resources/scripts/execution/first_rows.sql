-- Queries that can stop early when an index has their order. Some would divide by zero at the last row.
create table t (id int primary key, grp int, v int);
insert into t select n, n / 4, 3000 - n from generate_series(1, 3000) n;
create index on t (grp);
analyze t;
select id, sum(1000 / v) over (order by id), lead(id, 40) over (order by id) from t order by id limit 3;
--> 1|0|41
--> 2|0|42
--> 3|0|43
select id, lag(6000 / v) over (order by id desc) from t where id < 100 order by id desc limit 2 offset 70;
--> 29|2
--> 28|2
select grp, rank() over w, count(*) over w, sum(6000 / v) over w from t window w as (order by grp) limit 3 offset 125;
--> 31|124|127|254
--> 31|124|127|254
--> 32|128|131|262
select id, max(6000 / v) over (order by id rows between 50 following and 200 following) from t order by id limit 2;
--> 1|2
--> 2|2
select id, count(*) over (order by id range between 1 preceding and 70 following), ntile(7) over (order by id) from t order by id limit 2;
--> 1|71|1
--> 2|72|1
select * from (select id, row_number() over (order by id) n from t) s where n between 41 and 42;
--> 41|41
--> 42|42
select * from (select id, row_number() over (order by id desc) n, count(*) over (order by id desc rows between current row and unbounded following) from t) s where n < 3;
--> 3000|1|3000
--> 2999|2|2999
select * from (select id, row_number() over (order by id) n from t) s where n <= -1;
select * from (select id, row_number() over (order by id) n, rank() over (order by v) from t) s where 2 = n;
--> 2|2|2999
select * from (select id, row_number() over (order by id) n from t order by v) s where n = 2;
--> 2|2
select distinct grp from t where 1 / v >= 0 order by grp limit 3;
--> 0
--> 1
--> 2
select distinct grp, v % 2, grp + 1 from t where 1 / v >= 0 order by 1, 2 desc limit 3 offset 1;
--> 0|0|1
--> 1|1|2
--> 1|0|2
select distinct grp + 1, grp + 1 from t order by 1 desc limit 2;
--> 751|751
--> 750|750
select distinct on (grp) grp, id from t where 1 / v >= 0 order by grp, v limit 3;
--> 0|3
--> 1|7
--> 2|11
select * from (select id, 6000 / v from t union all select grp, -1 from t) s order by id, 2 limit 6 offset 2;
--> 0|-1
--> 1|-1
--> 1|-1
--> 1|-1
--> 1|-1
--> 1|2
select id from t union all (select v from t order by id limit 5) union all select null order by 1 desc limit 5;
--> NULL
--> 3000
--> 2999
--> 2999
--> 2998
select s.id, t.v from (select id from t union all select grp from t where id % 4 = 0) s join t on t.id = s.id * 2 order by s.id limit 4;
--> 1|2998
--> 1|2998
--> 2|2996
--> 2|2996
select * from (select id, (select 6000 / t.v) from t) s order by id limit 2;
--> 1|2
--> 2|2
select * from (select grp, sum(v) from t group by 1) s order by grp desc limit 2;
--> 750|0
--> 749|10
select * from (select * from t order by id desc) s order by grp, v limit 5;
--> 3|0|2997
--> 2|0|2998
--> 1|0|2999
--> 7|1|2993
--> 6|1|2994
select t.id, t.v, count(*) from t join t u on u.grp = t.id group by t.id, t.v order by t.id desc limit 2;
--> 750|2250|1
--> 749|2251|4
select t.id, s.id, one from t left join (select *, 1 one from t) s on s.grp = t.v order by t.id desc, s.id limit 3;
--> 3000|1|1
--> 3000|2|1
--> 3000|3|1
create table pairs (a int unique, b int);
insert into pairs values (null, 2), (null, 1), (1, 0);
set enable_sort = off;
select * from pairs order by a, b;
--> 1|0
--> NULL|1
--> NULL|2
select * from pairs where a is null order by a, b;
--> NULL|1
--> NULL|2
