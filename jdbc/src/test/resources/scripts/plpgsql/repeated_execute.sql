-- EXECUTE keeps plans, which must follow the text, the types and the catalog.
create table t (id int, v text);
insert into t values (1, 'a'), (2, 'b');
create function run(query text) returns text language plpgsql as $$
declare r text; begin execute query into r; return r; end $$;
create function run(query text, x anyelement) returns text language plpgsql as $$
declare r text; begin execute query into r using x; return r; end $$;
select run(format('select v from t where id = %s', n)), run('select v from t where id = $1', n) from generate_series(1, 3) n;
--> a|a
--> b|b
--> NULL|NULL
select run(format('select id, v from t order by %s desc limit 1', n)) from generate_series(1, 2) n;
--> 2
--> 2
select run('select $1 / 2', 3), run('select $1 / 2', 3.0);
--> 1|1.5000000000000000
select run($$select run('select 1') || run('select 2') || 'x'$$), run($$select run('select 3') || run('select 4') || 'y'$$);
--> 12x|34y
create domain checked as int check (run('select 7') = '7');
select run($$select '1'::checked + 2$$), run($$select '3'::checked + 4$$);
--> 3|7
select run('select * from t where id = 1'), run('select * from t where id = $1', 1);
--> 1|1
drop table t;
select run('select * from t where id = 1');
--> ERROR 42P01
create table t (v text, id int);
insert into t values ('z', 1);
select run('select * from t where id = 1'), run('select * from t where id = $1', 1);
--> z|z
select run('select $1');
--> ERROR 42P02
