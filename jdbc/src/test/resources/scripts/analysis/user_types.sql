-- Domains, composites and enums in expressions and assignments.
create domain positive as int default 1 check (value > 0);
create domain small as positive not null check (value < 10);
create domain code as varchar(3);
create domain ints as int[] check (cardinality(value) < 3);
create type pair as (n positive, day date);
create type mood as enum ('low', 'high');
select 5::small + 1, '7'::small, null::positive, 'abcd'::code, pg_typeof(coalesce(1::small, 2::small)), pg_typeof(coalesce(1::small, 2)), max(2::small);
--> 6|7|NULL|abc|small|integer|2
--! message
select 0::small;
--> ERROR 23514 value for domain small violates check constraint "positive_check"
--! message
select 10::small;
--> ERROR 23514 value for domain small violates check constraint "small_check"
--! message
select null::small;
--> ERROR 23502 domain small does not allow null values
--! message
select '{1,0}'::positive[];
--> ERROR 23514 value for domain positive violates check constraint "positive_check"
--! message
select '(0,)'::pair;
--> ERROR 23514 value for domain positive violates check constraint "positive_check"
--! message
select array[1, 2, 3]::ints;
--> ERROR 23514 value for domain ints violates check constraint "ints_check"
select (array[5, 6]::ints)[2], 5 = any (array[5]::ints), 'high' > 'low'::mood, 'low'::mood in ('low', 'high'), small(3);
--> 6|t|t|t|3
create table t (a small, c code, p pair, ps pair[], i ints);
insert into t (p) values (row(1, '2026-01-01')) returning *;
--> 1|NULL|(1,2026-01-01)|NULL|NULL
insert into t (a, p.day, p.n, ps[1].n) values (2, '2026-02-02', 3, 4) returning p, ps;
--> (3,2026-02-02)|{"(4,)"}
insert into t (a, p) select 3, (5, null)::pair returning (p).*, p is null, p is not null;
--> 5|NULL|f|f
--! message
insert into t (a) values (null);
--> ERROR 23502 domain small does not allow null values
--! message
insert into t (c) values ('long');
--> ERROR 22001 value too long for type character varying(3)
--! message
insert into t (p) values ((1, 2));
--> ERROR 42846 cannot cast type record to pair
--! message
insert into t (p) values (row(1));
--> ERROR 42846 cannot cast type record to pair
--! message
update t set p.n = 0;
--> ERROR 23514 value for domain positive violates check constraint "positive_check"
--! message
update t set p.nope = 0;
--> ERROR 42703 cannot assign to field "nope" of column "p" because there is no such column in data type pair
--! message
update t set p.day = 1;
--> ERROR 42804 subfield "day" is of type date but expression is of type integer
--! message
update t set a.n = 1;
--> ERROR 42804 cannot assign to field "n" of column "a" because its type small is not a composite type
--! message
update t set i[1] = 1, i[2] = 2, i[3] = 3;
--> ERROR 23514 value for domain ints violates check constraint "ints_check"
update t set p.n = (p).n + 1, ps[2] = p, i[1] = 9 where a = 2 returning p, ps, i, ps[2].day;
--> (4,2026-02-02)|{"(4,)","(3,2026-02-02)"}|{9}|2026-02-02
select a, (p).n, n(p), (t.p).day, (t).a from t where p > '(1,2026-01-01)'::pair order by p;
--> 2|4|4|2026-02-02|2
--> 3|5|5|NULL|3
--! message
select (p).nope from t;
--> ERROR 42703 column "nope" not found in data type pair
--! message
select p.n from t;
--> ERROR 42P01 missing FROM-clause entry for table "p"
create function next(p pair) returns pair language sql as $$ select ((p).n + 1, (p).day + 1)::pair $$;
select (p).next, (next(p)).n from t where a = 1;
--> (2,2026-01-02)|2
select f.*, f from t, next(p) f where a = 1;
--> 2|2026-01-02|(2,2026-01-02)
select * from unnest(array[(1, null), (2, null)]::pair[]) with ordinality;
--> 1|NULL|1
--> 2|NULL|2
create function describe(t) returns text language sql as $$ select 'row ' || $1.a $$;
select t.describe, describe(t) from t where a = 1;
--> row 1|row 1
create function anonymous() returns record language sql as $$ select 1, 'x'::text $$;
select * from anonymous() as f(n int, s text);
--> 1|x
--! message
select * from anonymous();
--> ERROR 42601 a column definition list is required for functions returning "record"
--! message
select * from next(null) as f(n int);
--> ERROR 42601 a column definition list is redundant for a function returning a named composite type
select (r).f1, (s).q from (select row(1, 2) r) u, (select 3 q) s;
--> 1|3
select v.n, s from (values (1), (2)) v(n) left join (select 1 k, null::int z) s on k = n order by 1;
--> 1|(1,)
--> 2|NULL
update t set i[1:2] = array[7, 8] where a = 2 returning i;
--> {7,8}
select concat_ws('-', variadic i) from t where a = 2;
--> 7-8
create sequence counter start 5;
select last_value, is_called from counter;
--> 5|f
select nextval('counter');
--> 5
select c.last_value, is_called from counter c;
--> 5|t
