-- Aggregates that users define.
create table t (k int, v int);
insert into t values (1, 2), (1, null), (1, 3), (2, null), (3, 5);
create function times(a int, b int) returns int strict language sql as $$ select a * b $$;
create aggregate product(int) (sfunc = times, stype = int);
create function trail(s text, v anyelement) returns text language plpgsql as $$ begin return s || '>' || coalesce(v::text, '-'); end $$;
create aggregate traced(anyelement) (sfunc = trail, stype = text, initcond = '', finalfunc = length, parallel = safe);
create aggregate path(anyelement) (sfunc = trail, stype = text, initcond = '^');
create aggregate gathered(anycompatible) (sfunc = array_append, stype = anycompatiblearray, initcond = '{}');
create function next(n bigint) returns bigint language sql as $$ select n + 1 $$;
create aggregate tally(*) (sfunc = next, stype = bigint, initcond = 0);
create aggregate total (basetype = int, sfunc = int4pl, stype = int, initcond = '100');
create function weigh(s numeric, v int, w numeric) returns numeric strict language sql as $$ select s + v * w $$;
create aggregate weighted(int, numeric) (sfunc = weigh, stype = numeric, initcond = '0');
--! columns
select k, product(v), traced(v), gathered(v order by v desc), tally(*), total(v), weighted(v, 0.5) from t group by k order by k;
--> k int4|product int4|traced int4|gathered _int4|tally int8|total int4|weighted numeric
--> 1|6|6|{NULL,3,2}|3|105|2.5
--> 2|NULL|2|{NULL}|1|100|0
--> 3|5|2|{5}|1|105|2.5
select product(v), tally(*), gathered(v), total(v) from t where false;
--> NULL|0|{}|100
select tally(*), product(v) from t;
--> 5|30
select path(distinct k order by k desc) filter (where k > 1), path(v) over () from t group by v order by v limit 1;
--> ^|^>2>3>5>-
select v, product(v) over (order by v rows 1 preceding) from t where v > 0 order by v;
--> 2|2
--> 3|6
--> 5|15
create view products as select product(v) from t;
create or replace function times(a int, b int) returns int strict language sql as $$ select a * b * 10 $$;
alter aggregate product(int) rename to scaled;
select * from products;
--> 3000
--! message
create aggregate bad(int) (stype = int);
--> ERROR 42P13 aggregate sfunc must be specified
--! message
create aggregate bad(int) (sfunc = nope, stype = int);
--> ERROR 42883 function nope(integer, integer) does not exist
--! message
create aggregate bad(int) (sfunc = int4eq, stype = int);
--> ERROR 42804 return type of transition function int4eq is not integer
--! message
create aggregate bad(int, numeric) (sfunc = weigh, stype = numeric);
--> ERROR 42P13 must not omit initial value when transition function is strict and transition type is not compatible with input type
--! message
create aggregate bad(int) (sfunc = times, stype = int, initcond = 'x');
--> ERROR 22P02 invalid input syntax for type integer: "x"
--! message
create aggregate total(int) (sfunc = times, stype = int);
--> ERROR 42723 function "total" already exists with same argument types
--! message
drop function times(int, int);
--> ERROR 2BP01 cannot drop function times(integer,integer) because other objects depend on it
drop function total(int);
--> ERROR 42809
--! message
drop aggregate nope(int);
--> ERROR 42883 aggregate nope(integer) does not exist
drop aggregate tally(*), total(int);
select total(1);
--> ERROR 42883
drop function times cascade;
--> NOTICE 00000 drop cascades to 2 other objects
