-- NOT NULL may spare the rows that are there.
create table t (a int, b int);
create table u () inherits (t);
insert into t values (null, 1);
alter table t add constraint needed not null a not valid;
insert into u values (null, 2);
--> ERROR 23502
alter table t alter b type bigint;
select * from t where a is null;
--> NULL|1
alter table t add primary key (a);
--> ERROR 55000
alter table t validate constraint needed;
--> ERROR 23502
update t set a = 1;
--> changed 1
alter table t validate constraint needed;
select conrelid::regclass, convalidated, conislocal, coninhcount from pg_constraint where conname = 'needed' order by 1;
--> t|t|t|0
--> u|t|f|1

-- A view may rely on a field that it gets from a function.
create function rows_of_t() returns setof t language sql as 'select * from t';
create view through as select b from rows_of_t();
alter table t alter b type text;
--> ERROR 0A000
alter table t drop b;
--> ERROR 2BP01

create schema zoo
    create view keepers as select name from staff
    create table staff (id int default nextval('ids'), name text)
    create sequence ids
    create index on staff (name);
insert into zoo.staff (name) values ('mahout');
select * from zoo.keepers;
--> mahout
show search_path;
--> "$user", public
create schema elsewhere create table public.misplaced (a int);
--> ERROR 42P15

create publication news for table only t;
alter publication news add table zoo.staff, u;
alter publication news add table u;
--> ERROR 42710
alter publication news drop table only t;
alter publication news drop table only t;
--> ERROR 42704
alter publication news set (publish = 'insert');
alter publication news rename to olds;
select pubname, tablename, pubupdate from pg_publication_tables join pg_publication using (pubname) order by 2;
--> olds|staff|f
--> olds|u|f

-- Prepared statements and routines follow their types.
create type mood as enum ('sad');
create function felt(m mood default 'sad') returns text language plpgsql as $$
declare copy mood := m; begin return copy; end $$;
prepare feel(mood) as select $1 > 'sad', felt($1);
execute feel('sad');
--> f|sad
alter type mood add value 'glad';
execute feel('glad');
--> t|glad
alter type mood rename value 'sad' to 'blue';
select felt();
--> blue

create temp table scratch (id serial);
begin read only;
insert into scratch default values returning id;
--> 1
insert into t values (5, 5);
--> ERROR 25006
rollback;

create domain positive as int check (value > 0);
create table load (id int primary key, size positive default 7, twice int generated always as (id * 2) stored);
--! copy
--< 1,d
--< 2,0
--< 3,3
--< 4,4
copy load from stdin (format csv, default 'd', on_error ignore, log_verbosity verbose) where id < 4;
--> copied 2
select * from load order by id;
--> 1|7|2
--> 3|3|6
copy load (twice) from stdin;
--> ERROR 42P10
