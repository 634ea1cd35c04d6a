create table keeper (id int primary key, name text, camp int);
create table elephant (id bigint primary key, keeper int, name varchar(20), tons numeric(3, 1));
create table camp (id smallint, river text);
insert into keeper values (1, 'Ayu', 1), (2, 'Budi', 1), (3, 'Citra', 2), (4, 'Dewi', null);
insert into elephant values (10, 1, 'Bona', 2.5), (11, 1, 'Rong', 4.0), (12, 3, 'Sari', 3.1), (13, null, 'Liar', 5.2), (14, 9, 'Tua', null);
insert into camp values (1, 'Musi'), (2, 'Kampar'), (3, 'Siak'), (null, 'Rokan');
select k.name, e.name from keeper k join elephant e on e.keeper = k.id order by 1, 2;
--> Ayu|Bona
--> Ayu|Rong
--> Citra|Sari
select k.name, e.name from keeper k left join elephant e on e.keeper = k.id and e.tons > 3 order by 1, 2;
--> Ayu|Rong
--> Budi|NULL
--> Citra|Sari
--> Dewi|NULL
select k.name, e.name from keeper k left join elephant e on e.keeper = k.id and k.name = 'Ayu' order by 1, 2;
--> Ayu|Bona
--> Ayu|Rong
--> Budi|NULL
--> Citra|NULL
--> Dewi|NULL
select k.name from keeper k left join elephant e on e.keeper = k.id where e.id is null order by 1;
--> Budi
--> Dewi
select k.name, e.name from keeper k left join elephant e on e.keeper = k.id where e.tons < 4 order by 1, 2;
--> Ayu|Bona
--> Citra|Sari
select k.name, e.name from keeper k right join elephant e on e.keeper = k.id order by 2;
--> Ayu|Bona
--> NULL|Liar
--> Ayu|Rong
--> Citra|Sari
--> NULL|Tua
select k.name, e.name from keeper k full join elephant e on e.keeper = k.id and e.tons < 4 order by 1, 2;
--> Ayu|Bona
--> Budi|NULL
--> Citra|Sari
--> Dewi|NULL
--> NULL|Liar
--> NULL|Rong
--> NULL|Tua
select id, name, river from keeper full join camp using (id) order by 1, 3;
--> 1|Ayu|Musi
--> 2|Budi|Kampar
--> 3|Citra|Siak
--> 4|Dewi|NULL
--> NULL|NULL|Rokan
select k.id, c.id from keeper k full join camp c on false order by 1, 2;
--> 1|NULL
--> 2|NULL
--> 3|NULL
--> 4|NULL
--> NULL|1
--> NULL|2
--> NULL|3
--> NULL|NULL
select k.name, c.river from keeper k left join camp c on false order by 1;
--> Ayu|NULL
--> Budi|NULL
--> Citra|NULL
--> Dewi|NULL
select k.id, c.id from keeper k join camp c on k.id < c.id order by 1, 2;
--> 1|2
--> 1|3
--> 2|3
select c.river, k.name, e.name from camp c left join keeper k on k.camp = c.id left join elephant e on e.keeper = k.id order by 1, 2, 3;
--> Kampar|Citra|Sari
--> Musi|Ayu|Bona
--> Musi|Ayu|Rong
--> Musi|Budi|NULL
--> Rokan|NULL|NULL
--> Siak|NULL|NULL
select c.river, k.name, e.name from camp c left join (keeper k join elephant e on e.keeper = k.id) on k.camp = c.id order by 1, 2, 3;
--> Kampar|Citra|Sari
--> Musi|Ayu|Bona
--> Musi|Ayu|Rong
--> Rokan|NULL|NULL
--> Siak|NULL|NULL
select c.river, k.name, e.name from camp c left join keeper k on k.camp = c.id join elephant e on e.keeper = coalesce(k.id, 9) order by 1, 2, 3;
--> Kampar|Citra|Sari
--> Musi|Ayu|Bona
--> Musi|Ayu|Rong
--> Rokan|NULL|Tua
--> Siak|NULL|Tua
-- A computed column of the nullable side becomes NULL with the rest.
select k.name, s.one, s.known from keeper k left join (select keeper, 1 as one, coalesce(tons, 0) as known from elephant) s on s.keeper = k.id order by 1, 3;
--> Ayu|1|2.5
--> Ayu|1|4.0
--> Budi|NULL|NULL
--> Citra|1|3.1
--> Dewi|NULL|NULL
select k.name, s.name from keeper k left join lateral (select k.name from elephant e where e.keeper = k.id) s on true order by 1;
--> Ayu|Ayu
--> Ayu|Ayu
--> Budi|NULL
--> Citra|Citra
--> Dewi|NULL
select k.name, e.name from keeper k, lateral (select name from elephant where keeper = k.id order by tons desc limit 1) e order by 1;
--> Ayu|Rong
--> Citra|Sari
select k.id, n from keeper k left join generate_series(1, k.camp) n on true order by 1, 2;
--> 1|1
--> 2|1
--> 3|1
--> 3|2
--> 4|NULL
select k.id, d.twice, t.more from keeper k cross join lateral (select k.id * 2 as twice) d cross join lateral (select twice + 1 as more) t order by 1;
--> 1|2|3
--> 2|4|5
--> 3|6|7
--> 4|8|9
select name from keeper k where exists (select from elephant e where e.keeper = k.id) order by 1;
--> Ayu
--> Citra
select name from keeper k where not exists (select from elephant e where e.keeper = k.id and e.tons > k.id + 2) order by 1;
--> Budi
--> Citra
--> Dewi
select name from keeper k where not exists (select from elephant e where k.camp = 1) order by 1;
--> Citra
--> Dewi
select name from keeper where id in (select keeper from elephant) order by 1;
--> Ayu
--> Citra
select name from keeper where (id, camp) in (select keeper, 1 from elephant) order by 1;
--> Ayu
select river from camp c where exists (select from keeper k where k.camp = c.id and exists (select from elephant e where e.keeper = k.id and e.id = c.id + 10)) order by 1;
--> Kampar
--> Musi
select count(*) from keeper a, keeper b, keeper c, keeper d, keeper e, keeper f, keeper g, keeper h, keeper i, keeper j, keeper k, keeper l
    where a.id = b.id and b.id = c.id and c.id = d.id and d.id = e.id and e.id = f.id and f.id = g.id and g.id = h.id and h.id = i.id and i.id = j.id and j.id = k.id and k.camp = l.camp;
--> 5
select count(*) from keeper, camp where 1 = 2;
--> 0
select a.x, b.x from (values (1.0), (2.50)) a (x) join (values (1), (2.5)) b (x) on a.x = b.x order by 1;
--> 1.0|1
--> 2.50|2.5
select k.name from keeper k join (values ('Ayu'::varchar), ('Dewi')) v (name) on v.name = k.name order by 1;
--> Ayu
--> Dewi
