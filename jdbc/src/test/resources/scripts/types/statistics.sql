create table points (i int, n numeric, x float8, y float8, v interval);
select var_pop(i), stddev(x), regr_count(y, x), corr(y, x), percentile_cont(0.5) within group (order by x), mode() within group (order by i) from points;
--> NULL|NULL|0|NULL|NULL|NULL
insert into points values (1, 1.5, 1, 2.5, '1 day');
select var_pop(i), var_samp(i), stddev_pop(x), stddev(x), covar_pop(y, x), covar_samp(y, x), regr_slope(y, x) from points;
--> 0|NULL|0|NULL|0|NULL|NULL
insert into points values (4, 2.25, 2, 4.1, '2 days'), (4, 100, 3, 6.7, '1 mon'), (9, -3, 5, 9.9, '1 hour'), (null, null, null, 1, null);
select var_pop(i), variance(i), stddev_pop(n), stddev(n), var_samp(x), stddev_pop(y) from points;
--> 8.2500000000000000|11.0000000000000000|43.2396573616165465|49.9288556347929929|2.9166666666666665|3.1569605635801032
select regr_count(y, x), regr_avgx(y, x), regr_avgy(y, x), regr_sxx(y, x), regr_syy(y, x), regr_sxy(y, x), covar_samp(y, x), corr(y, x), regr_r2(y, x), regr_slope(y, x), regr_intercept(y, x) from points;
--> 4|2.75|5.800000000000001|8.75|31.4|16.5|5.5|0.9954400127211567|0.9909008189262967|1.8857142857142857|0.6142857142857148
select var_pop(x), var_pop(x::numeric) from (values (1::float8), ('inf')) v (x);
--> NaN|NaN
select percentile_cont(0.4) within group (order by x), percentile_disc(0.5) within group (order by n desc), percentile_cont(0.5) within group (order by v), mode() within group (order by i), percentile_disc(array[0, null, 1]) within group (order by i)::text, percentile_cont(array[0.25, 0.75]) within group (order by y)::text from points;
--> 2.2|2.25|1 day 12:00:00|4|{1,NULL,9}|{2.5,6.7}
select percentile_cont(1.5) within group (order by x) from points;
--> ERROR 22003
