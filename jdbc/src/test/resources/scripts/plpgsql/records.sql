-- Composite variables and results, and what a trigger's function is given.
create table herd (id int primary key, name varchar(5), tags text[]);
insert into herd values (1, 'Ayu', '{old}'), (2, 'Bima', null);
create function renamed(h herd, name text) returns herd language plpgsql as $$
begin h.name := name; h.tags[2] := 'new'; return h; end $$;
select renamed(h, 'Dewi') from herd h order by id;
--> (1,Dewi,"{old,new}")
--> (2,Dewi,[2:2]={new})
select * from renamed(null, 'Eka');
--> NULL|Eka|[2:2]={new}
select renamed(null, 'too long');
--> ERROR 22001
create function everyone() returns setof herd language plpgsql as $$
declare h herd;
begin
    return query select * from herd order by id;
    h := row(3, 'Citra');
    return next h;
    return next (4, 'x'::varchar(5), null::text[]);
end $$;
select id, name from everyone();
--> 1|Ayu
--> 2|Bima
--> 3|Citra
--> 4|x
create function misfit() returns herd language plpgsql as $$ begin return (1, 2); end $$;
select misfit();
--> ERROR 42804
create function anything(n int) returns record language plpgsql as $$
declare r record; begin select n as a, 'b'::text as b into r; return r; end $$;
select anything(1);
--> (1,b)
select * from anything(2) as (x int, y text);
--> 2|b
create function first_row() returns herd language sql as 'select * from herd order by id';
create function whole_rows() returns setof herd language sql as 'select h from herd h order by id';
select (first_row()).name, count(*) from whole_rows();
--> Ayu|2
do $$
declare r record; h herd; a int; b text;
begin
    raise notice '% %', r is null, h is null;
    select * into r from herd where id = 1;
    r.id := 10;
    h := r;
    insert into herd select h.*;
    raise notice '% % %', h, h is distinct from null, (h).name;
    foreach a, b in array array[h, h] loop raise notice '% %', a, b; end loop;
    r := 5;
end $$;
--> NOTICE 00000 t t
--> NOTICE 00000 (10,Ayu,{old}) t Ayu
--> NOTICE 00000 10 Ayu
--> NOTICE 00000 10 Ayu
--> ERROR 0A000

-- A function follows changes to the types of its variables.
create function blank() returns text language plpgsql as $$ declare h herd%rowtype; begin h.id := 0; return h; end $$;
select blank();
--> (0,,)
alter table herd drop column tags;
select blank();
--> (0,)

-- Assigning to an element never shows through another holder of the array.
create function bump(inout a int[]) language plpgsql as $$ begin a[1] := a[1] + 1; end $$;
do $$
declare a int[] := '{1,2,3}'; b int[]; grid numeric(3, 1)[] := '{{0,0},{0,0}}'; c refcursor; x int; r record;
begin
    a[1] := 10;
    b := a;
    a[2] := 20;
    open c for select a[3] from generate_series(1, 1);
    a[3] := 30;
    select a as held into r;
    a[1] := 11;
    fetch c into x;
    raise notice '% % % %', a, b, x, r;
    foreach x in array a loop a[3] := 0; b[1] := x; end loop;
    raise notice '% % % %', b, bump(a), bump(a), a;
    a[5] := 5;
    grid[2][1] := 1.26;
    raise notice '% %', a, grid;
end $$;
--> NOTICE 00000 {11,20,30} {10,2,3} 3 ("{10,20,30}")
--> NOTICE 00000 {30,2,3} {12,20,0} {12,20,0} {11,20,0}
--> NOTICE 00000 {11,20,0,NULL,5} {{0.0,0.0},{1.3,0.0}}
create function primes(upto int) returns int language plpgsql as $$
declare crossed boolean[] := array_fill(false, array[upto]); total int := 0;
begin
    for n in 2..array_length(crossed, 1) loop
        continue when crossed[n];
        total := total + 1;
        for multiple in 2 * n..upto by n loop crossed[multiple] := true; end loop;
    end loop;
    return total;
end $$;
select primes(100000);
--> 9592

create function second_of(r record) returns text language plpgsql as $$ begin return (r).name; end $$;
select second_of(h) from herd h order by id;
--> Ayu
--> Bima
create function bounds(span anyrange) returns anyarray language plpgsql as $$ begin return array[lower(span), upper(span)]; end $$;
select bounds(int4range(1, 5)), bounds(numrange(0.5, 2));
--> {1,5}|{0.5,2}
create function spanning(x anyelement) returns anyrange language sql as 'select null';
--> ERROR 42P13
do $$ #variable_conflict use_variable
declare id int := 7; begin raise notice '%', (select max(id) from herd); end $$;
--> NOTICE 00000 7
