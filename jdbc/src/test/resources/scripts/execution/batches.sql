-- Scans, hash joins and aggregates over this many rows pass batches; the answers must be those of single rows.
create table facts (id int, dim int, wide bigint, amount numeric, ratio float8, word text, padded char(6), day date, flag bool, bits varbit, doc jsonb);
insert into facts select n, nullif(n % 41, 40), n * 3000000000000000, case when n % 97 = 0 then null else (n % 500) * 0.25 end, n % 8 / 4.0,
    nullif('word ' || n % 7 || repeat('x', n % 3 * 9), 'word 0'), 'p' || n % 3, date '2026-01-01' + n % 50, n % 2 = 0, (n % 4)::bit(3), jsonb_build_object('k', n % 3)
    from generate_series(1, 3000) n;
create table dims (id int, sparse bigint, label text, weight numeric, bits varbit);
insert into dims select nullif(n % 900, 7), n % 900 * 3000000000000000, nullif('word ' || n % 5, 'word 4'), n / 7.0, (n % 2)::bit(3) from generate_series(1, 1000) n;
analyze facts, dims;
set enable_nestloop = off;
set enable_mergejoin = off;
select count(*), count(dim), sum(dim), sum(wide), sum(amount), avg(amount), sum(ratio), min(day), max(dim), min(word), bool_and(flag) from facts;
--> 3000|2927|56968|13504500000000000000000|185223.75|62.3648989898989899|2625|2026-01-01|39|word 0xxxxxxxxx|f
select count(*), sum(amount * (1 - amount) + id), max(upper(word)), sum(dim + 1) from facts where word like '%1x%' and amount > 3.3 and doc ->> 'k' = '1';
--> 137|-513297.9375|WORD 1XXXXXXXXX|2688
select count(*), sum(id), min(day), sum(amount) from facts where id + 0 < 0;
--> 0|NULL|NULL|NULL
select word, padded, count(*), count(amount), sum(amount), max(day), sum(wide), avg(dim) from facts where id % 5 <> 0 group by 1, 2 order by 1, 2 limit 4;
--> word 0xxxxxxxxx|p1    |115|113|7042.25|2026-02-19|517692000000000000000|19.7500000000000000
--> word 0xxxxxxxxxxxxxxxxxx|p2    |114|113|7053.00|2026-02-19|514710000000000000000|19.4684684684684685
--> word 1|p0    |114|112|7148.00|2026-02-19|516879000000000000000|19.3333333333333333
--> word 1xxxxxxxxx|p1    |115|114|7131.25|2026-02-19|513858000000000000000|19.1415929203539823
select bits, doc, count(*) from facts group by 1, 2 order by 1, 2 limit 4;
--> 000|{"k": 0}|250
--> 000|{"k": 1}|250
--> 000|{"k": 2}|250
--> 001|{"k": 0}|250
select round(amount) % 3, left(word, 6), dim is null, count(*) from facts group by 1, 2, 3 order by 1 desc, 2 desc, 3 limit 5;
--> NULL|NULL|f|1
--> NULL|word 6|f|5
--> NULL|word 5|f|4
--> NULL|word 5|t|1
--> NULL|word 4|f|4
-- A filter keeps its aggregate's argument from failing.
select flag, sum(100 / dim) filter (where dim <> 0), count(*) filter (where amount > 9), max(word) filter (where id < 4), corr(id, dim) is null from facts group by 1 order by 1;
--> f|15091|1377|word 3|f
--> t|15097|1372|word 2xxxxxxxxxxxxxxxxxx|f
select sum(100 / dim) filter (where dim <> 0), count(*) filter (where null), length(string_agg(word, ',')), cardinality(array_agg(dim)) from facts;
--> 30188|0|47005|3000
select sum(100 / dim) from facts;
--> ERROR 22012
-- Values of mixed scales and sizes
select sum(case id % 4 when 0 then 1e30 when 1 then 0.001 when 2 then 9000000000000000000 else amount end) from facts;
--> 750000000006750000000000000046642.000
select flag, sum(case when id = 10 then 'NaN' else amount end) from facts group by 1 order by 1;
--> f|92793.75
--> t|NaN
-- Conditions with steps of their own
select count(*) from facts where dim in (1, 2, 3) or id in (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12) or amount = (select max(weight) from dims where id = dim and id = 14);
--> 231
select count(*), sum(n) from (select dim + 1 n, word w from facts offset 0) s where n > 3 and w > 'word 2';
--> 1802|39512
-- Joins by dense, sparse, text and compound keys, with NULLs and repeated keys on both sides
select label, count(*), sum(weight), sum(amount), max(d.bits::text) from facts f join dims d on d.id = f.dim group by 1 order by 1;
--> word 0|1097|78135.71428571428571114254|67694.75|001
--> word 1|1172|78431.71428571428571850000|72611.50|001
--> word 2|1024|68936.85714285714285605746|63036.00|001
--> word 3|1170|78635.71428571428571428582|72469.00|001
--> NULL|1170|78802.85714285714286031418|72067.50|001
select count(*), sum(f.id), sum(weight) from facts f join dims d on sparse = wide;
--> 999|409600|71371.42857142857142860000
select count(*), sum(f.id + d.id) from facts f join dims d on label = word;
--> 85800|163404098
select count(*), sum(f.id + d.id) from facts f join dims d on label = word and d.id = dim + 1 and weight < amount;
--> 76|115650
select count(*), count(d.id), count(label), sum(weight) from facts f left join dims d on d.id = f.dim;
--> 5780|5633|4463|382942.85714285714286030000
select count(*), count(f.id), count(word), sum(weight), sum(amount) from facts f right join dims d on d.id = f.dim;
--> 6556|5633|5366|449207.71428571428571740000|347878.75
select label, count(*), count(f.id), count(d.id) from facts f full join dims d on d.id = f.dim group by 1 order by 1;
--> word 0|1282|1097|1282
--> word 1|1356|1172|1356
--> word 2|1210|1024|1208
--> word 3|1354|1170|1354
--> NULL|1501|1317|1354
select count(*), sum(id) from facts f where exists (select from dims d where d.id = f.dim);
--> 2853|4279573
select count(*), sum(id) from facts f where not exists (select from dims d where label = word);
--> 2571|3858000
select count(*), sum(b.weight) from facts f join dims a on a.id = f.dim left join dims b on b.id = a.id * 30;
--> 6077|338262.8571428571428572
select count(*) from facts f join dims d on d.id = f.dim where d.weight + 0 < 0;
--> 0
select n, (select count(*) + sum(d.id) from facts f join dims d on d.id = f.dim + n where f.id % n = 0) from generate_series(1, 3) n;
--> 1|124460
--> 2|65138
--> 3|45418
-- Groups and joins that outgrow their memory
set work_mem = '64kB';
select count(*), sum(n), sum(total) from (select id % 2500 || repeat('-', 60), count(*) filter (where flag) n, sum(amount) total from facts group by 1) s;
--> 2500|1500|185223.75
select count(*), sum(b.amount), max(b.word) from facts a join facts b on a.id || repeat('-', 60) = b.id + 1 || repeat('-', 60);
--> 2999|185223.75|word 6xxxxxxxxxxxxxxxxxx
reset work_mem;
-- Large values, computed and stored, and a column that old rows lack
select count(*), sum(length(k)) from (select repeat(word, 2000) k from facts where id < 700 group by 1) s;
--> 21|618000
update dims set label = repeat(md5(id::text), 6000) where id in (3, 5);
--> changed 4
alter table dims add extra text default 'none';
select extra, count(*), sum(length(label)) from dims group by 1;
--> none|1000|772776
select length(label), max(extra), count(*) from facts f join dims d on d.id = f.dim group by label order by 1, 3;
--> 6|none|949
--> 6|none|1022
--> 6|none|1024
--> 6|none|1172
--> 192000|none|148
--> 192000|none|148
--> NULL|none|1170
-- LIKE reads text where it is stored, and must not run into the next value.
select count(*) filter (where true), sum(id) from facts where id % 2 = 0 and word like '%x' and dim + 0 > 3 and word not like '%1xx%' and padded like 'p_    ';
--> 749|1125352
select (select count(*) from facts where word like '%x_p%'), (select count(*) from facts where word not like '%'), (select count(*) from facts where word like null);
--> 0|0|0
select count(*) from facts where word like 'word \';
--> ERROR 22025
-- Groups whose keys are all in one join's table, which an outer join above it may lack
create table few as select n id, 'g' || n % 3 label from generate_series(1, 30) n;
analyze few;
select label, few.id % 2, count(*), sum(amount) from facts left join few on few.id = dim group by 1, 2 order by 1, 2;
--> g0|0|366|22517.75
--> g0|1|366|22618.25
--> g1|0|366|22592.25
--> g1|1|367|22442.75
--> g2|0|366|22543.50
--> g2|1|366|22668.75
--> NULL|NULL|803|49840.50
select few.label, count(*) from (facts f join few on few.id = dim) right join dims d on d.id = f.id group by 1 order by 1;
--> g0|246
--> g1|244
--> g2|246
--> NULL|264
-- Sorts, whole and under a limit
select id, word from facts order by word desc nulls last, amount nulls first, id desc offset 700 limit 3;
--> 2455|word 5xxxxxxxxx
--> 2959|word 5xxxxxxxxx
--> 460|word 5xxxxxxxxx
select id, bits from facts order by -dim desc, padded desc, id limit 3;
--> 122|010
--> 245|001
--> 368|000
select md5(string_agg(id || coalesce(word, ''), ',')) from (select id, word from facts where id % 3 <> 0 order by doc desc, lower(word), day desc, id) s;
--> 4eeade932fca942d70c711aabd64f476
select (select count(*) from facts where word like '%1%'), (select count(*) from facts where word like '%1x%'), (select count(*) from facts where word not like '%d 2xxxxxxxxxx%'), (select count(*) from facts where word like '%w1x%'), (select count(*) from facts where padded like '%  %');
--> 429|286|2715|0|3000
