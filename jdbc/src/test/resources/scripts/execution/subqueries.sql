create table herd (id int primary key, size int, park text);
insert into herd values (1, 10, 'north'), (2, 20, 'north'), (3, null, 'south'), (4, 20, 'south');
select id, (select max(size) from herd o where o.park = h.park and o.id <> h.id) from herd h order by 1;
--> 1|20
--> 2|10
--> 3|20
--> 4|NULL
select (select id from herd);
--> ERROR 21000
select (select id from herd where id > 9), exists (select from herd where id > 9), array(select size from herd order by id), array(select 1 where false);
--> NULL|f|{10,20,NULL,20}|{}
select array(select array[id, size] from herd order by id);
--> {{1,10},{2,20},{3,NULL},{4,20}}
select n, n in (select size from herd), n not in (select size from herd), n not in (select size from herd where size > 0), n in (select size from herd where false)
    from (values (10), (11), (null)) v (n) order by 1;
--> 10|t|f|f|f
--> 11|NULL|NULL|t|f
--> NULL|NULL|NULL|NULL|f
select a, b, (a, b) in (select id, size from herd) from (values (1, 10), (3, 5), (5, 5), (null, 20), (9, null), (1, null)) v (a, b) order by 1, 2;
--> 1|10|t
--> 1|NULL|NULL
--> 3|5|NULL
--> 5|5|f
--> 9|NULL|f
--> NULL|20|NULL
select id, size > all (select size from herd o where o.id < h.id), size >= any (select size from herd o where o.id > h.id) from herd h order by 1;
--> 1|t|NULL
--> 2|t|t
--> 3|NULL|NULL
--> 4|f|f
select id from herd where size = (select max(size) from herd) or id in (select 1) order by 1;
--> 1
--> 2
--> 4
select park, (select count(*) from herd o where o.park = h.park and o.size < max(h.size)) from herd h group by park order by 1;
--> north|1
--> south|0
select (select sum(h.size)) from herd h;
--> 50
select id, (select (select h.id + o.id) from herd o where o.id = 1) from herd h order by 1;
--> 1|2
--> 2|3
--> 3|4
--> 4|5
select count(distinct r) from (select (select random()) as r from herd) s;
--> 1
select count(distinct r) from (select (select random() where h.park is not null) as r from herd h) s;
--> 4
select case (select 2) when 1 then 'one' when 2 then 'two' end, nullif((select 3), 3), 2 between (select 1) and (select 3);
--> two|NULL|t
select case 2 when 1 then false else 20 in (select size from herd) end;
--> t
select * from (select park, count(*) as n, sum(size) as total from herd group by park) s where total > 20 and park <> 'east';
--> north|2|30
select * from (select id from herd order by id limit 2) s where id > 1;
--> 2
select * from (select distinct on (park) park, id from herd order by park, id desc) s where id < 4;
--> north|2
select * from (select count(*) as n from herd) s where false;
with big as (select * from herd where size >= 20) select a.id, b.id from big a join big b on a.id < b.id;
--> 2|4
with once as (select random() as r) select a.r = b.r from once a, once b;
--> t
with a as (select 1 as x), b as (select x + 1 as y from a) select * from b, a;
--> 2|1
select id, (with mine as materialized (select h.id * 2 as n) select (select sum(n) from mine) + (select max(n) from mine)) from herd h order by 1;
--> 1|4
--> 2|8
--> 3|12
--> 4|16
with recursive counter (n) as (select 1 union all select n + 1 from counter where n < 100) select sum(n) from counter;
--> 5050
with recursive endless (n) as (select 1 union all select n + 1 from endless) select n from endless limit 3;
--> 1
--> 2
--> 3
with recursive ring (n) as (select 0 union select (n + 3) % 5 from ring) select * from ring;
--> 0
--> 3
--> 1
--> 4
--> 2
with recursive walk (id, path) as (select 1, 'a' union all select h.id, path || h.id from walk w join herd h on h.id in (w.id + 1, w.id + 2)) select * from walk order by 2;
--> 1|a
--> 2|a2
--> 3|a23
--> 4|a234
--> 4|a24
--> 3|a3
--> 4|a34
select id, (with recursive down (n) as (select h.id union all select n - 1 from down where n > 1) select sum(n) from down) from herd h order by 1;
--> 1|1
--> 2|3
--> 3|6
--> 4|10
select size from herd union select 30 order by 1;
--> 10
--> 20
--> 30
--> NULL
select size from herd union all select 10 union all (select id from herd order by id desc limit 1) order by 1;
--> 4
--> 10
--> 10
--> 20
--> 20
--> NULL
select 1 union select 1 union all select 1;
--> 1
--> 1
select 1 union all select 1 union select 2 order by 1;
--> 1
--> 2
select size from herd intersect select unnest(array[20, 20, null, 7]) order by 1;
--> 20
--> NULL
select size from herd intersect all select unnest(array[20, 20, 20, null]) order by 1;
--> 20
--> 20
--> NULL
select size from herd except select 20 order by 1;
--> 10
--> NULL
select size from herd except all select 20 order by 1;
--> 10
--> 20
--> NULL
select * from (select id, park from herd union all select 9, 'east') u where id > 3 order by 1;
--> 4|south
--> 9|east
select count(*) from (select from herd union select from herd) s;
--> 1
select n, n in (1, 2, 3, 4, 5, 6, 7, 8, 9, 9), n not in (1, 2, 3, 4, 5, 6, 7, 8, 9), n in (1, 2, 3, 4, 5, 6, 7, 8, null), n not in (1, 2, 3, 4, 5, 6, 7, 8, null)
    from unnest(array[1, 10, null]) n;
--> 1|t|f|t|f
--> 10|f|t|NULL|NULL
--> NULL|NULL|NULL|NULL|NULL
select id from herd where id in (1, 12, 13, 14, 15, 16, 17, 18, 19) or size = 10 + 10 order by 1;
--> 1
--> 2
--> 4
select id from herd where id in (3, 12, 13, 14, 15, 16, 17, 18, 19) or size = 5 + 5 order by 1;
--> 1
--> 3
select * from (select id, generate_series(1, 2) as n, (select h.id * 2) as twice from herd h) s where id < 3 and n = 2 and twice = 4;
--> 2|2|4
select * from (select distinct on (park) park, id from herd order by park, id desc) s where park = 'south';
--> south|4
create function halve(n int, out half int) language sql as 'select n / 2';
create function split(n int, out half int, out rest int) strict language sql as 'select n / 2, n % 2';
select halve(9), * from halve(7);
--> 4|3
select * from herd, split(size + id) order by id;
--> 1|10|north|5|1
--> 2|20|north|11|0
--> 3|NULL|south|NULL|NULL
--> 4|20|south|12|0
create sequence call;
select id, (select n + h.id from nextval('call') n) from herd h order by id;
--> 1|2
--> 2|3
--> 3|4
--> 4|5
