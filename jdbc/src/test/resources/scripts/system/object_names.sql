create schema other;
create type other.mood as enum ('ok');
create table other."Items" (id int);
create function other.f(int, other.mood[]) returns int language sql as 'select 1';
create function g(numeric) returns int language sql as 'select 1';
create function g(text) returns int language sql as 'select 1';

select 'other."Items"'::regclass, 'other._mood'::regtype, 'other.f'::regproc, 'other.f(int4, other.mood[])'::regprocedure;
--> other."Items"|other.mood[]|other.f|other.f(integer,other.mood[])
select 'g(numeric(3, 1))'::regprocedure, 'g(text)'::regprocedure::regproc, 'array_in'::regproc::oid;
--> g(numeric)|public.g|750
select 'OTHER'::regnamespace, 'postgres'::regrole::oid, '"C"'::regcollation, 'information_schema.tables'::regclass;
--> other|10|"C"|information_schema.tables
select '+(int4, int4)'::regoperator, '-(none, int8)'::regoperator, 0::regproc, 99999999::regprocedure;
--> +(integer,integer)|-(NONE,bigint)|-|99999999
select 'g'::regproc;
--> ERROR 42725
select 'nothing'::regproc;
--> ERROR 42883
select 'g(int'::regprocedure;
--> ERROR 22P02
select 'g'::regprocedure;
--> ERROR 22P02
select '+'::regoper;
--> ERROR 42725
select 'nothing'::regnamespace;
--> ERROR 3F000
select 'nothing'::regrole;
--> ERROR 42704
select 'a.b'::regrole;
--> ERROR 42602
select to_regclass('nothing.t'), to_regtype('nothing'), to_regproc('g'), to_regprocedure('g(int)'), to_regnamespace('x'),
    to_regrole('x');
--> NULL|NULL|NULL|NULL|NULL|NULL
select to_regclass('pg_class'), to_regtype('varchar(3)'), to_regtypemod('varchar(3)'), to_regprocedure('g(text)');
--> pg_class|character varying|7|g(text)

select pg_table_is_visible('other."Items"'::regclass), pg_type_is_visible('other.mood'::regtype),
    pg_function_is_visible('other.f'::regproc), pg_type_is_visible(0);
--> f|f|f|NULL
set search_path = other;
select pg_table_is_visible('"Items"'::regclass), pg_type_is_visible('mood'::regtype), 'f'::regproc::regprocedure;
--> t|t|f(integer,mood[])
select format_type('bit'::regtype, -1), format_type('_bpchar'::regtype, 7), format_type('int2vector'::regtype, -1);
--> "bit"|character(3)[]|int2vector

select '1 2  3'::int2vector, ('7 8'::oidvector)[0], ''::oidvector, oidvectortypes('23 25');
--> 1 2 3|7||integer, text
select '1 x'::int2vector;
--> ERROR 22P02

select has_table_privilege('"Items"', 'select, update with grant option'), has_table_privilege(0::oid, 'select'),
    has_schema_privilege('postgres', 'other', 'usage'), has_column_privilege('"Items"', 'id', 'insert'),
    has_function_privilege('f(int, mood[])', 'execute'), pg_has_role('postgres', 'member');
--> t|NULL|t|t|t|t
select has_table_privilege('"Items"', 'fly');
--> ERROR 22023
select has_table_privilege('nobody', '"Items"', 'select');
--> ERROR 42704
select acldefault('r', 10), acldefault('f', 10);
--> {postgres=arwdDxtm/postgres}|{=X/postgres,postgres=X/postgres}

select pg_size_pretty(n), pg_size_pretty(-n::numeric)
from unnest('{10239, 10240, 10485247, 10485248, 9223372036854775807}'::int8[]) n;
--> 10239 bytes|-10239 bytes
--> 10 kB|-10 kB
--> 10239 kB|-10239 kB
--> 10 MB|-10 MB
--> 8192 PB|-8192 PB
select pg_size_bytes('1.5 kb'), pg_size_bytes('-1e3GB'), pg_size_bytes('12');
--> 1536|-1073741824000|12
select pg_size_bytes('1 AB');
--> ERROR 22023
select pg_size_bytes('1e100 PB');
--> ERROR 22003
select * from pg_get_keywords() where word in ('abort', 'between', 'left', 'select', 'year');
--> abort|U|t|unreserved|can be bare label
--> between|C|t|unreserved (cannot be function or type name)|can be bare label
--> left|T|t|reserved (can be function or type name)|can be bare label
--> select|R|t|reserved|can be bare label
--> year|U|f|unreserved|requires AS
