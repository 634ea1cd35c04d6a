create type mood as enum ('sad', 'fine', 'glad');
create type mood as enum ();
--> ERROR 42710
create table mood (a int);
--> ERROR 42710
create table diary (day int primary key, felt mood default 'fine' check (felt <> 'sad'), before mood[]);
create index on diary (felt);
insert into diary values (1, 'glad', '{sad,fine}'), (2, default, null);
create view bright as select day from diary where felt = 'glad';
alter type mood add value 'calm' before 'glad';
alter type mood add value 'calm';
--> ERROR 42710
alter type mood add value if not exists 'calm';
--> NOTICE 42710 enum label "calm" already exists, skipping
alter type mood add value 'wild' after 'angry';
--> ERROR 22023
insert into diary values (3, 'calm');
select * from diary order by felt;
--> 2|fine|NULL
--> 3|calm|NULL
--> 1|glad|{sad,fine}
begin;
alter type mood add value 'elated';
select 'elated'::mood;
--> ERROR 55P04
rollback;
select enum_range(null::mood);
--> {sad,fine,calm,glad}

-- Renames reach defaults, checks and views.
alter type mood rename value 'glad' to 'happy';
alter type mood rename value 'fine' to 'so-so';
alter type mood rename value 'sad' to 'calm';
--> ERROR 42710
alter type mood rename to temper;
create schema inner_life;
alter type temper set schema inner_life;
insert into diary (day) values (4);
insert into diary values (5, 'sad');
--> ERROR 23514
select * from diary order by day;
--> 1|happy|{sad,so-so}
--> 2|so-so|NULL
--> 3|calm|NULL
--> 4|so-so|NULL
select * from bright;
--> 1
drop type inner_life.temper;
--> ERROR 2BP01
drop type inner_life.temper cascade;
--> NOTICE 00000 drop cascades to 3 other objects
select * from diary order by day;
--> 1
--> 2
--> 3
--> 4
drop type if exists nothing;
--> NOTICE 00000 type "nothing" does not exist, skipping
drop type diary;
--> ERROR 2BP01
drop type int4;
--> ERROR 2BP01
alter type diary add value 'x';
--> ERROR 42809

-- Domains.
create domain positive as int default 1 check (value > 0);
create domain small as positive not null constraint below_ten check (value < 10);
create domain broken as int unique;
--> ERROR 42601
create domain broken as int null not null;
--> ERROR 42601
create domain broken as void;
--> ERROR 42804
create table box (a positive, b small);
insert into box default values;
insert into box values (0, 1);
--> ERROR 23514
insert into box values (null, null);
--> ERROR 23502
insert into box values (null, 9), (50, 2);
alter domain positive set not null;
--> ERROR 23502
alter domain positive add check (value < 20);
--> ERROR 23514
alter domain positive add constraint modest check (value < 20) not valid;
alter domain positive add constraint modest check (true);
--> ERROR 42710
insert into box values (30, 1);
--> ERROR 23514
alter domain positive validate constraint modest;
--> ERROR 23514
alter domain positive rename constraint modest to humble;
alter domain positive drop constraint humble;
alter domain positive drop constraint humble;
--> ERROR 42704
insert into box values (30, 1);
alter domain positive set default 7;
insert into box default values;
alter table box add c positive;
create domain required as text not null;
alter table box add d required;
--> ERROR 23502
select * from box order by a, b;
--> 1|1|7
--> 7|1|7
--> 30|1|7
--> 50|2|7
--> NULL|9|7
create table boxes (many positive[]);
alter domain positive add check (value < 1000);
--> ERROR 0A000
drop domain box;
--> ERROR 42809
drop domain positive;
--> ERROR 2BP01
drop domain positive cascade;
--> NOTICE 00000 drop cascades to 5 other objects

-- Composite types.
create type pair as (x int, y text);
create type twice as (x int, x int);
--> ERROR 42701
create table pair (a int);
--> ERROR 42P07
create sequence pair;
--> ERROR 42P07
create table holder (p pair primary key);
insert into holder values ((1, 'one'));
create view firsts as select (p).x from holder;
alter type pair add attribute z bool;
insert into holder values ((1, 'one', null));
--> ERROR 23505
alter type pair add attribute self pair;
--> ERROR 42P16
alter type pair alter attribute y type varchar;
--> ERROR 0A000
alter type pair rename attribute x to w;
select * from firsts;
--> 1
alter type pair drop attribute w;
--> ERROR 2BP01
alter type pair drop attribute y;
select * from holder;
--> (1,)
drop table pair;
--> ERROR 42809

-- A table's row type.
create table point3 (x int, y int);
create table path3 (start point3);
insert into path3 values ((1, 2));
alter table point3 add z int;
alter table point3 add t int default 0;
--> ERROR 0A000
alter table point3 alter x type bigint;
--> ERROR 0A000
alter table point3 add trail path3;
--> ERROR 42P16
alter table point3 rename to spot;
select start, (start).z, null::spot from path3;
--> (1,2,)|NULL|NULL
drop table spot;
--> ERROR 2BP01
create function origin() returns spot language sql as 'select 0, 0, 0';
drop table spot cascade;
--> NOTICE 00000 drop cascades to 2 other objects
