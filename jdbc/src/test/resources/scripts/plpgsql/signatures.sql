-- A default depends on what it names.
create sequence tickets;
create function one() returns int language sql as 'select 1';
create function ticket(n bigint default nextval('tickets') + one()) returns bigint language sql as 'select n';
alter function one() rename to uno;
alter sequence tickets rename to numbers;
select ticket(), pg_get_function_arguments('ticket'::regproc);
--> 2|n bigint DEFAULT (nextval('numbers'::regclass) + uno())
select routine_name, sequence_name from information_schema.routine_sequence_usage;
--> ticket|numbers
drop function uno();
--> ERROR 2BP01
drop sequence numbers cascade;
--> NOTICE 00000 drop cascades to function ticket(bigint)
select ticket(1);
--> ERROR 42883
create table herd (name text collate "C", age int, note text);
create function oldest() returns int return (select max(age) from herd);
select routine_name, table_name, column_name from information_schema.routine_column_usage;
--> oldest|herd|age
select column_name, collation_schema, collation_name from information_schema.columns where table_name = 'herd' order by 1;
--> age|NULL|NULL
--> name|pg_catalog|C
--> note|NULL|NULL
-- VARIADIC goes with the variadic parameter.
create function lowest(x int, variadic rest int[]) returns int language sql as 'select least(x, min(n)) from unnest(rest) n';
select lowest(x => 3, variadic rest => array[2]);
--> 2
select lowest(rest => array[2], variadic x => 3);
--> ERROR 42883
select lowest(rest => array[2], x => 3);
--> ERROR 42883
create function of_any_row(record) returns int language sql as 'select 1';
--> ERROR 42P13
create aggregate total(int) (stype = int, sfunc = int4pl, serialfunc = int4send);
--> ERROR 42P13
-- A body that is one expression computes only the arguments that it gets to.
create sequence steps;
create function choose(bool, bigint, bigint) returns bigint language sql as 'select case when $1 then $2 else $3 end';
select choose(n = 1, nextval('steps'), nextval('steps')) from generate_series(1, 2) n;
--> 1
--> 2
create function twice(bigint, bigint) returns bigint language sql as 'select $1 + $1';
select twice(nextval('steps'), nextval('steps')), currval('steps');
--> 6|4

select 'nowhere.herd'::text::regclass;
--> ERROR 3F000
select 'nowhere.herd'::regclass;
--> ERROR 42P01

do $$ declare whole herd; begin get diagnostics whole = row_count; end $$;
--> ERROR 42601
do $$ declare whole herd; begin get diagnostics whole.age = row_count; end $$;
