create table job (id int, state text, email varchar(40), weight int);
insert into job select n, case when n % 500 = 0 then 'open' when n % 501 = 0 then 'held' else 'done' end, 'Keeper' || n, nullif(n % 1000, 0) from generate_series(1, 5000) n;
create index job_open on job (id) where state = 'open';
create index job_email on job (lower(email));
create index job_half on job ((id / 2));
create index job_heavy on job (weight) where weight > 990;
analyze job;
explain (costs off) select * from job where state = 'open' order by id limit 1;
--> Limit
-->   ->  Index Scan using job_open on job
explain (costs off) select * from job where lower(email) = 'keeper7';
--> Index Scan using job_email on job
-->   Index Cond: (lower((email)::text) = 'keeper7'::text)
select id from job where state = 'open' order by id limit 1;
--> 500
select id from job where state = 'held' order by id limit 1;
--> 501
select id from job where lower(email) = 'keeper7';
--> 7
select id from job where id / 2 = 4 order by 1;
--> 8
--> 9
select id from job where id / 3 = 4 order by 1;
--> 12
--> 13
--> 14
select max(lower(email)) from job;
--> keeper999
set enable_seqscan = off;
select count(*) from job where weight > 995;
--> 20
select count(*) from job where weight > 985;
--> 70
select count(*) from job where weight >= 990;
--> 50
select count(*) from job where weight in (991, 992);
--> 10
select count(*) from job where weight in (990, 992);
--> 10
select count(*) from job where weight <> 995;
--> 4990
explain (analyze, costs off, timing off, summary off, buffers off) select * from generate_series(1, 9) offset 2 limit 1;
--> Limit (actual rows=1.00 loops=1)
-->   ->  Function Scan on generate_series (actual rows=3.00 loops=1)
