create table crates (id int, label text, bay int, code char(6), weight numeric, body text);
insert into crates select n, case when n % 11 > 0 then md5(n::text) end, nullif(n % 50, 7), 'c' || n % 90, n % 300 * 0.5, 'b' || n from generate_series(1, 12000) n;
update crates set body = (select string_agg(md5(id::text || k), '') from generate_series(1, 400) k) where id % 1999 = 0;
--> changed 6
alter table crates add column late int default 3;
insert into crates select n, 'new', n % 50, 'c5', 1, 'b', n % 4 from generate_series(12001, 13000) n;
create table bays (id int primary key, name text);
insert into bays select n, 'bay ' || n from generate_series(0, 49) n;
analyze crates, bays;
select count(*), sum(id), sum(length(body)), count(label) from crates where bay = 49;
--> 260|1696240|14033|238
select count(*), sum(id), max(label) from crates where bay < 20 and code = 'c5' and weight < 100;
--> 440|5227830|new
select count(*), sum(id) from crates where label >= 'f' and late = 3 and id > 100;
--> 955|7398287
select count(*), sum(c.id), min(name) from crates c join bays b on b.id = bay where name in ('bay 7', 'bay 8') and label < '4';
--> 61|355038|bay 8
select id, body from crates order by label desc nulls last, id limit 3 offset 1100;
--> 7504|b7504
--> 3277|b3277
--> 2328|b2328
select id from crates order by label desc, id limit 2;
--> 11
--> 22
with moved as (update crates set bay = 99 where bay = 3 and code = 'c53' returning id) select count(*), sum(id) from moved;
--> 27|159381
select count(*), sum(id) from crates where bay = 99;
--> 27|159381
select count(*) from crates where substr(label, 1, 1) in ('a', 'b', null);
--> 1312
select count(*) from crates where substr(label, 1, 1) not in ('a', 'b');
--> 10598
select count(*) from crates where substr(label, 1, 1) not in ('a', null);
--> 0
select count(*) from crates where bay + 1 in (1, 2::int8);
--> 520
select count(*) from crates where weight * 2 in (1.0, 2.000);
--> 1080
select count(*), sum(id) from crates c where bay in (select id from bays where name = 'bay 8') and id * 2 > (select sum(id) * 40 from bays where id < c.bay + c.late);
--> 238|1673854
select count(*) from crates c join bays b on b.id = 100 / c.bay where name = 'bay 2' and (select c.bay > id from bays where id = 0);
--> 4160
-- The histogram tells where the first rows end; it may be out of date.
select id from crates order by id desc limit 2 offset 300;
--> 12700
--> 12699
select id from crates order by label nulls first, id limit 2 offset 1200;
--> 2670
--> 841
select id, weight from crates order by weight desc, id limit 2 offset 100;
--> 6297|148.5
--> 6597|148.5
delete from crates where id > 12700 or id < 250;
--> changed 549
select id from crates order by id desc limit 2 offset 10;
--> 12690
--> 12689
select id from crates order by id limit 2 offset 10;
--> 260
--> 261
-- An infix at each offset of texts of each length, and one that only seems to be there.
create table texts as select repeat('x', b) || part || repeat('y', a) as body from generate_series(0, 45) b, generate_series(0, 12) a, unnest(array['', 'f', 'fg', 'f-g', 'fég', 'f------g', null]) part;
analyze texts;
select count(*), sum(length(body)) from texts where body like '%f%';
--> 2990|95381
select count(*), sum(length(body)) from texts where body like '%fg%';
--> 598|18239
select count(*), sum(length(body)) from texts where body not like '%gy%';
--> 1380|39560
select count(*), sum(length(body)) from texts where body like '%f+g%';
--> 0|NULL
select count(*), sum(length(body)) from texts where body like '%fég%';
--> 598|18837
select count(*), sum(length(body)) from texts where body not like '%xf------gy%';
--> 3048|92174
select count(*) from texts where body like '%yx%';
--> 0
