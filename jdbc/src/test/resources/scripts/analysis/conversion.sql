-- The choice of operators, functions and common types.
--! columns
select 1 + 1::int8, 1::int2 + 1::int2, 1 + 1.5, 1.5 + 1::float4, 1::float4 + 1::float4, '1' + 2, 2 ^ 3, 2147483648, -2147483648, 1e2;
--> ?column? int8|?column? int2|?column? numeric|?column? float8|?column? float4|?column? int4|?column? float8|?column? int8|?column? int4|?column? numeric
--> 2|2|2.5|2.5|2|3|8|2147483648|-2147483648|100
--! columns
select 'a' || 'b', 'a' || 1, 1 || 'a', 'a'::varchar || 'b'::char(3), array[1] || 2, 1.5 || array[2], array[1] || '{2}';
--> ?column? text|?column? text|?column? text|?column? text|?column? _int4|?column? _numeric|?column? _int4
--> ab|a1|1a|ab|{1,2}|{1.5,2}|{1,2}
--! columns
select date '2026-01-31' + 1, date '2026-01-31' - '2026-01-01', date '2026-01-31' + interval '1 month', 2 * interval '1 s';
--> ?column? date|?column? int4|?column? timestamp|?column? interval
--> 2026-02-01|30|2026-02-28 00:00:00|00:00:02
--! message
select 1 + 'x';
--> ERROR 22P02 invalid input syntax for type integer: "x"
--! message
select 1 + true;
--> ERROR 42883 operator does not exist: integer + boolean
--! message
select '1' + '2';
--> ERROR 42725 operator is not unique: unknown + unknown
--! message
select -true;
--> ERROR 42883 operator does not exist: - boolean
--! message
select 1 = 'a'::text;
--> ERROR 42883 operator does not exist: integer = text
--! message
select 1 operator(nope.+) 2;
--> ERROR 3F000 schema "nope" does not exist
select 1 operator(pg_catalog.+) 2, null = null, 'a' < 'b';
--> 3|NULL|t
--! columns
select round(4, 2), round(1.5), abs('-1.5'), substr('1234', 3), length('abc'::varchar);
--> round numeric|round numeric|abs float8|substr text|length int4
--> 4.00|2|1.5|34|3
--! message
select substr(1234, 3);
--> ERROR 42883 function substr(integer, integer) does not exist
--! message
select nope(1, 'a');
--> ERROR 42883 function nope(integer, unknown) does not exist
--! message
select nope.f();
--> ERROR 3F000 schema "nope" does not exist
--! columns
select text(1), int4('12'), float8(1), date('2026-01-01');
--> text text|int4 int4|float8 float8|date date
--> 1|12|1|2026-01-01
--! columns
select 'abcdef'::varchar(3), 'ab'::char(4), 1.255::numeric(4, 2), 12345::varchar(2), '1.6'::text::numeric(3), '{abc}'::varchar(2)[];
--> varchar varchar|bpchar bpchar|numeric numeric|varchar varchar|numeric numeric|varchar _varchar
--> abc|ab  |1.26|12|2|{ab}
--! columns
select 'ab'::varchar(3)::varchar, null::numeric(3, 1), interval '1' year, '{1.5}'::numeric[]::int[], array[1, 2]::text[], array[]::int[];
--> varchar varchar|numeric numeric|interval interval|int4 _int4|array _text|array _int4
--> ab|NULL|1 year|{2}|{1,2}|{}
--! message
select true::date;
--> ERROR 42846 cannot cast type boolean to date
--! message
select 1::nope;
--> ERROR 42704 type "nope" does not exist
--! message
select 1::int4(3);
--> ERROR 42601 type modifier is not allowed for type "int4"
--! columns
select case when false then 1 else 2.5 end, case 2 when 1 then 'a' when 2 then 'b' end, coalesce(null, 1, 2::int8), greatest(1, 2.5, '3'), nullif(1, 1.0);
--> case numeric|case text|coalesce int8|greatest numeric|nullif numeric
--> 2.5|b|1|3|NULL
--! columns
select coalesce('a'::varchar(3), 'b'::varchar(3)), coalesce('a'::varchar(3), 'b'), coalesce(null, null), coalesce('a'::varchar, 'b'::text);
--> coalesce varchar|coalesce varchar|coalesce text|coalesce varchar
--> a|a|NULL|a
--! message
select case when true then 1 else 'a'::text end;
--> ERROR 42804 CASE types text and integer cannot be matched
--! message
select case when 1 then 1 end;
--> ERROR 42804 argument of CASE/WHEN must be type boolean, not type integer
--! message
select coalesce(1, true);
--> ERROR 42804 COALESCE types integer and boolean cannot be matched
--! message
select coalesce(current_date, localtime);
--> ERROR 42846 COALESCE could not convert type time without time zone to date
--! message
select 1 and true;
--> ERROR 42804 argument of AND must be type boolean, not type integer
--! message
select not 'a'::text;
--> ERROR 42804 argument of NOT must be type boolean, not type text
--! message
select 1 is true;
--> ERROR 42804 argument of IS TRUE must be type boolean, not type integer
select 't' and true, null is unknown, (1 = 1) is not false;
--> t|t|t
--! columns
select array[1, 2.5], array['a', null], array[[1, 2], [3, 4]], (array[5, 6, 7])[2], (array[5, 6, 7])[2:], (array[[1, 2], [3, 4]])[2][1], (array[5, 6])[1.6];
--> array _numeric|array _text|array _int4|array int4|array _int4|array int4|array int4
--> {1,2.5}|{a,NULL}|{{1,2},{3,4}}|6|{6,7}|3|6
--! message
select array[];
--> ERROR 42P18 cannot determine type of empty array
--! message
select array[1, 'a'::text];
--> ERROR 42804 ARRAY types integer and text cannot be matched
--! message
select (1)[1];
--> ERROR 42804 cannot subscript type integer because it does not support subscripting
--! message
select (array[1])[true];
--> ERROR 42804 array subscript must have type integer
select 1 in (1, 2), 3 in (1, null), 3 not in (1, 2), 1 in (1.0, 2), '1' in (1, 2), 'a' in ('a'), 2 in (n, 5, 6), n + 1 in (3, 4) from (values (2)) v(n);
--> t|NULL|t|t|t|t|t|t
--! message
select 1 in (1, 'a'::text);
--> ERROR 42883 operator does not exist: integer = text
select 1 = any ('{1,2}'), 1 < all (array[2, 3]), 1.5 > any (array[1]), null = any ('{}'::int[]), 'ab' like any (array['a%']), 'a'::varchar = any (array['a'::varchar]);
--> t|t|t|f|t|t
--! message
select 1 = any (1);
--> ERROR 42809 op ANY/ALL (array) requires array on right side
--! message
select 1 + any (array[1]);
--> ERROR 42809 op ANY/ALL (array) requires operator to yield boolean
select 2 between 1 and 3, 2 not between 1 and 3, 2 between symmetric 3 and 1, 2 not between symmetric 3 and 1, '2' between 1 and 2.5;
--> t|f|t|f|t
select 1 is distinct from 1.0, 1 is distinct from null, null::int is not distinct from null::int, null::int is distinct from 1, (1, null) is distinct from (1, 2);
--> f|t|t|t|t
select (1, 2) = (1, 2), (1, 2) <> (1, null), (1, 2) < (1, 3), (1, null, 0) < (1, 2, 3), (1, null) < (2, 0), (1, 2) >= (1, 2), (2, 0) > (1, 9), (1, 2) in ((0, 0), (1, 2));
--> t|NULL|t|NULL|t|t|t|t
select (1, null) is null, (1, null) is not null, (null, null) is null, (1, 2) between (1, 1) and (1, 3);
--> f|f|t|t
--! message
select (1, 2) = (1, 2, 3);
--> ERROR 42601 unequal number of entries in row expressions
select 1 in (select 1.0), 1 not in (select null::int), 1 < all (values (2), (3)), (1, 2) in (select 1, 2), (1, 2) < (select 1, 3), (1, 2) = (select 1, 2 where false);
--> t|NULL|t|t|t|NULL
--! message
select 1 in (select 1, 2);
--> ERROR 42601 subquery has too many columns
--! message
select (1, 2) in (select 1);
--> ERROR 42601 subquery has too few columns
--! message
select (select 1, 2);
--> ERROR 42601 subquery must return only one column
--! message
select 1 in (select 'a');
--> ERROR 42883 operator does not exist: integer = text
select 'a' collate "C" < 'B';
--> f
--! message
select 1 collate "C";
--> ERROR 42804 collations are not supported by type integer
--! message
select 'a' collate nope;
--> ERROR 42704 collation "nope" for encoding "UTF8" does not exist
select current_timestamp = now(), current_date = 'today', localtimestamp = now()::timestamp, 'now'::timestamptz = now(), current_user = session_user;
--> t|t|t|t|t
--! message
select default;
--> ERROR 42601 DEFAULT is not allowed in this context
--! message
select $1;
--> ERROR 42P02 there is no parameter $1
--! message
select (1).x;
--> ERROR 42809 column notation .x applied to type integer, which is not a composite type
