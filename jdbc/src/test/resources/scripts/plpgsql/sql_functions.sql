-- Functions in LANGUAGE sql.
create table herd (id int primary key, name text);
create function twice(n int) returns bigint language sql immutable as 'select n + $1';
create function thrice(n int) returns int return n * 3;
create function adopt(id int, name text default 'calf') returns int language sql as $$
    delete from herd where herd.id = adopt.id;
    insert into herd values (id, name) returning id + 100
$$;
create function named(name text) returns setof int language sql stable
begin atomic select id from herd where name = named.name order by id; end;
create function first_of(out id int, out name text) language sql as 'select * from herd order by id';
create function clear() returns void language sql as 'delete from herd';
select twice(4), thrice(4), twice(null);
--> 8|12|NULL
select adopt(2), adopt(1), adopt(3, 'Ayu'), adopt(2);
--> 102|101|103|102
select * from named('calf');
--> 1
--> 2
select * from first_of();
--> 1|calf
select clear();
--> NULL
select * from first_of();
--> NULL|NULL
select count(*) from named('calf');
--> 0

create function factorial_of(n int) returns numeric language sql as
    'select case when n < 2 then 1 else n * factorial_of(n - 1) end';
select factorial_of(25);
--> 15511210043330985984000000

create function wrong() returns int language sql as $$ select 'x'::text $$;
--> ERROR 42P13
create function wrong() returns int language sql as 'select 1, 2';
--> ERROR 42P13
create function wrong() returns int language sql as 'delete from herd';
--> ERROR 42P13
create function wrong() returns int language sql as 'select id from nowhere';
--> ERROR 42P01
create function wrong() returns int language sql as 'select $1';
--> ERROR 42P02

-- A body in the standard's form depends on what it uses.
create function nine_times(n int) returns int return thrice(thrice(n));
drop function thrice;
--> ERROR 2BP01
drop table herd;
--> ERROR 2BP01
drop function named;
drop table herd;
create function wrong(x anyelement) returns int return 1;
--> ERROR 42P13
