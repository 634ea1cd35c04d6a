create table t (g int, n int, f float8);
insert into t values (1, 3, -0.5), (1, null, 'infinity'), (1, -7, -2), (1, 3, null), (1, null, 1e-300), (2, 5, 'nan'), (2, 4, 1), (3, null, 2), (3, null, 1);
select g, array_agg(n order by n), array_agg(distinct n order by n desc), array_agg(f order by f desc nulls last), count(distinct n),
  percentile_disc(0.5) within group (order by n desc), mode() within group (order by n), percentile_cont(0.3) within group (order by f)
from t group by g order by g;
--> 1|{-7,3,3,NULL,NULL}|{NULL,3,-7}|{Infinity,1e-300,-0.5,-2,NULL}|2|3|3|-0.6500000000000001
--> 2|{4,5}|{5,4}|{NaN,1}|2|5|4|NaN
--> 3|{NULL,NULL}|{NULL}|{2,1}|0|NULL|NULL|1.3
set work_mem = '64kB';
select n % 2, percentile_disc(array[0.1, 0.9]) within group (order by nullif(n * 7919 % 10007, 5)), md5(array_agg(distinct nullif(n / 3, 9))::text), sum(n)
from generate_series(1, 20000) n group by 1 order by 1;
--> 0|{1002,9007}|f75495f869f8301d37c302bc64ea78d7|100010000
--> 1|{1001,9007}|f75495f869f8301d37c302bc64ea78d7|100000000
select md5(string_agg(ln(x) || ' ' || exp(x / 97 - 20) || ' ' || power(x, 1.37) || ' ' || log(x), ','))
from (select n * n * 0.0137 x from generate_series(1, 600) n) s;
--> a7a8a99dc682a5f9afb0212dad38b1c0
