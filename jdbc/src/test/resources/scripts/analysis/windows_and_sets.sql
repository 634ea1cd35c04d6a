-- What is checked about windows, grouping sets and WITHIN GROUP before anything runs.
create table t (k int, v int, s text);
insert into t values (1, 10, 'a'), (1, 20, 'b'), (2, 20, null), (null, null, 'c');
select k, sum(sum(v)) over (order by k), rank() over (w order by k desc) from t group by k window w as () order by 1;
--> 1|30|3
--> 2|50|2
--> NULL|50|1
--! message
select 1 from t where rank() over () = 1;
--> ERROR 42P20 window functions are not allowed in WHERE
--! message
select rank() over () from t group by 1;
--> ERROR 42P20 window functions are not allowed in GROUP BY
--! message
select sum(rank() over ()) from t;
--> ERROR 42803 aggregate function calls cannot contain window function calls
--! message
select sum(rank() over ()) over () from t;
--> ERROR 42P20 window function calls cannot be nested
--! message
select rank() over (order by rank() over ()) from t;
--> ERROR 42P20 window functions are not allowed in window definitions
--! message
select rank() from t;
--> ERROR 42809 window function rank requires an OVER clause
--! message
select abs(v) over () from t;
--> ERROR 42809 OVER specified, but abs is not a window function nor an aggregate function
--! message
select count(distinct v) over () from t;
--> ERROR 0A000 DISTINCT is not implemented for window functions
--! message
select rank() over w from t;
--> ERROR 42704 window "w" does not exist
--! message
select 1 from t window w as (), w as ();
--> ERROR 42P20 window "w" is already defined
--! message
select rank() over (w partition by k) from t window w as ();
--> ERROR 42P20 cannot override PARTITION BY clause of window "w"
--! message
select rank() over (w) from t window w as (rows 1 preceding);
--> ERROR 42P20 cannot copy window "w" because it has a frame clause
--! message
select sum(v) over (range 1 preceding) from t;
--> ERROR 42P20 RANGE with offset PRECEDING/FOLLOWING requires exactly one ORDER BY column
--! message
select sum(v) over (groups 1 preceding) from t;
--> ERROR 42P20 GROUPS mode requires an ORDER BY clause
--! message
select sum(v) over (order by s range 1 preceding) from t;
--> ERROR 0A000 RANGE with offset PRECEDING/FOLLOWING is not supported for column type text
--! message
select sum(v) over (order by v range 1.5 preceding) from t;
--> ERROR 0A000 RANGE with offset PRECEDING/FOLLOWING is not supported for column type integer and offset type numeric
--! message
select sum(v) over (rows k preceding) from t;
--> ERROR 42P10 argument of ROWS must not contain variables
--! message
select rank() over (order by v) from t group by k;
--> ERROR 42803 column "t.v" must appear in the GROUP BY clause or be used in an aggregate function
select k, v, grouping(k, v), count(*) from t where k > 0 group by cube (k, v) order by 3, 1, 2;
--> 1|10|0|1
--> 1|20|0|1
--> 2|20|0|1
--> 1|NULL|1|2
--> 2|NULL|1|1
--> NULL|10|2|1
--> NULL|20|2|2
--> NULL|NULL|3|3
select k, count(*) from t where k > 0 group by distinct rollup (k), rollup (k) order by 1;
--> 1|2
--> 2|1
--> NULL|3
select k, s, (select grouping(k)) from t where k = 2 group by s, grouping sets ((k), (), rollup ((k, s))) order by 1;
--> 2|NULL|0
--> 2|NULL|0
--> NULL|NULL|1
--> NULL|NULL|1
select grouping(k) from t where k = 1 group by k;
--> 0
--! message
select grouping(v) from t group by k;
--> ERROR 42803 arguments to GROUPING must be grouping expressions of the associated query level
--! message
select 1 from t where grouping(k) = 0;
--> ERROR 42803 grouping operations are not allowed in WHERE
select percentile_disc(0.5) within group (order by v desc), mode() within group (order by v), percentile_cont(array[0, 1]) within group (order by v) from t;
--> 20|20|{10,20}
select rank(20) within group (order by v), dense_rank(30) within group (order by v), percent_rank(20) within group (order by v desc),
    cume_dist(1, 'a') within group (order by k, s), rank(null) within group (order by s nulls first) filter (where k = 1) from t;
--> 2|3|0.25|0.4|1
select rank(1) within group (order by v), percent_rank(1) within group (order by v) from t where false;
--> 1|0
--! message
select percentile_disc(v) within group (order by v) from t;
--> ERROR 42803 column "t.v" must appear in the GROUP BY clause or be used in an aggregate function
--! message
select rank(v) within group (order by v) from t;
--> ERROR 42803 column "t.v" must appear in the GROUP BY clause or be used in an aggregate function
--! message
select rank(true) within group (order by v) from t;
--> ERROR 42804 WITHIN GROUP types integer and boolean cannot be matched
--! message
select sum() within group (order by v) from t;
--> ERROR 42809 sum is not an ordered-set aggregate, so it cannot have WITHIN GROUP
--! message
select percentile_disc(0.5, v) from t;
--> ERROR 42809 WITHIN GROUP is required for ordered-set aggregate percentile_disc
create table edge (a int, b int);
insert into edge values (1, 2), (1, 3), (2, 4), (4, 1);
with recursive r(n) as (select 1 union all select b from edge, r where a = n and b > 1) search depth first by n set path select * from r order by path;
--> 1|{(1)}
--> 2|{(1),(2)}
--> 4|{(1),(2),(4)}
--> 3|{(1),(3)}
with recursive r(n) as (select 1 union all select b from edge, r where a = n and b > 1) search breadth first by n set seq select * from r order by seq;
--> 1|(0,1)
--> 2|(1,2)
--> 3|(1,3)
--> 4|(2,4)
with recursive r(n) as (select 1 union all select b from edge, r where a = n) cycle n set seen using path select * from r order by path;
--> 1|f|{(1)}
--> 2|f|{(1),(2)}
--> 4|f|{(1),(2),(4)}
--> 1|t|{(1),(2),(4),(1)}
--> 3|f|{(1),(3)}
with recursive r(n) as (select 4 union select b from edge, r where a = n) search depth first by n set o cycle n set seen to 'y' default 'n' using path select n, seen from r order by o;
--> 4|n
--> 1|n
--> 2|n
--> 4|y
--> 3|n
--! message
with recursive r(n) as (select 1 union all select n from r) search depth first by m set path select 1;
--> ERROR 42601 search column "m" not in WITH query column list
--! message
with recursive r(n) as (select 1 union all select n from r) cycle m set seen using path select 1;
--> ERROR 42601 cycle column "m" not in WITH query column list
--! message
with r(n) as (select 1) cycle n set seen using path select 1;
--> ERROR 42601 WITH query is not recursive
with recursive r(n) as (with step as (select 2 d) select d from step union all select n + d from r, step where n < 5) select * from r;
--> 2
--> 4
--> 6
with recursive r(n) as (select 0 union all select (n + 1) % 2 from r where not seen) cycle n set seen using path select * from r order by path;
--> 0|f|{(0)}
--> 1|f|{(0),(1)}
--> 0|t|{(0),(1),(0)}
