-- Rows as values.
create table t (id int, s text);
insert into t values (1, 'a b'), (2, null), (3, ''), (3, '');
--! columns
select row(1, 'a"b\', null, array[1, 2], row(2.5)), (1, 2), row();
--> row record|row record|row record
--> (1,"a""b\\",,"{1,2}","(2.5)")|(1,2)|()
select t, row(t.*, 0), t::text, (t).id, (t.*).s, t is null, t is not null from t order by 1;
--> (1,"a b")|(1,"a b",0)|(1,"a b")|1|a b|f|t
--> (2,)|(2,,0)|(2,)|2|NULL|f|f
--> (3,"")|(3,"",0)|(3,"")|3||f|t
--> (3,"")|(3,"",0)|(3,"")|3||f|t
select (t).* from t where id = 1;
--> 1|a b
select count(distinct (id, s)), count(t.*), array_agg((id, s) order by id) from t;
--> 3|4|{"(1,\"a b\")","(2,)","(3,\"\")","(3,\"\")"}
select r from (select distinct (id, s) r from t) u order by r desc;
--> (3,"")
--> (2,)
--> (1,"a b")
select a.id, b, b is null from t a left join t b on b.id = a.id - 1 where a.id < 3 order by 1;
--> 1|NULL|t
--> 2|(1,"a b")|f
select count(*) from t a, t b where a = b;
--> 6
select (row(1, 'x'::text)).f2;
--> x
--! message
select (row(1)).f2;
--> ERROR 42703 could not identify column "f2" in record data type
--! message
select r = q from (select row(1) r, row(1.5) q) u;
--> ERROR 42804 cannot compare dissimilar column types integer and numeric at record column 1
--! message
select id from t group by id having (t).s is null;
--> ERROR 42803 column "t.s" must appear in the GROUP BY clause or be used in an aggregate function
create function pair(n int, out low int, out high int) language sql as $$ select n - 1, n + 1 $$;
--! columns
select pair(5), (pair(5)).high, (pair(7)).*;
--> pair record|high int4|low int4|high int4
--> (4,6)|6|6|8
select pair(id) from t where id < 3 order by id;
--> (0,2)
--> (1,3)
create function pairs(n int) returns table (i int, square int) language sql as $$ select g, g * g from generate_series(1, n) g $$;
select pairs(2);
--> (1,1)
--> (2,4)
select (pairs(3)).*;
--> 1|1
--> 2|4
--> 3|9
