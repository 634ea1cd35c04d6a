-- ANALYZE reads whole pages, on which the rows of one value may lie together.
set default_statistics_target = 10;
create table lines as select n / 4 together, n % 5000 apart, n / 2000 few, n id, repeat('x', 100) filler from generate_series(0, 19999) n;
analyze lines;
select attname, case when n_distinct < 0 then -n_distinct * 20000 else n_distinct end / actual between 0.6 and 1.6
    from pg_stats join (values ('together', 5000), ('apart', 5000), ('few', 10), ('id', 20000)) v (name, actual) on name = attname
    where tablename = 'lines' order by 1;
--> apart|t
--> few|t
--> id|t
--> together|t
