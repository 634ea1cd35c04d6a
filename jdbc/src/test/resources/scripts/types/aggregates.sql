create table samples (s int2, i int4, b int8, n numeric, r float4, d float8, t text, v interval, flag bool, day date);
--! columns
select count(*), count(i), sum(s), sum(b), sum(r), avg(i), avg(r), min(t), max(day), bool_and(flag), string_agg(t, ','), array_agg(i) from samples;
--> count int8|count int8|sum int8|sum numeric|sum float4|avg numeric|avg float8|min text|max date|bool_and bool|string_agg text|array_agg _int4
--> 0|0|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
insert into samples values (1, 2147483647, 9223372036854775807, 1.5, 0.1, 0.1, 'b', '1 day', true, '2024-01-01'), (2, 2147483647, 9223372036854775807, 9223372036854775807, 0.2, 0.2, 'é', '1 mon', false, '-infinity'), (-4, -1, 5, 0.125, 0.3, 'nan', 'B', '1 hour', true, '1999-01-01');
insert into samples default values;
select count(*), count(s), sum(s), sum(i), sum(b), sum(n), sum(r), sum(d), sum(v) from samples;
--> 4|3|-1|4294967293|18446744073709551619|9223372036854775808.625|0.6|NaN|1 mon 1 day 01:00:00
select avg(s), avg(i), avg(b), avg(n), avg(r), avg(v) from samples;
--> -0.33333333333333333333|1431655764.33333333|6148914691236517206|3074457345618258602.875|0.2000000054637591|10 days 08:20:00
select min(s), max(i), min(n), max(d), min(t), max(t), max(v), min(day)::text, bool_and(flag), bool_or(flag), bit_and(s), bit_or(s), bit_xor(s) from samples;
--> -4|2147483647|0.125|NaN|B|é|1 mon|-infinity|f|t|0|-1|-1
select string_agg(t, s::text order by s), array_agg(s order by s)::text, array_agg(array[s, i] order by s)::text, max(array[s])::text from samples;
--> B1b2é|{-4,1,2,NULL}|{{-4,-1},{1,2147483647},{2,2147483647},{NULL,NULL}}|{NULL}
select array_agg(case when s > 0 then array[s] end) from samples;
--> ERROR 22004
create table many as select n, nullif(n % 7, 0) as sparse, n * 0.25 as part from generate_series(1, 5000) n;
select sum(n), min(n), max(n), count(sparse), sum(sparse), min(sparse), sum(part), avg(part) from many;
--> 12502500|1|5000|4286|14997|1|3125625.00|625.1250000000000000
select count(distinct x) from (values (1.0), (1.000000000000000000000000), (10), (0.1)) v (x);
--> 3
select count(distinct x) from (values (interval '1 day'), ('24 hours'), ('1 mon -29 days')) v (x);
--> 1
