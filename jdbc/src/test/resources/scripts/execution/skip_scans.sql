-- Conditions on an index's later keys alone.
create table t (id int, region text, n int, m bigint);
insert into t select id, nullif(chr(97 + id % 5), 'c'), id / 10, nullif(id % 7, 3) from generate_series(1, 11000) id;
create index on t (region desc, n);
create index on t (n, m) where id > 10000;
analyze t;
delete from t where region = 'd';
--> changed 2200
select id, region from t where n = 77 order by id;
--> 770|a
--> 771|b
--> 772|NULL
--> 774|e
--> 775|a
--> 776|b
--> 777|NULL
--> 779|e
select count(*), sum(id) from t where n between 5 and 7;
--> 24|1542
select count(*), count(region) from t where n in (1, 500, 99999, null);
--> 16|12
select count(*) from t where n = (select null::int);
--> 0
update t set n = n + 1 where n between 10 and 12;
--> changed 24
select n, count(*) from t where n between 10 and 13 group by 1 order by 1;
--> 11|8
--> 12|8
--> 13|16
set enable_seqscan = off;
select count(*), sum(id) from t where id > 10000 and n > 1050 and m >= 4 and 6 > m;
--> 112|1204336
select count(*), sum(id) from t where id > 10000 and n > 1050 and m is null;
--> 57|612888
