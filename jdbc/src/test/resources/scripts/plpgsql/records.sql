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
