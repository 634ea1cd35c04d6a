-- UNION and its kin, VALUES and WITH.
--! columns
select 1 as n union select 2.5 order by n;
--> n numeric
--> 1
--> 2.5
--! columns
select '1' union all select 2 order by 1;
--> ?column? int4
--> 1
--> 2
--! columns
select null union select null;
--> ?column? text
--> NULL
--! columns
select 'a'::varchar(2) union select 'b'::varchar(2) order by 1;
--> varchar varchar
--> a
--> b
--! message
select null union select null union select 1;
--> ERROR 42804 UNION types text and integer cannot be matched
--! message
select 1 union select true;
--> ERROR 42804 UNION types integer and boolean cannot be matched
--! message
select 1, 2 intersect select 1;
--> ERROR 42601 each INTERSECT query must have the same number of columns
--! message
select 1 as n union select 2 order by n + 1;
--> ERROR 0A000 invalid UNION/INTERSECT/EXCEPT ORDER BY clause
--! message
select 1 as n union select 2 order by m;
--> ERROR 42703 column "m" does not exist
(select 1 union all select 1 union all select 2) except all select 1 order by 1;
--> 1
--> 2
(select 3 order by 1 limit 1) union (values (4)) intersect select 4 order by 1 desc limit 1;
--> 4
select distinct n from (values (1.0), (1.00)) v(n) union all select 2::float8 order by 1;
--> 1
--> 2
--! columns
values (1, 'a'), (2.5, null) order by column1 desc;
--> column1 numeric|column2 text
--> 2.5|NULL
--> 1|a
--! message
values (1), (1, 2);
--> ERROR 42601 VALUES lists must all be the same length
--! message
values (1), (true);
--> ERROR 42804 VALUES types integer and boolean cannot be matched
--! message
values (default);
--> ERROR 42601 DEFAULT is not allowed in this context
--! columns
with w(p) as (select 1, 2 q), u as (select p + q r from w) select * from w, u;
--> p int4|q int4|r int4
--> 1|2|3
with w as (select 1 n) select * from (with w as (select n + 1 n from w) select * from w) s, w;
--> 2|1
with w as (select random() r) select a.r = b.r from w a, w b;
--> t
--! message
with w as (select 1), w as (select 2) select 1;
--> ERROR 42712 WITH query name "w" specified more than once
--! message
with w(p, q) as (select 1) select 1;
--> ERROR 42P10 WITH query "w" has 1 columns available but 2 columns specified
--! message
with w as (select * from u), u as (select 1) select 1;
--> ERROR 42P01 relation "u" does not exist
with recursive w as (select * from u), u as (select 1) select * from w;
--> 1
with recursive w as (select 2 n union select 1 order by 1 limit 1) select * from w;
--> 1
with recursive w(n) as (select 1 union all select n + 1 from w where n < 4) select sum(n) from w;
--> 10
with recursive w(n) as (select 0 union select (n + 1) % 3 from w) select * from w order by 1;
--> 0
--> 1
--> 2
with recursive w(s) as (select 'a' union all select s || 'a' from (select * from w) v where length(s) < 3) select * from w;
--> a
--> aa
--> aaa
--! message
with recursive w(n) as (select 1 union all select n + 0.5 from w) select * from w;
--> ERROR 42804 recursive query "w" column 1 has type integer in non-recursive term but type numeric overall
--! message
with recursive w(n) as (select n from w) select * from w;
--> ERROR 42P19 recursive query "w" does not have the form non-recursive-term UNION [ALL] recursive-term
--! message
with recursive w(n) as (select n from w union select 1) select * from w;
--> ERROR 42P19 recursive reference to query "w" must not appear within its non-recursive term
--! message
with recursive w(n) as (select 1 union select a.n from w a, w b) select * from w;
--> ERROR 42P19 recursive reference to query "w" must not appear more than once
--! message
with recursive w(n) as (select 1 union select (select n from w)) select * from w;
--> ERROR 42P19 recursive reference to query "w" must not appear within a subquery
--! message
with recursive w(n) as (select 1 union select n from (select 1) s left join w on true) select * from w;
--> ERROR 42P19 recursive reference to query "w" must not appear within an outer join
--! message
with recursive w(n) as (select 1 union select max(n) from w) select * from w;
--> ERROR 42P19 aggregate functions are not allowed in a recursive query's recursive term
--! message
with recursive w(n) as (select 1 union select n from w limit 3) select * from w;
--> ERROR 0A000 LIMIT in a recursive query is not implemented
--! message
with recursive w as (select * from u), u as (select * from w) select 1;
--> ERROR 0A000 mutual recursion between WITH items is not implemented
with recursive o(n) as (select 1 union all (with recursive i(m) as (select 0 union all select n + 1 from o, (select from i limit 1) s where false) select m + 2 from i where false)) select * from o;
--> 1
