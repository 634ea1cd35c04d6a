set work_mem = '64kB';
create table step (id int, trail int, mark text);
insert into step select n, nullif(n * 7919 % 9001, 5), md5(n::text) from generate_series(1, 30000) n;
analyze step;
select md5(string_agg(id::text, ',')) from (select id from step order by mark desc) s;
--> fd6e6984bef623329e416a8e8bb88809
select id from step order by trail nulls first, mark offset 20000 limit 2;
--> 15193
--> 24194
select count(*), sum(n), max(n), sum(total) from (select trail, count(*) as n, sum(id) filter (where id % 2 = 0) as total from step group by trail) s;
--> 9001|30000|4|225015000
select count(*), count(trail) from (select distinct trail, left(mark, 1) from step) s;
--> 27808|27804
select count(distinct left(mark, 4)), md5(string_agg(mark, '' order by trail, id)) from step;
--> 24068|ac237763f4b890d99163683d46b2af57
select count(*), sum(a.id::bigint * b.id) from step a join step b on a.trail = b.trail;
--> 101972|23142757744814
select count(*), count(a.id), count(b.id), max(a.mark || b.mark) from step a full join step b on a.trail = b.id and b.mark < 'c';
--> 53253|30000|45701|fffcc1a3964b4ad665fa2f07d7bfd086936a40b7e8eea0dc537e5f2edee1387a
select count(*), count(b.mark) from step a left join step b on b.id = a.trail * 5;
--> 30000|19993
select count(*) from step a where exists (select from step b where b.trail = a.id and b.mark > a.mark);
--> 6901
select count(*) from step a where not exists (select from step b where b.trail = a.id and b.mark > a.mark);
--> 23099
-- All keys are alike, so dividing by key cannot make the build side fit.
select count(*), sum(n) from generate_series(1, 30) n where exists (select from step where id / 50000 = n / 25 and length(mark) + id = 1000 * n + 9032);
--> 21|231
select count(*), sum(n) from generate_series(1, 30) n where not exists (select from step where id / 50000 = n / 25 and length(mark) + id = 1000 * n + 9032);
--> 9|234
select count(*), count(a.mark), count(b.mark) from (select * from step where id <= 2500) a
    full join (select * from step where id <= 2500) b on a.id / 9000 = b.id / 9000 and a.id = b.id * 2 + a.trail % 2;
--> 3829|2500|2574
select count(*) from (select trail from step except all select id from step) s;
--> 21001
select count(*) from step where id % 500 = 5 and id not in (select trail from step where trail is not null);
--> 43
with kept as materialized (select * from step) select count(*), max(b.mark) from kept a join kept b using (id);
--> 30000|fffcc1a3964b4ad665fa2f07d7bfd086
with recursive wide (n, depth) as (select id, 0 from step union all select n, depth + 1 from wide where depth < 2) select count(*), sum(n) from wide;
--> 90000|1350045000
with changed as (update step set mark = upper(mark) returning mark) select count(*), min(mark) from changed;
--> 30000|00003E3B9E5336685200AE85D21B4F5E
