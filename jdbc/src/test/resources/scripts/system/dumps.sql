-- What pg_dump relies on: the order of objects in pg_depend, comments, and definitions that load back with no path.
create extension citext;
create table parent (id int primary key, name citext check (name ~ '^a' and name <> 'ab'), short varchar(5));
create table child () inherits (parent);
create table split (id int, at date) partition by range (at);
create table split_rest partition of split default;
create index on split (id);
create type pair as (a int, b int);
create function first(pair) returns int language sql immutable as 'select $1.a';
create cast (pair as int) with function first(pair);
create function same(pair, pair) returns bool language sql immutable as 'select true';
create operator === (leftarg = pair, rightarg = pair, function = same);
create view named as select id, name, string_agg(short, ',' order by short, id + 1) as all, max(name) as last from parent group by id;
select pg_describe_object(classid, objid, objsubid), pg_describe_object(refclassid, refobjid, refobjsubid), deptype from pg_depend where (objid in ('child'::regclass, 'split'::regclass, 'split_rest'::regclass, 'split_rest_id_idx'::regclass) and classid = 'pg_class'::regclass) or (classid = 'pg_cast'::regclass and objid in (select oid from pg_cast where castsource = 'pair'::regtype)) or (classid = 'pg_rewrite'::regclass and refclassid = 'pg_constraint'::regclass and objid >= 16384) order by 1, 2, 3;
--> cast from pair to integer|function first(pair)|n
--> cast from pair to integer|type pair|n
--> column at of table split|table split|i
--> column name of table child|type citext|n
--> index split_rest_id_idx|column id of table split_rest|a
--> index split_rest_id_idx|index split_id_idx|P
--> index split_rest_id_idx|table split_rest|S
--> rule _RETURN on view named|constraint parent_pkey on table parent|n
--> table child|schema public|n
--> table child|table parent|n
--> table split|schema public|n
--> table split_rest|schema public|n
--> table split_rest|table split|a
comment on cast (pair as int) is 'the first';
comment on operator === (pair, pair) is 'always';
comment on cast (pair as text) is 'none';
--> ERROR 42704
select (pg_identify_object(classoid, objoid, 0)).*, description from pg_description where description in ('the first', 'always') order by 1;
--> cast|NULL|NULL|(public.pair AS integer)|the first
--> operator|public|NULL|public.===(public.pair,public.pair)|always
select obj_description('public'::regnamespace, 'pg_namespace');
--> standard public schema
select pg_get_viewdef('named', true);
-->  SELECT id,\n    name,\n    string_agg(short::text, ','::text ORDER BY (short::text), (id + 1)) AS "all",\n    max(name) AS last\n   FROM parent\n  GROUP BY id;
alter table parent drop constraint parent_pkey;
--> ERROR 2BP01
set search_path = '';
select pg_get_viewdef('public.named');
-->  SELECT id,\n    name,\n    string_agg((short)::text, ','::text ORDER BY (short)::text, (id + 1)) AS "all",\n    public.max(name) AS last\n   FROM public.parent\n  GROUP BY id;
select pg_get_constraintdef(oid) from pg_constraint where conrelid = 'public.parent'::regclass and contype = 'c';
--> CHECK (((name OPERATOR(public.~) '^a'::public.citext) AND (name OPERATOR(public.<>) 'ab'::public.citext)))
select 'A'::public.citext operator(public.=) 'a'::public.citext;
--> t
select 1 operator(public.=) 1;
--> ERROR 42883
reset search_path;
-- A client is told a domain's base type.
create domain price as numeric(5, 2);
--! columns
select 1::price;
--> price numeric
--> 1.00
select public.max('b'::citext);
--> b
create table grids (plain int, line int[], grid int[][], changed int[][]);
alter table grids alter changed type int[][][];
select attname, attndims from pg_attribute where attrelid = 'grids'::regclass and attnum > 0 order by attnum;
--> plain|0
--> line|1
--> grid|2
--> changed|3
