-- Defaults and checks are stored as text, and mean afterwards what they meant when they were written.
create schema hidden;
create function hidden."Twice"(n int) returns int immutable language sql as $$ select n * 2 $$;
create sequence hidden.counter;
set search_path = public, hidden;
set datestyle = 'ISO, DMY';
set timezone = 'Asia/Tokyo';
create table t (
    a int default "Twice"(-3) - -1,
    b bigint default nextval('counter'),
    c date default '02/03/2026',
    d timestamptz default '2026-01-01 09:00',
    e text default 'it''s \ ' || 1.50 || upper('x'),
    f char(4) default 'abcdef'::char(2),
    g numeric(5, 1) default 1e2 / 3,
    h int[] default (array[1.5, 2, 3])[2:],
    i text default case 2 when 1 then 'one' else nullif('two', 'x') end,
    j bool default 1 in (2, 3) or null is distinct from 1 and not 2 + 1 = any ('{3}'),
    k interval default interval '90' minute,
    l float8 default greatest(-0.1::float8, '-inf'),
    m varchar(2)[] default array['a'],
    n bool default localtimestamp(0) <= current_date + 2 and current_user = session_user,
    o bytea default '\x00ff',
    p text default coalesce(null, 12345::varchar(3), concat(1, 'b')),
    q int default ('4' || '2')::int,
    "R r" varchar(5) default 'x' check ("R r" in ('x', 'y') and "R r" like '_' and length("R r") between 1 and 2));
--> ERROR 42601
reset search_path;
set datestyle = 'ISO, MDY';
set timezone = 'UTC';
insert into t default values returning *;
--> ERROR 42P01
insert into t ("R r") values ('z');
--> ERROR 42P01
create table long (s varchar(2) default 'abc', u varchar(2)[] default array['abc']);
insert into long (u) values (null);
--> ERROR 22001
insert into long (s) values (null);
--> ERROR 22001
--! message
create table bad (a int default true);
--> ERROR 42804 column "a" is of type integer but default expression is of type boolean
--! message
create table bad (a int, b int default a);
--> ERROR 0A000 cannot use column reference in DEFAULT expression
--! message
create table bad (a int default (select 1));
--> ERROR 0A000 cannot use subquery in DEFAULT expression
--! message
create table bad (a int default sum(1));
--> ERROR 42803 aggregate functions are not allowed in DEFAULT expressions
--! message
create table bad (a int default generate_series(1, 2));
--> ERROR 0A000 set-returning functions are not allowed in DEFAULT expressions
--! message
create table bad (a int default $1);
--> ERROR 42P02 there is no parameter $1
--! message
create table bad (a int check (a));
--> ERROR 42804 argument of CHECK must be type boolean, not type integer
--! message
create table bad (a int check (b > 0));
--> ERROR 42703 column "b" does not exist
--! message
create table bad (a int check (a in (select 1)));
--> ERROR 0A000 cannot use subquery in check constraint
--! message
create table bad (a int check (ctid is null));
--> ERROR 42P10 system column "ctid" reference in check constraint is invalid
