-- Overloads with defaults, names, variadic and polymorphic parameters.
create function pick(a int) returns text language sql as $$ select 'int' $$;
create function pick(a numeric) returns text language sql as $$ select 'numeric' $$;
create function pick(a float8) returns text language sql as $$ select 'float8' $$;
select pick(1), pick(1.5), pick(1::int8), pick(1::int2), pick('1');
--> int|numeric|float8|float8|float8
create function pick(a text) returns text language sql as $$ select 'text' $$;
select pick('1'), pick(null), pick('a'::varchar), public.pick(a => 1);
--> text|text|text|int
create function either(a date) returns int language sql as $$ select 1 $$;
create function either(a int) returns int language sql as $$ select 2 $$;
--! message
select either('1');
--> ERROR 42725 function either(unknown) is not unique
create function weigh(a int, b int default 20, c numeric default 300) returns numeric language sql as $$ select a + b + c $$;
select weigh(1), weigh(1, 2), weigh(1, 2, 3), weigh(1, c => 3), weigh(c => 3, a => 1);
--> 321|303|6|24|24
--! message
select weigh(b => 1);
--> ERROR 42883 function weigh(b => integer) does not exist
--! message
select weigh(1, a => 1);
--> ERROR 42883 function weigh(integer, a => integer) does not exist
--! message
select weigh(a => 1, a => 2);
--> ERROR 42601 argument name "a" used more than once
--! message
select weigh(a => 1, 2);
--> ERROR 42601 positional argument cannot follow named argument
create function weigh(a int) returns numeric language sql as $$ select 0.0 $$;
--! message
select weigh(1);
--> ERROR 42725 function weigh(integer) is not unique
create function many(variadic v numeric[]) returns text language sql as $$ select v::text $$;
select many(1), many(1, 2.5, '3'), many(variadic array[4, 5]), many(variadic v => '{6}');
--> {1}|{1,2.5,3}|{4,5}|{6}
--! message
select many();
--> ERROR 42883 function many() does not exist
create function many(v numeric) returns text language sql as $$ select 'one' $$;
select many(1.0), many(1, 2);
--> one|{1,2}
select concat('a', 1, null, true), concat_ws('-', variadic array[1, 2]);
--> a1t|1-2
--! message
select concat(variadic 1);
--> ERROR 42804 VARIADIC argument must be an array
--! columns
select array_append(array[1], 2.5), array_append(null, 1), array_length(array['a'], 1);
--> array_append _numeric|array_append _int4|array_length int4
--> {1,2.5}|{1}|1
--! message
select array_length('{1}', 1);
--> ERROR 42804 could not determine polymorphic type because input has type unknown
--! message
select array_length(1, 1);
--> ERROR 42883 function array_length(integer, integer) does not exist
create function pair(n int, out low int, out high int) language sql as $$ select n - 1, n + 1 $$;
--! columns
select * from pair(5);
--> low int4|high int4
--> 4|6
create function single(out value int) language sql as $$ select 7 $$;
--! columns
select single(), s.* from single() s;
--> single int4|value int4
--> 7|7
--! message
select abs(*);
--> ERROR 42883 function abs() does not exist
--! message
select abs(distinct 1);
--> ERROR 42809 DISTINCT specified, but abs is not an aggregate function
--! message
select abs(1) filter (where true);
--> ERROR 42809 FILTER specified, but abs is not an aggregate function
--! message
select count();
--> ERROR 42809 count(*) must be used to call a parameterless aggregate function
--! message
select 1 where generate_series(1, 2) = 1;
--> ERROR 0A000 set-returning functions are not allowed in WHERE
--! message
select case when true then generate_series(1, 2) end;
--> ERROR 0A000 set-returning functions are not allowed in CASE
--! message
select coalesce(generate_series(1, 2));
--> ERROR 0A000 set-returning functions are not allowed in COALESCE
--! message
select sum(generate_series(1, 2));
--> ERROR 0A000 aggregate function calls cannot contain set-returning function calls
--! message
select 1 limit generate_series(1, 2);
--> ERROR 0A000 set-returning functions are not allowed in LIMIT
--! message
select generate_series(1, 2) = 1 and true;
--> ERROR 42804 argument of AND must not return a set
--! message
values (generate_series(1, 2));
--> ERROR 0A000 set-returning functions are not allowed in VALUES
