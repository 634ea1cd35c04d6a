create type priced as (id int, price numeric(6, 1), code char(3));
create table exact (id int, price numeric(6, 1), code char(3));
create table loose (id int, price numeric, code char(2));
insert into exact values (1, 1.25, 'a');
insert into loose values (2, 1.25, 'b');
-- One statement meets rows that fit the variable as they are, and rows that must be converted.
create function read_each(variadic queries text[]) returns setof text language plpgsql as $$
declare p priced; query text;
begin foreach query in array queries loop execute query into p; return next p::text; end loop; end $$;
select read_each('table exact', 'table loose', 'select 3.6, ''2.55''', 'table exact', 'select id from exact where false');
--> (1,1.3,"a  ")
--> (2,1.3,"b  ")
--> (4,2.6,)
--> (1,1.3,"a  ")
--> (,,)
-- A field keeps its name while its place and its type change.
create function field_of_each(variadic queries text[]) returns setof text language plpgsql as $$
declare r record; query text;
begin foreach query in array queries loop for r in execute query loop return next r.a::text; end loop; end loop; end $$;
select field_of_each('select 1 a, 2 b union all select 3, 4', 'select 5 b, 6 a', 'select 7 a, 8 b');
--> 1
--> 3
--> 6
--> 7
select field_of_each('select 1 a', 'select 2 b');
--> ERROR 42703
