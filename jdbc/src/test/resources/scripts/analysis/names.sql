-- What names denote: scopes, aliases, joins and the names of result columns.
create table a (id int primary key, x int, label varchar(5));
create table b (id bigint, y int);
insert into a values (1, 10, 'one'), (2, 20, 'two');
insert into b values (2, 200), (3, 300);
--! columns
select id, a.x, public.a.label, x + 1, x::text, 1::int8, 'a', abs(x), case when true then 1 end, case when true then 1 else x end from a order by 1;
--> id int4|x int4|label varchar|?column? int4|x text|int8 int8|?column? text|abs int4|case int4|x int4
--> 1|10|one|11|10|1|a|10|1|1
--> 2|20|two|21|20|1|a|20|1|1
--! columns
select (select x from a order by 1 limit 1), exists (select), array(select 1), array[1], coalesce(1), nullif(1, 2), greatest(1), (select 1)::text;
--> x int4|exists bool|array _int4|array _int4|coalesce int4|nullif int4|greatest int4|?column? text
--> 10|t|{1}|{1}|1|1|1|1
--! message
select nope from a;
--> ERROR 42703 column "nope" does not exist
--! message
select a.nope from a;
--> ERROR 42703 column a.nope does not exist
--! message
select c.x from a;
--> ERROR 42P01 missing FROM-clause entry for table "c"
--! message
select a.x from a z;
--> ERROR 42P01 invalid reference to FROM-clause entry for table "a"
--! message
select id from a, b;
--> ERROR 42702 column reference "id" is ambiguous
--! message
select * from a, a;
--> ERROR 42712 table name "a" specified more than once
--! message
select *;
--> ERROR 42601 SELECT * with no tables specified is not valid
--! message
select * from nope;
--> ERROR 42P01 relation "nope" does not exist
--! message
select * from nope.a;
--> ERROR 42P01 relation "nope.a" does not exist
--! message
select * from other.public.a;
--> ERROR 0A000 cross-database references are not implemented: "other.public.a"
--! message
select w.x.y.z.q from a;
--> ERROR 42601 improper qualified name (too many dotted names): w.x.y.z.q
--! message
select * from a z(p, q, r, s);
--> ERROR 42P10 table "z" has 3 columns available but 4 columns specified
--! message
select * from a_pkey;
--> ERROR 42809 cannot open relation "a_pkey"
--! columns
select * from a z(p, q) order by p;
--> p int4|q int4|label varchar
--> 1|10|one
--> 2|20|two
--! columns
select * from a join b using (id);
--> id int8|x int4|label varchar|y int4
--> 2|20|two|200
select * from a left join b using (id) order by 1;
--> 1|10|one|NULL
--> 2|20|two|200
select * from a right join b using (id) order by 1;
--> 2|20|two|200
--> 3|NULL|NULL|300
select id, a.id, b.id from a full join b using (id) order by 1;
--> 1|1|NULL
--> 2|2|2
--> 3|NULL|3
select * from a natural join b;
--> 2|20|two|200
select u.id, a.x from a join b using (id) as u;
--> 2|20
--! message
select u.x from a join b using (id) as u;
--> ERROR 42703 column u.x does not exist
select j.* from (a join b using (id)) j(k);
--> 2|20|two|200
--! message
select a.x from (a join b using (id)) j;
--> ERROR 42P01 invalid reference to FROM-clause entry for table "a"
--! message
select * from a join b using (x);
--> ERROR 42703 column "x" specified in USING clause does not exist in right table
--! message
select * from a join b using (id, id);
--> ERROR 42701 column name "id" appears more than once in USING clause
--! message
select * from (a cross join b) join a c using (id);
--> ERROR 42702 common column name "id" appears more than once in left table
--! message
select * from a join (select 'x'::text id) s using (id);
--> ERROR 42883 operator does not exist: integer = text
--! message
select * from a, b join a c on a.id = c.id;
--> ERROR 42P01 invalid reference to FROM-clause entry for table "a"
--! message
select * from a join b on 1;
--> ERROR 42804 argument of JOIN/ON must be type boolean, not type integer
--! message
select * from a, (select x) s;
--> ERROR 42703 column "x" does not exist
--! message
select * from a, (select a.x) s;
--> ERROR 42P01 invalid reference to FROM-clause entry for table "a"
select id, s.* from a, lateral (select x + 1) s order by 1;
--> 1|11
--> 2|21
--! message
select * from a right join lateral (select a.x) s on true;
--> ERROR 42P10 invalid reference to FROM-clause entry for table "a"
select id, n from a, generate_series(1, id) n order by 1, 2;
--> 1|1
--> 2|1
--> 2|2
select id, (select max(y) from b where b.id > a.id + 1) from a order by 1;
--> 1|300
--> 2|NULL
select id, (select (select x + y) from b where id = 3) from a order by 1;
--> 1|310
--> 2|320
select * from (select 1, 2);
--> 1|2
--! message
select s.p from (select 1 p, 2 p) s;
--> ERROR 42702 column reference "p" is ambiguous
select ctid, tableoid = 'a'::regclass from a order by id;
--> (0,1)|t
--> (0,2)|t
--! message
select ctid from (select * from a) s;
--> ERROR 42703 column "ctid" does not exist
--! message
select xmin from a, b;
--> ERROR 42702 column reference "xmin" is ambiguous
alter table a drop column x;
--! columns
select * from a order by label;
--> id int4|label varchar
--> 1|one
--> 2|two
select id, label from a group by id order by 1;
--> 1|one
--> 2|two
--! columns
select * from generate_series(1, 2);
--> generate_series int4
--> 1
--> 2
--! columns
select * from generate_series(1, 2) g;
--> g int4
--> 1
--> 2
--! columns
select g, g.n from generate_series(1, 2) g(n);
--> g int4|n int4
--> 1|1
--> 2|2
--! columns
select * from generate_series(5, 6) with ordinality;
--> generate_series int4|ordinality int8
--> 5|1
--> 6|2
--! columns
select * from rows from (generate_series(1, 3), generate_series(7, 8)) with ordinality as z(p, q, n);
--> p int4|q int4|n int8
--> 1|7|1
--> 2|8|2
--> 3|NULL|3
--! columns
select * from unnest(array[1, 2], array['x']);
--> unnest int4|unnest text
--> 1|x
--> 2|NULL
--! columns
select * from abs(-1), coalesce(2) c, cast(3 as text);
--> abs int4|c int4|text text
--> 1|2|3
--! message
select * from abs(generate_series(1, 2));
--> ERROR 0A000 set-returning functions must appear at top level of FROM
--! message
select * from abs(1) as t(a int);
--> ERROR 42601 a column definition list is only allowed for functions returning "record"
select datname from pg_catalog.pg_database d where d.datname = 'postgres';
--> postgres
