create table g(a int, b int, c int);
insert into g values (1, 2, 3), (1, 3, 4);
create view g1 as select a, b, count(*) from g group by distinct a, rollup (b, (a, c)), cube (a + 1), grouping sets (a, (a, b), (), grouping sets (c, rollup (b)));
create view g2 as select grouping(a) from g group by a;
create view g0 as select count(*) from g group by ();
create view g3 as select sum(a) over w s, sum(c) over (partition by b) t, (select max(a) over w from g window w as () limit 1) from g window w as (partition by a), w3 as (order by a) order by rank() over w3, t limit all;
alter table g rename a to z;
select pg_get_viewdef('g1', true), pg_get_viewdef('g2'), pg_get_viewdef('g0');
-->  SELECT z AS a,\n    b,\n    count(*) AS count\n   FROM g\n  GROUP BY DISTINCT z, ROLLUP(b, (z, c)), CUBE((z + 1)), GROUPING SETS ((z), (z, b), (), (c), ROLLUP(b));| SELECT GROUPING(z) AS "grouping"\n   FROM g\n  GROUP BY z;| SELECT count(*) AS count\n   FROM g\n  GROUP BY ();
select pg_get_viewdef('g3');
-->  SELECT sum(z) OVER w AS s,\n    sum(c) OVER (PARTITION BY b) AS t,\n    ( SELECT max(g_1.z) OVER w AS max\n           FROM g g_1\n          WINDOW w AS ()\n         LIMIT 1) AS max\n   FROM g\n  WINDOW w AS (PARTITION BY z), w3 AS (ORDER BY z)\n  ORDER BY (rank() OVER w3), (sum(c) OVER (PARTITION BY b))\n LIMIT ALL;
select count(*) from g1;
--> 14
select * from g3;
--> 2|3|1
--> 2|4|1
create aggregate least_of(int) (sfunc = int4smaller, stype = int, sortop = operator(pg_catalog.<));
create extension pgcrypto;
alter extension pgcrypto update;
--> NOTICE 00000 version "1.4" of extension "pgcrypto" is already installed
alter extension nothing_such update;
--> ERROR 42704
create table words(w text collate "en-x-icu" primary key);
select collversion = pg_collation_actual_version(oid) from pg_collation where collname in ('en-x-icu', 'pg_c_utf8');
--> t
--> t
alter collation "en-x-icu" refresh version;
--> NOTICE 00000 version has not changed
