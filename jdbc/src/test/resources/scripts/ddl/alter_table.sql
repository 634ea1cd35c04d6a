create table t (a int, b text);
insert into t values (1, 'one'), (2, null), (2, 'two');

-- New columns: old rows keep the default of their time.
alter table t add c int default 7, add d text;
alter table t alter c set default 8;
insert into t (a) values (3);
select * from t order by a, b;
--> 1|one|7|NULL
--> 2|two|7|NULL
--> 2|NULL|7|NULL
--> 3|NULL|8|NULL
alter table t add c int;
--> ERROR 42701
alter table t add if not exists c int;
--> NOTICE 42701 column "c" of relation "t" already exists, skipping
alter table t add e int not null;
--> ERROR 23502
alter table t add id serial primary key;
select id, a, c from t order by id;
--> 1|1|7
--> 2|2|7
--> 3|2|7
--> 4|3|8

-- Constraints are checked against the rows.
alter table t alter b set not null;
--> ERROR 23502
alter table t add unique (a);
--> ERROR 23505
--! message
alter table t add check (a < 3);
--> ERROR 23514 check constraint "t_a_check" of relation "t" is violated by some row
alter table t add constraint small check (a < 10);
alter table t add constraint small check (a < 11);
--> ERROR 42710
alter table t add primary key (a);
--> ERROR 42P16
alter table t alter id drop not null;
--> ERROR 42P16
alter table t drop constraint t_pkey;
alter table t add primary key (b);
--> ERROR 23502
alter table t drop constraint t_id_not_null;
alter table t drop constraint missing;
--> ERROR 42704
alter table t drop constraint if exists missing;
--> NOTICE 00000 constraint "missing" of relation "t" does not exist, skipping

-- Renaming keeps checks and defaults working.
alter table t rename a to amount;
alter table t rename amount to b;
--> ERROR 42701
alter table t rename constraint small to modest;
alter table t rename to u;
alter sequence t_id_seq rename to counter;
--! message
insert into u (amount) values (50);
--> ERROR 23514 new row for relation "u" violates check constraint "modest"
create schema archive;
alter table u set schema archive;
insert into archive.u (amount) values (5) returning id;
--> 6
select pg_get_serial_sequence('archive.u', 'id');
--> archive.counter
alter table archive.u set schema public;

-- A dropped column takes its checks, indexes and sequence along.
create index u_amount on u (amount, c);
alter table u drop amount, drop id;
select relname from pg_class where relname in ('u', 'u_amount', 'counter');
--> u
alter table u add amount int;
insert into u (amount) values (50);
select * from u order by b, c, amount;
--> one|7|NULL|NULL
--> two|7|NULL|NULL
--> NULL|7|NULL|NULL
--> NULL|8|NULL|50
--> NULL|8|NULL|NULL
--> NULL|8|NULL|NULL
alter table u drop missing;
--> ERROR 42703
alter table u drop if exists missing;
--> NOTICE 00000 column "missing" of relation "u" does not exist, skipping
alter table if exists missing add a int;
--> NOTICE 00000 relation "missing" does not exist, skipping

-- Changing a type rewrites the rows and the indexes.
create table v (a int unique check (a > 0), b text default '5');
insert into v values (1, '10'), (2, '20');
alter table v alter a type numeric(5, 1);
alter table v alter b type int;
--> ERROR 42804
alter table v alter b drop default, alter b type int using b::int + 1;
alter table v alter a type numeric using 1;
--> ERROR 23505
alter table v alter a type numeric using -a;
--> ERROR 23514
select * from v where a = 2;
--> 2.0|21

-- Replica identity, storage and parameters.
alter table v replica identity using index v_a_key;
--> ERROR 42809
alter table v alter a set not null;
alter table v replica identity using index v_a_key;
alter table v alter a drop not null;
--> ERROR 42P16
alter table v alter b set storage external;
--> ERROR 0A000
alter table v set (fillfactor = 50, autovacuum_enabled = false);
alter table v reset (fillfactor);
select relreplident, reloptions from pg_class where relname = 'v';
--> i|{autovacuum_enabled=false}

-- Each USING reads the row as it was before the statement.
create table w (a int, b int, c text, d varchar(3) default 'abc');
insert into w values (1, 2, 'three');
alter table w alter a type text using b || c, alter b type bigint using a * 10, drop c, alter d type text;
insert into w (a) values ('new');
select * from w order by b;
--> 2three|10|abc
--> new|NULL|abc
alter table w alter b type int, alter b type bigint;
--> ERROR 0A000

-- NOT NULL constraints have names too.
create table x (a int not null, b serial constraint mine not null, constraint x_a_not_null check (a > 0));
alter table x add constraint again not null a;
--> ERROR 55000
alter table x drop constraint x_a_not_null1, drop constraint mine;
insert into x values (null, null);

-- Stored expressions survive odd names and another search path.
create table "Odd ""Name" ("it's" serial, "B" text default 'a''b\' check ("B" <> 'x''y' and tableoid::regclass::text <> 'nothing'));
alter table "Odd ""Name" rename "B" to "select";
set search_path = '';
insert into public."Odd ""Name" default values returning *;
--> 1|a'b\
insert into public."Odd ""Name" ("select") values ('x''y');
--> ERROR 23514
reset search_path;
