create schema zoo;
create table zoo.herd (id int, name text, spare int);
create sequence tags;
set search_path = zoo, public;
create function size(least_id int) returns int8 return (select count(*) from herd where id >= least_id);
create function names() returns setof herd begin atomic select 1; select * from herd order by id; end;
create procedure add(new_name text) begin atomic insert into herd (id, name) values (nextval('public.tags'), new_name); end;
create function name_of(animal herd) returns text return animal.name || name_of.animal.id;
reset search_path;
-- The names were resolved when the routines were made.
call zoo.add('Bona');
select zoo.size(1), (select zoo.name_of(n) from zoo.names() n);
--> 1|Bona1
select replace(pg_get_function_sqlbody(oid), E'\n', '/'), prosrc from pg_proc where proname in ('size', 'name_of') order by proname;
--> RETURN ((animal).name || (animal).id)|
--> RETURN (SELECT count(*) AS count FROM zoo.herd WHERE (herd.id >= size.least_id))|
drop sequence tags;
--> ERROR 2BP01
alter table zoo.herd alter id type int8;
--> ERROR 0A000
drop procedure zoo.add;
drop sequence tags;
alter table zoo.herd rename to animals;
alter table zoo.animals rename id to number;
select zoo.size(1), pg_get_function_sqlbody('zoo.size'::regproc);
--> 1|RETURN (SELECT count(*) AS count FROM zoo.animals WHERE (animals.number >= size.least_id))
alter table zoo.animals drop spare;
--> ERROR 2BP01
alter table zoo.animals drop spare cascade;
--> NOTICE 00000 drop cascades to function zoo.names()
create function quoted() returns int language sql as 'RETURN 1';
--> ERROR 42601
-- A view keeps named arguments, and follows a default that changes.
create function pick(a int, b int, first bool = true) returns int return case when first then a else b end;
create view picked as select pick(b => 2, a => 1) as x, pick(1, 2, first => true) as y;
create or replace function pick(a int, b int, first bool = false) returns int return case when first then a else b end;
select *, replace(pg_get_viewdef('picked'), E'\n', '') from picked;
--> 2|1| SELECT pick(b => 2, a => 1) AS x,    pick(1, 2, first => true) AS y;
do $$ declare n pg_class.relname%type; c pg_catalog.pg_class%rowtype; begin select * into c from pg_class where relname = 'picked'; n := c.relname; raise notice '% %', n, pg_typeof(n); end $$;
--> NOTICE 00000 picked name
create procedure twin(out a int, b int) language sql as 'select 1';
create procedure twin(a int, b int) language sql as 'select 1';
drop procedure twin(int, int);
--> ERROR 42725
drop procedure twin(in int, int);
drop procedure twin(int, int);
create table watched (n int);
insert into watched values (1);
create function whereabouts() returns trigger language plpgsql as $$ begin raise notice '% %', old.ctid, old.tableoid::regclass; return new; end $$;
create trigger whereabouts before update on watched for each row execute function whereabouts();
update watched set n = 2;
--> NOTICE 00000 (0,1) watched
--> changed 1
do $$ begin set transaction isolation level repeatable read; end $$;
--> ERROR 25001
