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
-- Views show JSON_TABLE and sequences as they were written.
create table orders_as_json (id int, body jsonb, raw text);
create view lines as select d.id, j.* from orders_as_json d, json_table(d.body, '$.items[*]' passing d.id as own, 2 as "Two" columns ( n for ordinality, sku varchar(8) path '$.sku', price numeric(6,2) default 0.5::numeric(6,2) on empty error on error, tags text[] path '$.tags', rest jsonb path '$.rest' with wrapper, quoted text format json path '$.q' omit quotes, sold bool exists path '$.sold', flag int exists path '$.flag' error on error, nested path '$.parts[*]' columns (part text path '$', nested path '$.x' columns (k for ordinality)), nested path '$.y' columns (y int path '$'))) j;
create view plain as select * from json_table('[1,2]'::jsonb, '$[*]' columns (v int path '$') error on error);
select pg_get_viewdef('lines');
-->  SELECT d.id,\n    j.n,\n    j.sku,\n    j.price,\n    j.tags,\n    j.rest,\n    j.quoted,\n    j.sold,\n    j.flag,\n    j.part,\n    j.k,\n    j.y\n   FROM orders_as_json d,\n    LATERAL JSON_TABLE(\n            d.body, '$."items"[*]' AS json_table_path_0\n            PASSING\n                d.id AS own,\n                2 AS "Two"\n            COLUMNS (\n                n FOR ORDINALITY,\n                sku character varying(8) PATH '$."sku"',\n                price numeric(6,2) PATH '$."price"' DEFAULT 0.5::numeric(6,2) ON EMPTY ERROR ON ERROR,\n                tags text[] PATH '$."tags"' WITHOUT WRAPPER KEEP QUOTES,\n                rest jsonb PATH '$."rest"' WITH UNCONDITIONAL WRAPPER KEEP QUOTES,\n                quoted text FORMAT JSON PATH '$."q"' WITHOUT WRAPPER OMIT QUOTES,\n                sold boolean EXISTS PATH '$."sold"',\n                flag integer EXISTS PATH '$."flag"' ERROR ON ERROR,\n                NESTED PATH '$."parts"[*]' AS json_table_path_1\n                COLUMNS (\n                    part text PATH '$',\n                    NESTED PATH '$."x"' AS json_table_path_2\n                    COLUMNS (\n                        k FOR ORDINALITY\n                    )\n                ),\n                NESTED PATH '$."y"' AS json_table_path_3\n                COLUMNS (\n                    y integer PATH '$'\n                )\n            )\n        ) j;
select pg_get_viewdef('plain');
-->  SELECT v\n   FROM JSON_TABLE(\n            '[1, 2]'::jsonb, '$[*]' AS json_table_path_0\n            COLUMNS (\n                v integer PATH '$'\n            ) ERROR ON ERROR\n        );
create sequence tickets;
create view last_ticket as select last_value from tickets;
alter sequence tickets rename to stubs;
select pg_get_viewdef('last_ticket') ~ 'FROM stubs', * from last_ticket;
--> t|1
create view walks as with recursive walk(n) as (select 1 union all select n % 3 + 1 from walk) cycle n set looped using trail select n, looped from walk;
select * from walks;
--> 1|f
--> 2|f
--> 3|f
--> 1|t
create schema aside;
create operator aside.=== (leftarg = int, rightarg = int, function = int4eq);
select oid::regoperator, oid::regoper, pg_operator_is_visible(oid) from pg_operator where oprname = '===' order by 3;
--> aside.===(integer,integer)|aside.===|f
--> ===(pair,pair)|===|t
