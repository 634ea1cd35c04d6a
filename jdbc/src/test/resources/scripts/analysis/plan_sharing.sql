-- Statements that share a plan, and prepared ones, still see their own literals, types and tables.
create table t (id int primary key, s varchar(3), at timestamptz);
insert into t values (1, 'a', '2026-01-01 00:00+00');
insert into t values (2, 'bb', '2026-01-02 00:00+00');
insert into t values (3, 'long', '2026-01-02 00:00+00');
--> ERROR 22001
insert into t values (-2147483648, 'low', 'now');
insert into t values (-2147483649, 'low', 'now');
--> ERROR 22003
select s from t where id = 1;
--> a
select s from t where id = 2;
--> bb
select s from t where id = 2.0;
--> bb
select s from t where id = '2';
--> bb
select s from t where id = 'x';
--> ERROR 22P02
select id, s from t where id > 0 order by 1 desc limit 1;
--> 2|bb
select id, s from t where id > 0 order by 2 desc limit 2;
--> 2|bb
--> 1|a
select 'abc'::varchar(1), 1;
--> a|1
select 'def'::varchar(2), 2;
--> de|2
select '5' between 1 and 9, 'a' is null, concat('x', 1);
--> t|f|x1
select '0' between 1 and 9, 'b' is null, concat('y', 2);
--> f|f|y2
select id + 1 from t where id > 0 group by id + 1 order by 1;
--> 2
--> 3
select id + 1 from t where id > 0 group by id + 2 order by 1;
--> ERROR 42803
select array_agg(distinct id + 1 order by id + 1) from t where id > 0;
--> {2,3}
select array_agg(distinct id + 1 order by id + 2) from t where id > 0;
--> ERROR 42P10
set timezone = 'UTC';
select count(*) filter (where at = '2026-01-01') + 0 from t;
--> 1
set timezone = 'Asia/Tokyo';
select count(*) filter (where at = '2026-01-01') + 0 from t;
--> 0
prepare inferred as select $1, $2 + 1, s from t where id = $3 and s = $4 limit $5;
--! columns
execute inferred('x', 1, 1, 'a', 1);
--> ?column? text|?column? int4|s varchar
--> x|2|a
--! message
prepare bad as select $2::int;
--> ERROR 42P18 could not determine data type of parameter $1
--! message
prepare bad as select $1 is null;
--> ERROR 42P18 could not determine data type of parameter $1
--! message
prepare bad as select 1 from t where $1 is null or id = $1;
--> ERROR 42P08 could not determine data type of parameter $1
--! message
prepare bad as insert into t values ($1, $1);
--> ERROR 42P08 inconsistent types deduced for parameter $1
--! message
prepare bad as select $0;
--> ERROR 42P02 there is no parameter $0
prepare listed as select id from t where $1 in (id, 7, 8) or id = any ($2) order by 1;
execute listed(1, '{2}');
--> 1
--> 2
create schema first;
set search_path = first, public;
create function public.f(n numeric) returns text language sql as $$ select 'numeric' $$;
select f(1), count(*) from t;
--> numeric|3
create function first.f(n int) returns text language sql as $$ select 'int' $$;
select f(1), count(*) from t;
--> int|3
create table first.t ();
select f(1), count(*) from t;
--> int|0
set search_path = public;
select f(1), count(*) from t;
--> numeric|3
