-- A view's query is stored as text, and must come back with the same meaning.
create schema s;
create table s.a (id int primary key, x int, "Odd name" varchar(5), tags int[]);
create table b (id bigint, y numeric);
insert into s.a values (1, 10, 'one', '{1,2}'), (2, 20, 'two', '{}'), (3, null, null, null);
insert into b values (2, 2.5), (4, 4.5);
create function s.twice(n int) returns int immutable language sql as $$ select n * 2 $$;
set search_path = public, s;
create view plain as select *, twice(x) as doubled, 'lit' as l from a where x > 5 or x is null;
create view joined as select id, a.x, b.y, b from a full join b using (id);
create view nested as select id, (select max(x) from a where a.id < o.id) m, exists (select from b where id = o.id), id in (select id from b) i,
    (id, x) < any (select 2, 30) r, x <> all (select 10) n, array(select generate_series(1, id)) from a o;
create view grouped as select x > 10 as big, count(*), sum(id) filter (where id > 1), string_agg(distinct "Odd name", ',' order by "Odd name" desc),
    percentile_cont(0.5) within group (order by id), rank(2) within group (order by id) from a group by 1 having count(*) > 0;
create view rolled as select x, id, grouping(x, id), count(*) from a group by rollup (x, id);
create view windowed as select id, sum(x) over (w rows between 1 preceding and current row), rank() over w from a window w as (order by id desc);
create view ordered as select distinct on (x) id as x, 1 as one from a order by 1 desc nulls last, 2 offset 1 limit 5;
create view combined as (select id, 'a' as t from a order by 1 limit 1) union all select y, null from b except values (4.5, null) order by 1 desc;
create view listed (n, w) as values (1, 'x'), (2, 'y');
create view counted as with recursive r(n) as (select 1 union all select n + 1 from r where n < 3), u as (select n from r) select * from u, u v(m) where n < m;
create view functional as select * from a, lateral unnest(tags) with ordinality u(t, o), rows from (generate_series(1, 1), unnest(array['p'])) z, lateral (select t + id, t - id) l(plus);
create view stacked as select p.id, q, case p.x when 10 then 'ten' else tags[1]::text end c from plain p left join (select id from b) q on q.id = p.id;
--> ERROR 42P16
reset search_path;
alter table s.a add column later int;
--! columns
select * from plain order by id;
--> id int4|x int4|Odd name varchar|tags _int4|doubled int4|l text
--> 1|10|one|{1,2}|20|lit
--> 2|20|two|{}|40|lit
--> 3|NULL|NULL|NULL|NULL|lit
select * from joined order by id;
--> 1|10|NULL|NULL
--> 2|20|2.5|(2,2.5)
--> 3|NULL|NULL|NULL
--> 4|NULL|4.5|(4,4.5)
select * from nested order by id;
--> 1|NULL|f|f|t|f|{1}
--> 2|10|t|t|t|t|{1,2}
--> 3|20|f|f|f|NULL|{1,2,3}
select * from grouped order by 1;
--> f|1|NULL|one|1|2
--> t|1|2|two|2|1
--> NULL|1|3|NULL|3|1
select * from rolled order by 3, 1, 2;
--> 10|1|0|1
--> 20|2|0|1
--> NULL|3|0|1
--> 10|NULL|1|1
--> 20|NULL|1|1
--> NULL|NULL|1|1
--> NULL|NULL|3|3
select * from windowed order by id;
--> 1|30|3
--> 2|20|2
--> 3|NULL|1
select * from ordered;
--> 2|1
--> 1|1
--! columns
select * from combined;
--> id numeric|t text
--> 2.5|NULL
--> 1|a
select * from listed;
--> 1|x
--> 2|y
select * from counted order by 1, 2;
--> 1|2
--> 1|3
--> 2|3
select * from functional order by t;
--> 1|10|one|{1,2}|1|1|1|p|2|0
--> 1|10|one|{1,2}|2|2|1|p|3|1
select * from stacked order by 1;
--> ERROR 42P01
alter table s.a rename column x to renamed;
alter table s.a rename to c;
select id, x, doubled from plain order by id;
--> 1|10|20
--> 2|20|40
--> 3|NULL|NULL
select * from nested order by id;
--> 1|NULL|f|f|t|f|{1}
--> 2|10|t|t|t|t|{1,2}
--> 3|20|f|f|f|NULL|{1,2,3}
create or replace view listed (n, w) as select id, l from plain;
create or replace view plain as select n as id, 1 as x, null::varchar(5) "Odd name", null::int[] tags, 1 doubled, w as l from listed;
--! message
select * from plain;
--> ERROR 42P17 infinite recursion detected in rules for relation "plain"
--! message
create view bad as with d as (delete from b returning *) select * from d;
--> ERROR 0A000 views must not contain data-modifying statements in WITH
create function halves(n int) returns table (low int, high int) language sql as $$ values (n / 2, n - n / 2) $$;
create view split as select (h).high, row_to_json(h) from (select halves(5) h) u;
select * from split;
--> 3|{"low":2,"high":3}
create view by_key as select id, renamed from s.c group by id;
alter table s.c drop constraint a_pkey;
--> ERROR 2BP01
select * from by_key order by id;
--> 1|10
--> 2|20
--> 3|NULL
create view printed as with w as (select y from b) select y + 1 as z from w where exists (select 1 from b where id > 2 * (y + 1)) order by y desc limit 1;
select regexp_replace(pg_get_viewdef('printed', true), '\s+', ' ', 'g');
-->  WITH w AS ( SELECT b.y FROM b ) SELECT y + 1::numeric AS z FROM w WHERE (EXISTS ( SELECT 1 FROM b WHERE b.id::numeric > (2::numeric * (b.y + 1::numeric)))) ORDER BY y DESC LIMIT 1;
