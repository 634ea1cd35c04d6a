-- Constrained variables, the optional checks, and results whose columns the caller describes.
create domain positive as int check (value > 0);
create domain required as text not null;
create type pair as (low int, high positive);
create domain ordered as pair check ((value).low <= (value).high);
create domain short_list as int[] check (cardinality(value) < 3);
do $$ declare p positive := 1; begin p := p + 1; raise notice '%', p; p := p - 2; end $$;
--> NOTICE 00000 2
--> ERROR 23514
do $$ declare r required; begin end $$;
--> ERROR 23502
do $$ declare r required := 'a'; begin select 'b' into r where false; end $$;
--> ERROR 23502
do $$ declare p positive; begin select -1 into p; end $$;
--> ERROR 23514
do $$ declare p pair; begin p.high := 1; p.high := 0; end $$;
--> ERROR 23514
do $$ declare o ordered := row(1, 2); begin o.low := 2; raise notice '%', o; o.low := 3; end $$;
--> NOTICE 00000 (2,2)
--> ERROR 23514
do $$ declare o ordered; begin select 2, 1 into o; end $$;
--> ERROR 23514
do $$ declare l short_list := '{1}'; begin l[2] := 2; raise notice '%', l; l[3] := 3; end $$;
--> NOTICE 00000 {1,2}
--> ERROR 23514
do $$ declare l positive[] := '{1}'; begin l[1] := 0; end $$;
--> ERROR 23514
do $$ declare l pair[]; begin l[1].low := 1; l[1].high := 2; raise notice '%', l; end $$;
--> NOTICE 00000 {"(1,2)"}
do $$ declare l int[] := '{1,2}'; n int := 3; begin l[2:n] := array[8, 9]; raise notice '%', l; end $$;
--> NOTICE 00000 {1,8,9}
do $$ declare j jsonb := '{}'; k text := 'b'; begin j['a'] := '1'; j[k] := '[2]'; raise notice '%', j; end $$;
--> NOTICE 00000 {"a": 1, "b": [2]}
do $$ declare p pair not null := row(1, 2); begin p := null; end $$;
--> ERROR 22004
do $$ declare p constant pair := row(1, 2); begin p.low := 0; end $$;
--> ERROR 22005
create function bounded(n int) returns positive language plpgsql as $$ begin return n; end $$;
select bounded(1);
--> 1
select bounded(0);
--> ERROR 23514
create function ordering(a int, b int) returns ordered language plpgsql as $$ begin return row(a, b::positive); end $$;
select ordering(1, 2);
--> (1,2)
select ordering(2, 1);
--> ERROR 23514
create function nothing_required() returns required language sql as $$ select 'a'::text where false $$;
select nothing_required();
--> NULL

-- A stable function sees what its caller's statement sees, and a volatile one sees the latest.
create table tally (n int);
create function seen_stable() returns bigint stable language plpgsql as $$ begin return (select count(*) from tally); end $$;
create function seen_volatile() returns bigint language plpgsql as $$ begin return (select count(*) from tally); end $$;
insert into tally select seen_stable() * 10 + seen_volatile() from generate_series(1, 3) returning n;
--> 0
--> 1
--> 2
do $$ begin insert into tally values (9); raise notice '%', seen_stable(); end $$;
--> NOTICE 00000 4

create function numbered(items anyarray) returns setof record language sql as
    'select i, items[i] from generate_subscripts(items, 1) i';
select * from numbered(array['a', 'b']) as (n numeric(3, 1), item text);
--> 1.0|a
--> 2.0|b
select * from numbered(array['a']) as (n date, item text);
--> ERROR 42P13
create function spread(out a int, out b text) language sql as $$ select (1, 'x'::text) $$;
select * from spread();
--> 1|x
create function loose() returns setof record language plpgsql as $$ begin return query select 1, 2; end $$;
select * from loose() as (a int, b int);
--> 1|2
select * from loose() as (a int);
--> ERROR 42804

set plpgsql.extra_warnings = 'all';
create function hiding(n int) returns int language plpgsql as $$
declare n int; m int; begin select g into n, m from generate_series(1, 2) g; return n; end $$;
--> NOTICE 42712 variable "n" shadows a previously defined variable
select hiding(5);
--> NOTICE P0003 query returned more than one row
--> NOTICE 42804 number of source and target fields in assignment does not match
--> 1
set plpgsql.extra_errors = 'too_many_rows';
select hiding(5);
--> ERROR P0003
reset plpgsql.extra_errors;
reset plpgsql.extra_warnings;
do $$ #print_strict_params on
declare wanted int := 77; label text := 'it''s'; n int; detail text;
begin
    select t.n into strict n from tally t where t.n = wanted and label <> '';
exception when no_data_found then
    get stacked diagnostics detail = pg_exception_detail;
    raise notice '%', detail;
end $$;
--> NOTICE 00000 parameters: wanted = '77', label = 'it''s'

prepare typed(float8) as select $1;
execute typed(true);
--> ERROR 42804
