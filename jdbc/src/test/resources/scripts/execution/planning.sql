-- Ties of a small sort come in PostgreSQL's order, also under a limit.
select string_agg(i::text, ' ') from (select i from generate_series(1, 60) i order by i * i % 5) s;
--> 35 55 15 50 30 25 45 20 60 10 5 40 46 4 6 9 11 14 16 19 21 24 26 29 31 34 36 39 41 44 1 49 51 54 56 59 37 38 52 12 53 42 43 58 8 22 23 3 18 47 27 28 48 17 2 32 33 7 13 57
select string_agg(i::text, ' ') from (select i from generate_series(1, 60) i order by i * i % 5 desc limit 9) s;
--> 17 18 12 13 3 7 8 2 22
-- Mixed time types, around a change of the clocks.
set timezone = 'America/New_York';
create table event (day date, at timestamp, a int, b int);
insert into event select t::date, t, i % 4, i
from generate_series(timestamp '2024-11-02', '2024-11-04', '30 min') with ordinality g(t, i);
create index on event (day);
create index on event (at);
create index on event (a, b);
set enable_seqscan = off;
select count(*) from event where at >= timestamptz '2024-11-03 05:30+00';
--> 47
select count(*) from event where at < timestamptz '2024-11-03 06:30+00';
--> 51
select count(*) from event where day < timestamp '2024-11-03 00:01' and day >= timestamp '2024-11-02 00:01';
--> 48
select count(*) from event where day = timestamptz '2024-11-03 04:00+00';
--> 48
select count(*) from event x join event y on x.day = y.at;
--> 97
select a, b from event where (a, b) > (1, 93) order by a, b limit 3;
--> 1|97
--> 2|2
--> 2|6
select a, count(*) from event group by a order by a desc limit 2;
--> 3|24
--> 2|24
reset all;
-- An inlined function follows its replacement, and computes an argument once.
create sequence ticks;
create function twice(n bigint) returns bigint language sql as 'select n + n';
create function outer_twice(bigint) returns bigint language sql as 'select twice($1)';
prepare doubled as select outer_twice(nextval('ticks'));
execute doubled;
--> 2
create or replace function twice(n bigint) returns bigint language sql as 'select n * 100';
execute doubled;
--> 200
create function or_zero(int) returns int strict language sql as 'select coalesce($1, 0)';
select or_zero(nullif(a, 1)) from event where b < 3 order by b;
--> NULL
--> 2
-- NOT IN past the memory for its hash table.
set work_mem = '64kB';
select count(*) from generate_series(1, 30000) i where i not in (select 2 * j from generate_series(1, 20000) j);
--> 15000
reset work_mem;
-- Grouping.
select a as x, a as y from event where a < 2 group by grouping sets (x, y) order by 1, 2;
--> 0|NULL
--> 1|NULL
--> NULL|0
--> NULL|1
select * from (select 1 as x, a from event group by grouping sets (1, 2)) s where x = 1 and a = 1;
select a, rank(a) within group (order by b nulls first) from event group by rollup (a) order by a;
--> 0|1
--> 1|1
--> 2|1
--> 3|1
--> NULL|1
select (select max(b) from event y where y.a = x.a), count(*) from event x
group by (select max(b) from event y where y.a = x.a) order by 1;
--> 94|24
--> 95|24
--> 96|24
--> 97|25
select 1 from event where 1 / (a - a) = 1 having true;
--> 1
-- Functions with several outputs, and sets in window keys.
select (jsonb_each(jsonb_array_elements('[{"a": 1}, {"b": 2}]'))).*;
--> a|1
--> b|2
select count(*) over (partition by generate_series(1, 2)) from (values (1), (2)) v;
--> 2
--> 2
--> 2
--> 2
select j from (values (1), (999)) v(x) left join (event join (select 1 as b) o using (b)) j on j.b = x order by x;
--> (1,2024-11-02,"2024-11-02 00:00:00",1)
--> NULL
-- A user's aggregate takes rows back out of a moving frame.
create function note_in(text, int) returns text strict language sql as $$ select $1 || '+' || $2 $$;
create function note_out(text, int) returns text strict language sql as $$ select $1 || '-' || $2 $$;
create aggregate noted(int) (sfunc = note_in, stype = text, initcond = 'plain',
    msfunc = note_in, minvfunc = note_out, mstype = text, minitcond = 'moving');
select noted(i) over (order by i rows 1 preceding), noted(i) over (order by i) from generate_series(1, 3) i;
--> moving+1|plain+1
--> moving+1+2|plain+1+2
--> moving+1+2-1+3|plain+1+2+3
create aggregate broken(int) (sfunc = note_in, stype = text, initcond = '', msfunc = note_in);
--> ERROR 42P13
create aggregate mean(int) (sfunc = int4_avg_accum, stype = int8[], finalfunc = int8_avg, initcond = '{0,0}');
select mean(b) from event;
--> 49.0000000000000000
select row(1.0) *= row(1.00), row('a'::text) *< row('b'::text);
--> ERROR 42883
-- EXPLAIN.
create table plain (a int);
explain (costs off, format json) select * from plain where a > 1;
--> [\n  {\n    "Plan": {\n      "Node Type": "Seq Scan",\n      "Parallel Aware": false,\n      "Async Capable": false,\n      "Relation Name": "plain",\n      "Alias": "plain",\n      "Disabled": false,\n      "Filter": "(a > 1)"\n    }\n  }\n]
explain (costs off, format yaml) select a from plain p;
--> - Plan: \n    Node Type: "Seq Scan"\n    Parallel Aware: false\n    Async Capable: false\n    Relation Name: "plain"\n    Alias: "p"\n    Disabled: false
explain (costs off, generic_plan) select * from plain where a = $1;
--> Seq Scan on plain
-->   Filter: (a = $1)
explain (costs off) create table copied as select * from plain;
--> Seq Scan on plain
explain (timing) select 1;
--> ERROR 22023
explain (format html) select 1;
--> ERROR 22023

select g, g = any (array(select nullif(i, 2) from generate_series(1, 3) i)), g <> all (array(select 1 where false))
from generate_series(0, 3) g;
--> 0|NULL|t
--> 1|t|t
--> 2|NULL|t
--> 3|t|t
select g, var_samp(g * g) over (order by g rows 2 preceding) from generate_series(1, 5) g;
--> 1|NULL
--> 2|4.5000000000000000
--> 3|16.3333333333333333
--> 4|36.3333333333333333
--> 5|64.3333333333333333
