create table walk (id int primary key, herd text, km int, rain float8, cost numeric, day date, at time);
insert into walk values (1, 'a', 5, 0.5, 1.5, '2026-01-01', '06:00'), (2, 'a', 7, 'NaN', 2, '2026-01-02', '07:00'), (3, 'a', 7, 1.5, null, '2026-01-05', '23:30'),
    (4, 'b', null, 'Infinity', 'NaN', null, null), (5, 'b', 2, null, 3.25, '2026-02-01', '00:10'), (6, null, 9, 1, 3, 'infinity', '06:30'), (7, 'a', 12, '-Infinity', 'Infinity', '2026-01-06', '12:00');
select id, row_number() over (order by km, id), rank() over w, dense_rank() over w, percent_rank() over w, cume_dist() over w from walk window w as (order by km) order by id;
--> 1|2|2|2|0.16666666666666666|0.2857142857142857
--> 2|3|3|3|0.3333333333333333|0.5714285714285714
--> 3|4|3|3|0.3333333333333333|0.5714285714285714
--> 4|7|7|6|1|1
--> 5|1|1|1|0|0.14285714285714285
--> 6|5|5|4|0.6666666666666666|0.7142857142857143
--> 7|6|6|5|0.8333333333333334|0.8571428571428571
select id, ntile(3) over (order by id), ntile(10) over (order by id), ntile(null) over (), count(*) over () from walk order by id;
--> 1|1|1|NULL|7
--> 2|1|2|NULL|7
--> 3|1|3|NULL|7
--> 4|2|4|NULL|7
--> 5|2|5|NULL|7
--> 6|3|6|NULL|7
--> 7|3|7|NULL|7
select ntile(0) over () from walk;
--> ERROR 22014
select id, lag(km) over w, lead(km, 2) over w, lag(km, -1, 0) over w, lead(herd, id % 2, 'end') over w from walk window w as (partition by herd order by id) order by id;
--> 1|NULL|7|7|a
--> 2|5|12|7|a
--> 3|7|NULL|12|a
--> 4|NULL|NULL|2|b
--> 5|NULL|NULL|0|end
--> 6|NULL|NULL|0|NULL
--> 7|7|NULL|0|end
select id, first_value(id) over w, last_value(km) over w, nth_value(km, 2) over w, sum(km) over w from walk window w as (partition by herd order by km desc) order by km, id;
--> 5|4|2|2|2
--> 1|7|5|7|31
--> 2|7|7|7|26
--> 3|7|7|7|26
--> 6|6|9|NULL|9
--> 7|7|12|NULL|12
--> 4|4|NULL|NULL|NULL
select nth_value(id, 0) over () from walk;
--> ERROR 22016
select id, sum(km) over (order by id rows between 1 preceding and 1 following), min(km) over (order by id rows between 1 following and 3 following),
    avg(cost) over (order by id rows between 3 preceding and 2 preceding), count(km) over (order by id rows between current row and unbounded following) from walk order by id;
--> 1|12|7|NULL|6
--> 2|19|2|NULL|5
--> 3|14|2|1.50000000000000000000|4
--> 4|9|2|1.7500000000000000|3
--> 5|11|9|2.0000000000000000|3
--> 6|23|12|NaN|2
--> 7|21|NULL|NaN|1
select id, sum(id) over (order by km groups between 1 preceding and current row), sum(id) over (order by km groups between 1 following and 2 following) from walk order by id;
--> 1|6|11
--> 2|6|13
--> 3|6|13
--> 4|11|NULL
--> 5|5|6
--> 6|11|11
--> 7|13|4
select id, sum(id) over (order by km range between 2 preceding and 2 following), sum(id) over (order by km desc nulls last range between 3 preceding and 1 preceding),
    sum(id) over (order by km nulls first range between 9223372036854775807 preceding and 0 following) from walk order by id;
--> 1|6|5|6
--> 2|12|6|11
--> 3|12|6|11
--> 4|4|4|4
--> 5|5|1|5
--> 6|11|7|17
--> 7|7|NULL|24
select id, sum(id) over (order by rain range between 0.5 preceding and 'Infinity' following), sum(id) over (order by cost range between 'Infinity' preceding and 0.5 following) from walk order by id;
--> 1|14|3
--> 2|2|3
--> 3|13|3
--> 4|4|4
--> 5|5|14
--> 6|14|14
--> 7|21|21
select id, sum(id) over (order by day range between '3 days' preceding and '1 month' following), sum(id) over (order by at range between '1 hour' preceding and '1 hour' following) from walk order by id;
--> 1|18|9
--> 2|18|9
--> 3|17|3
--> 4|4|4
--> 5|5|5
--> 6|6|9
--> 7|15|7
select id, sum(id) over (w rows between unbounded preceding and unbounded following exclude current row), sum(id) over (w range between 2 preceding and 2 following exclude group),
    sum(id) over (w groups between current row and 1 following exclude ties), first_value(id) over (w range between current row and unbounded following exclude ties),
    last_value(km) over (w range unbounded preceding exclude group) from walk window w as (order by km) order by id;
--> 1|27|5|6|1|2
--> 2|26|7|8|2|5
--> 3|25|7|9|3|5
--> 4|24|NULL|4|4|12
--> 5|23|NULL|6|5|NULL
--> 6|22|5|13|6|7
--> 7|21|NULL|11|7|9
select sum(id) over (rows -1 preceding) from walk;
--> ERROR 22013
select sum(id) over (rows null preceding) from walk;
--> ERROR 22004
select sum(id) over (order by rain range 'NaN' preceding) from walk;
--> ERROR 22013
select id, string_agg(herd, '') filter (where km > 5) over (order by id rows 2 preceding), sum(100 / (km - 7)) filter (where km <> 7) over (order by id) from walk order by id;
--> 1|NULL|-50
--> 2|a|-50
--> 3|aa|-50
--> 4|aa|-50
--> 5|a|-70
--> 6|NULL|-20
--> 7|a|0
select herd, sum(km), rank() over (order by sum(km) desc), sum(sum(km)) over () from walk group by herd order by herd;
--> a|31|1|42
--> b|2|3|42
--> NULL|9|2|42
select distinct herd, count(*) over (partition by herd) from walk order by 1;
--> a|4
--> b|2
--> NULL|1
select id from walk order by row_number() over (order by id desc) limit 2;
--> 7
--> 6
select * from (select id, herd, row_number() over (partition by herd order by id) as n from walk) s where id > 2 and herd = 'a' and n < 4 order by id;
--> 3|a|3
select id, (select sum(n) over (order by n rows w.id preceding) from generate_series(1, 4) n order by n desc limit 1) from walk w order by id;
--> 1|7
--> 2|9
--> 3|10
--> 4|10
--> 5|10
--> 6|10
--> 7|10
select count(*) over () from walk where false;
set work_mem = '64kB';
select sum(back), sum(ahead), max(total), sum(sliding) from (
    select lag(n, 4000) over w as back, length(lead(md5(n::text), n % 7 * 6) over w) as ahead, sum(n) over (partition by n % 2) as total,
        sum(n) over (w rows between 50 preceding and 10 following) as sliding
    from generate_series(1, 6000) n window w as (order by n)) s;
--> 2001000|191488|9003000|1090553605
select t, count(*) over (order by t range between '1 hour' preceding and '0' following) from unnest('{10:00+01, 09:00+00, 10:00+00, 23:30-02}'::timetz[]) t order by t;
--> 10:00:00+01|1
--> 09:00:00+00|2
--> 10:00:00+00|2
--> 23:30:00-02|1
