create table pairs (a int, b varchar(5), c bigint);
insert into pairs values (1, 'a', 1), (2, 'x', 2), (null, 'a', 3), (3, null, 4), (null, null, 5), (20, 'z', 6), (30, 'q', 7), (null, 'zz', 8);
select c, (a, b) in ((1,'a'), (2,'b'), (3,'c'), (4,'d'), (5,'e'), (6,'f'), (7,'g'), (8,'h'), (9,'i'), (1,'a')) from pairs;
--> 1|t
--> 2|f
--> 3|NULL
--> 4|NULL
--> 5|NULL
--> 6|f
--> 7|f
--> 8|f
select c, (a, b) in ((1,'a'), (2,'b'), (3,'c'), (4,'d'), (5,'e'), (6,'f'), (7,'g'), (8,'h'), (20,null), (null,'q')) from pairs;
--> 1|t
--> 2|f
--> 3|NULL
--> 4|NULL
--> 5|NULL
--> 6|NULL
--> 7|NULL
--> 8|NULL
select c, (a, b) not in ((1,'a'), (2,'b'), (3,'c'), (4,'d'), (5,'e'), (6,'f'), (7,'g'), (8,'h'), (9,'i'), (20,null)) from pairs;
--> 1|f
--> 2|t
--> 3|NULL
--> 4|NULL
--> 5|NULL
--> 6|NULL
--> 7|t
--> 8|NULL
select c from pairs where (a, b) not in ((1,'a'), (2,'b'), (3,'c'), (4,'d'), (5,'e'), (6,'f'), (7,'g'), (8,'h'), (9,'i'), (20,null));
--> 2
--> 7
select c from pairs where (c, a) in ((1,1), (2,2), (3,3), (4,3), (5,5), (6,6), (7,7), (8,8), (9,9), (5000000000,1));
--> 1
--> 2
--> 4
select c from pairs where (c, a) in ((1,9), (2,9), (3,3), (4,9), (5,5), (6,20), (7,7), (8,8), (9,9), (5000000000,1));
--> 6
select c, a = 1 or a = 3 or a = 5 or a = 7 or a = 9 or a = 11 or a = 13 or a = 15 or a = 30 from pairs;
--> 1|t
--> 2|f
--> 3|NULL
--> 4|t
--> 5|NULL
--> 6|f
--> 7|t
--> 8|NULL
create collation blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
create table words (w text collate blind, p char(3), n numeric);
insert into words values ('A', 'a', 1.00), ('b', 'x', 2);
select w, (w, p, n) in (('a','a ',1), ('b','b',2), ('c','c',3), ('d','d',4), ('e','e',5), ('f','f',6), ('g','g',7), ('h','h',8), ('i','i',9)) from words;
--> A|t
--> b|f
create table one as select i a, i % 50 b from generate_series(1, 300) i;
create table two as select i a, nullif(i % 7, 0) b from generate_series(1, 200) i;
create table three as select i % 9 a, i b from generate_series(1, 400) i;
analyze one, two, three;
select sum((select count(*) from two join three on two.b = three.a where two.a = one.a)) from one;
--> 7684
select sum((select count(three.b) * 1000 + count(*) from two left join three on two.b = three.a and three.b < one.b where two.a = one.a)) from one;
--> 468518
select count(*) from one where a < 0 or exists (select from two where two.a = one.a and not exists (select from three where three.a = two.b and three.b < one.b));
--> 50
select sum(s.b) from one, lateral (select three.b from two join three on two.b = three.a and three.b > one.a where two.a = one.b order by 1 limit 1) s;
--> 38898
create function run(query text) returns text language plpgsql as $$ declare r text; begin execute query into r; return r; end $$;
select run('select a' || repeat(' + a', 2000) || ' from one where a = 2');
--> 4002
select run('select count(*) from (select 1' || repeat(' union all select a from one where a < 3', 1500) || ') s');
--> 3001
select run('select count(*) from one where ' || repeat('(', 1500) || 'a = 0' || string_agg(' or a = ' || 2 * i || ')', '')) from generate_series(1, 1500) i;
--> 150
select md5(gcd(3::numeric ^ 9000 * 7::numeric ^ 2000, -(7::numeric ^ 6000) * 3 - 21::numeric ^ 1500)::text), md5(lcm(11::numeric ^ 3000 - 1, 11::numeric ^ 1800 - 1)::text), gcd(2::numeric ^ 9000 + 1, 3::numeric ^ 2000 + 1) < 1e9;
--> f5dc577fc321644285507ec91a788d91|5545570856895d1e8fb884d144b65b21|t
select strpos(repeat('a', 5000) || 'b' || repeat('a', 200), repeat('a', 100) || 'b' || repeat('a', 100)), strpos(repeat('ab', 5000), repeat('ab', 50) || 'bb' || repeat('ab', 50));
--> 4901|0
select md5(repeat('abc', 1000000)), sha256(repeat('a', 2097152)::bytea);
--> 4f31b51448012f3b28b9b6b496fa91c9|\x5256ec18f11624025905d057d6befb03d77b243511ac5f77ed5e0221ce6d84b5
