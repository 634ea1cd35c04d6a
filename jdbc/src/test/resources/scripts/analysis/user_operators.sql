-- Operators and casts that users define.
create type cash as (cents int);
create function plus(a cash, b cash) returns cash language sql as $$ select row((a).cents + (b).cents)::cash $$;
create function near(a int, b int) returns bool immutable language sql as $$ select abs(a - b) < 2 $$;
create function flip(a text) returns text language sql as $$ select reverse(a) $$;
select 1 ~= 2;
--> ERROR 42883
create schema ops;
create operator + (leftarg = cash, rightarg = cash, function = plus, commutator = +);
create operator ops.~= (leftarg = int, rightarg = int, procedure = near);
create operator !# (rightarg = text, function = flip);
create operator === (leftarg = int, rightarg = int, function = int4eq);
select '(1)'::cash + '(2)', !# 'abc', 1 === 1, 1 operator(ops.~=) 2;
--> (3)|cba|t|t
select 1 ~= 2;
--> ERROR 42883
set search_path = public, ops;
select 1 ~= 2, 1 ~= any (array[5, 0]), 1 ~= all (select 3);
--> t|t|f
create table t (n int check (n ~= 5));
create view v as select n, n ~= any (array[3]) as a, n ~= any (select 9) as b from t;
reset search_path;
insert into t values (4);
insert into t values (9);
--> ERROR 23514
select * from v;
--> 4|t|f
--! message
create operator + (leftarg = cash, rightarg = cash, function = plus);
--> ERROR 42723 operator + already exists
--! message
create operator ## (leftarg = int, rightarg = text, function = near);
--> ERROR 42883 function near(integer, text) does not exist
--! message
create operator ## (leftarg = int, function = near);
--> ERROR 42P13 operator right argument type must be specified
--! message
drop operator ops.~= (int, int);
--> ERROR 2BP01 cannot drop operator ops.~=(integer,integer) because other objects depend on it
--! message
drop operator ## (int, int);
--> ERROR 42883 operator does not exist: integer ## integer
drop operator if exists ## (none, int);
--> NOTICE 00000 operator ## does not exist, skipping
drop operator !# (none, text);
select !# 'abc';
--> ERROR 42883
drop function near cascade;
--> NOTICE 00000 drop cascades to 3 other objects
insert into t values (9);
create function to_cash(n int) returns cash language sql as $$ select row(n * 100)::cash $$;
select 3::cash;
--> ERROR 42846
create cast (int as cash) with function to_cash(int);
select 3::cash;
--> (300)
select plus(1, 2);
--> ERROR 42883
--! message
create cast (int as cash) with function to_cash(int);
--> ERROR 42710 cast from type integer to type cash already exists
drop cast (int as cash);
create cast (int as cash) with function to_cash as implicit;
select plus(1, 2), array[1]::cash[];
--> (300)|{(100)}
create type digit as enum ('1', '2');
create cast (int as digit) with inout as assignment;
create table d (x digit);
insert into d values (2) returning x;
--> 2
--! message
create cast (text as cash) with function to_cash(int);
--> ERROR 42P17 argument of cast function must match or be binary-coercible from source data type
--! message
create cast (int as int) with inout;
--> ERROR 42P17 source data type and target data type are the same
--! message
drop cast (date as cash);
--> ERROR 42704 cast from type date to type cash does not exist
drop type digit cascade;
--> NOTICE 00000 drop cascades to 2 other objects
select oprname, oprleft::regtype from pg_operator where oprcode = 'plus'::regproc;
--> +|cash
