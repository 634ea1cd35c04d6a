-- GROUP BY, aggregates, DISTINCT, ORDER BY and LIMIT.
create table t (id int primary key, k int, v int, s varchar(3));
insert into t values (1, 1, 10, 'a'), (2, 1, 20, 'b'), (3, 2, 20, 'b'), (4, null, 5, null);
select k, sum(v) from t group by 1 order by 1;
--> 1|30
--> 2|20
--> NULL|5
select k + 1 as n, count(*) from t group by n order by n desc;
--> NULL|1
--> 3|1
--> 2|2
select (k + 1) * 2 from t group by k + 1 order by 1 nulls first;
--> NULL
--> 4
--> 6
select s || '!' from t group by s order by 1;
--> a!
--> b!
--> NULL
select k, v from t group by (k, v) having count(*) = 1 order by v using >, k;
--> 1|20
--> 2|20
--> 1|10
--> NULL|5
select count(*) from t group by ();
--> 4
select 1 from t having true;
--> 1
--! message
select -v as k from t group by k;
--> ERROR 42803 column "t.v" must appear in the GROUP BY clause or be used in an aggregate function
--! message
select k, v from t group by k;
--> ERROR 42803 column "t.v" must appear in the GROUP BY clause or be used in an aggregate function
--! message
select k from t group by k + 1;
--> ERROR 42803 column "t.k" must appear in the GROUP BY clause or be used in an aggregate function
--! message
select k from t group by k having v > 1;
--> ERROR 42803 column "t.v" must appear in the GROUP BY clause or be used in an aggregate function
--! message
select k from t group by k order by v;
--> ERROR 42803 column "t.v" must appear in the GROUP BY clause or be used in an aggregate function
--! message
select * from t z group by k;
--> ERROR 42803 column "z.id" must appear in the GROUP BY clause or be used in an aggregate function
--! message
select (select v) from t group by k;
--> ERROR 42803 subquery uses ungrouped column "t.v" from outer query
--! message
select k from t group by 3;
--> ERROR 42P10 GROUP BY position 3 is not in select list
--! message
select k from t group by 'a';
--> ERROR 42601 non-integer constant in GROUP BY
--! message
select sum(v) from t group by 1;
--> ERROR 42803 aggregate functions are not allowed in GROUP BY
--! message
select k from t where sum(v) > 1;
--> ERROR 42803 aggregate functions are not allowed in WHERE
--! message
select sum(sum(v)) from t;
--> ERROR 42803 aggregate function calls cannot be nested
--! message
select 1 from t join t u on count(*) = 1;
--> ERROR 42803 aggregate functions are not allowed in JOIN conditions
--! message
select count(*) filter (where count(*) > 1) from t;
--> ERROR 42803 aggregate functions are not allowed in FILTER
select id, s, v, count(*) from t group by id order by 1;
--> 1|a|10|1
--> 2|b|20|1
--> 3|b|20|1
--> 4|NULL|5|1
select k, (select k + 1), k in (select 1) from t group by k order by 1;
--> 1|2|t
--> 2|3|f
--> NULL|NULL|NULL
select case k when 1 then 'x' else 'y' end, count(*) from t group by case k when 1 then 'x' else 'y' end order by 1;
--> x|2
--> y|2
select nullif(k, 1), k in (1, 3), k is distinct from 2 from t group by nullif(k, 1), k in (1, 3), k is distinct from 2 order by 1, 2;
--> 2|f|f
--> NULL|t|t
--> NULL|NULL|t
select (select max(v)) from t;
--> 20
select k, (select sum(t.v) + max(u.v) from t u) from t group by k order by 1;
--> 1|50
--> 2|40
--> NULL|25
select k from t group by k having exists (select from t u where u.v = sum(t.v)) order by 1;
--> 2
--> NULL
--! message
select 1 from t where exists (select max(t.v));
--> ERROR 42803 aggregate functions are not allowed in WHERE
--! message
select 1 from t, lateral (select max(t.v)) m;
--> ERROR 42803 aggregate functions are not allowed in FROM clause of their own query level
select count(distinct v), sum(v) filter (where k = 1), string_agg(s, ',' order by v desc, id), array_agg(distinct v order by v) from t;
--> 3|30|b,b,a|{5,10,20}
--! message
select array_agg(distinct v order by k) from t;
--> ERROR 42P10 in an aggregate with DISTINCT, ORDER BY expressions must appear in argument list
select distinct v from t order by v;
--> 5
--> 10
--> 20
select distinct 'a', k > 0 from t order by 2;
--> a|t
--> a|NULL
--! message
select distinct v from t order by k;
--> ERROR 42P10 for SELECT DISTINCT, ORDER BY expressions must appear in select list
select distinct on (k) k, v from t order by k, v desc;
--> 1|20
--> 2|20
--> NULL|5
select distinct on (k, s) id from t order by s, k, id;
--> 1
--> 2
--> 3
--> 4
--! message
select distinct on (k) k from t order by v;
--> ERROR 42P10 SELECT DISTINCT ON expressions must match initial ORDER BY expressions
select v as k from t order by k, id;
--> 5
--> 10
--> 20
--> 20
select v as k from t order by t.k, id;
--> 10
--> 20
--> 20
--> 5
--! message
select v as n, k as n from t order by n;
--> ERROR 42702 ORDER BY "n" is ambiguous
select v as n, v as n from t order by n limit 1;
--> 5|5
--! message
select v as n from t order by n + 1;
--> ERROR 42703 column "n" does not exist
--! message
select v from t order by 2;
--> ERROR 42P10 ORDER BY position 2 is not in select list
--! message
select v from t order by null;
--> ERROR 42601 non-integer constant in ORDER BY
--! message
select v from t order by v using =;
--> ERROR 42809 operator = is not a valid ordering operator
select id from t order by id limit 1.6 offset '1';
--> 2
--> 3
select id from t order by id limit all offset null;
--> 1
--> 2
--> 3
--> 4
select v from t order by v desc fetch first 1 row with ties;
--> 20
--> 20
select id, (select count(*) from (select from t limit o.id) s) from t o order by 1;
--> 1|1
--> 2|2
--> 3|3
--> 4|4
--! message
select id from t limit v;
--> ERROR 42P10 argument of LIMIT must not contain variables
--! message
select id from t limit true;
--> ERROR 42804 argument of LIMIT must be type bigint, not type boolean
--! message
select count(*) from t for update;
--> ERROR 0A000 FOR UPDATE is not allowed with aggregate functions
--! message
select distinct k from t for share;
--> ERROR 0A000 FOR SHARE is not allowed with DISTINCT clause
--! message
select k from t group by k for no key update;
--> ERROR 0A000 FOR NO KEY UPDATE is not allowed with GROUP BY clause
--! message
select * from t for update of u;
--> ERROR 42P01 relation "u" in FOR UPDATE clause not found in FROM clause
--! message
select * from t left join t u using (id) for key share;
--> ERROR 0A000 FOR KEY SHARE cannot be applied to the nullable side of an outer join
--! message
select 1 union select 2 for update;
--> ERROR 0A000 FOR UPDATE is not allowed with UNION/INTERSECT/EXCEPT
select t.id from t left join t u on u.id = t.k where t.id = 1 for update of t;
--> 1
select * from (select id from t where id = 2) s for share skip locked;
--> 2
begin read only;
--! message
select id from t for update;
--> ERROR 25006 cannot execute SELECT FOR UPDATE in a read-only transaction
rollback;
