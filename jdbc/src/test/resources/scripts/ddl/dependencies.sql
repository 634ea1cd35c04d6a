create schema zoo;
create schema zoo;
--> ERROR 42P06
create schema if not exists zoo;
--> NOTICE 42P06 schema "zoo" already exists, skipping
create schema pg_mine;
--> ERROR 42939
create sequence zoo.tickets;
create function zoo.positive(n int) returns bool language plpgsql immutable as $$ begin return n > 0; end $$;
create table visits (ticket int default nextval('zoo.tickets'), guests int check (zoo.positive(guests)));
create table zoo.cages (id serial);
insert into visits (guests) values (2) returning ticket;
--> 1
--! message
drop sequence zoo.tickets;
--> ERROR 2BP01 cannot drop sequence zoo.tickets because other objects depend on it
--! message
drop function zoo.positive;
--> ERROR 2BP01 cannot drop function zoo.positive(integer) because other objects depend on it
drop sequence zoo.cages_id_seq;
--> ERROR 2BP01
drop schema zoo;
--> ERROR 2BP01
drop sequence zoo.tickets cascade;
--> NOTICE 00000 drop cascades to default value for column ticket of table visits
drop schema zoo cascade;
--> NOTICE 00000 drop cascades to 3 other objects
insert into visits (guests) values (-1) returning ticket;
--> NULL
drop schema if exists zoo;
--> NOTICE 00000 schema "zoo" does not exist, skipping
drop schema pg_catalog;
--> ERROR 2BP01

-- Objects dropped together do not stand in each other's way.
create table first (id serial);
create table second (id int default nextval('first_id_seq'));
drop table first;
--> ERROR 2BP01
drop table first, second;

-- A publication loses its dropped tables.
create table sent (a int primary key);
create publication news for table sent with (publish = 'insert, update');
create publication news for all tables;
--> ERROR 42710
create publication other with (publish = 'merge');
--> ERROR 42601
drop table sent;
drop publication news;
drop publication if exists news;
--> NOTICE 00000 publication "news" does not exist, skipping

-- The search path.
create schema a;
create schema b;
set search_path = missing, b, a;
create table place (n int);
create table a.place (n int);
select current_schema, current_schemas(true), 'place'::regclass, 'a.place'::regclass, to_regclass('nothing');
--> b|{pg_catalog,b,a}|place|a.place|NULL
select 'nothing'::regclass;
--> ERROR 42P01
select 'nowhere.nothing'::regclass;
--> ERROR 42P01
set search_path = '';
create table place (n int);
--> ERROR 3F000
reset search_path;

-- Functions.
create function twice(n int) returns int language plpgsql as $$ begin return 2 * n; end $$;
create function twice(m int) returns int language plpgsql as $$ begin return 0; end $$;
--> ERROR 42723
create or replace function twice(n int) returns text language plpgsql as $$ begin return ''; end $$;
--> ERROR 42P13
create or replace function twice(m int) returns int language plpgsql as $$ begin return 0; end $$;
--> ERROR 42P13
select twice(4);
--> 8
create or replace function twice(n int) returns int language plpgsql as $$ begin return n + n + 1; end $$;
select twice(4);
--> 9
create function twice(t text, glue text default '-') returns text language plpgsql as $$ begin return t || glue || t; end $$;
select twice('a'::text);
--> a-a
create function bad(a int default 1, b int) returns int language plpgsql as $$ begin end $$;
--> ERROR 42P13
create function bad(a int, a int) returns int language plpgsql as $$ begin end $$;
--> ERROR 42P13
create function bad() returns anyelement language plpgsql as $$ begin end $$;
--> ERROR 42P13
create function bad() returns int language cobol as '';
--> ERROR 42704
create function bad() returns int language plpgsql as $$ begin nonsense $$;
--> ERROR 42601
drop function twice;
--> ERROR 42725
drop function twice(bigint);
--> ERROR 42883
drop function twice(int);
drop function twice;
drop function if exists twice;
--> NOTICE 00000 function twice() does not exist, skipping
