-- SQL inside PL/pgSQL.
create table herd (id int primary key, name text, weight numeric(6, 1));
insert into herd values (1, 'Ayu', 2700), (2, 'Bima Besar', 4100.5), (3, null, null);

do $$
declare
    total bigint;
    label herd.name%type;
    one record;
    whole herd%rowtype;
begin
    select count(*), max(name) into total, label from herd;
    raise notice '% % %', total, label, found;
    select into one id, name from herd where id = 2;
    raise notice '% % %', one, one.id + 1, one.name;
    one.id := '7';
    raise notice '%', one.id;
    raise notice '% %', whole, whole.id;
    select * into whole from herd where id = 3;
    whole.weight := 1.26;
    raise notice '%', whole;
    whole := row(9, 'Citra', 12.34);
    one := whole;
    raise notice '%', one.weight;
    select name into label from herd where id = 99;
    raise notice '% %', label, found;
    update herd set weight = weight + total where id < 3;
    get diagnostics total = row_count;
    raise notice '% %', total, found;
    insert into herd values (whole.id, whole.name) returning id * 2 into total;
    perform from herd where false;
    raise notice '% %', total, found;
    total := (select sum(id) from herd) + 1;
    label := name from herd where id = 1;
    select total + 1 into total;
    raise notice '% %', total, label;
end $$;
--> NOTICE 00000 3 Bima Besar t
--> NOTICE 00000 (2,"Bima Besar") 3 Bima Besar
--> NOTICE 00000 7
--> NOTICE 00000 <NULL> <NULL>
--> NOTICE 00000 (3,,1.3)
--> NOTICE 00000 12.3
--> NOTICE 00000 <NULL> f
--> NOTICE 00000 2 t
--> NOTICE 00000 18 f
--> NOTICE 00000 17 Ayu

do $$ declare n int; begin select id into strict n from herd; end $$;
--> ERROR P0003
do $$ declare n int; begin select id into strict n from herd where false; end $$;
--> ERROR P0002
do $$ declare n int; begin update herd set name = name returning id into n; end $$;
--> ERROR P0003
do $$ declare n int; begin n := id from herd; end $$;
--> ERROR 21000
do $$ begin select 1; end $$;
--> ERROR 42601
do $$ declare r record; begin raise notice '%', r.id; end $$;
--> ERROR 55000
do $$ declare r record; begin select 1 as a into r; raise notice '%', r.b; end $$;
--> ERROR 42703
do $$ declare id int := 1; begin perform from herd where id = 1; end $$;
--> ERROR 42702
do $$ #variable_conflict use_column
declare id int := 2; begin perform from herd where id = 1; raise notice '%', found; end $$;
--> NOTICE 00000 t
do $$ begin savepoint a; end $$;
--> ERROR 0A000

-- A loop does not see the rows that its body adds, and a record may change its columns.
do $$
declare
    r record;
    a int;
    b text;
    query text;
begin
    for r in select id from herd order by id loop
        insert into herd (id) values (r.id + 100);
    end loop;
    for a, b in select count(*), 'rows' from herd loop raise notice '% %', a, b; end loop;
    foreach query in array array['select 1 as v', 'select 0.5 as u, 25 as v'] loop
        for r in execute query loop
            raise notice '% %', r.v * 2, (select r.v);
        end loop;
    end loop;
    execute 'select name from herd where id = $1 + $2' into b using 1, 1;
    execute 'create table made (n int); insert into made values (1), (2)';
    get diagnostics a = row_count;
    raise notice '% %', a, b;
    execute null;
end $$;
--> NOTICE 00000 8 rows
--> NOTICE 00000 2 1
--> NOTICE 00000 50 25
--> NOTICE 00000 2 Bima Besar
--> ERROR 22004

create function heavier(than numeric, out id int, out name text) returns setof record language plpgsql as $$
begin
    return query select h.id, h.name from herd h where weight > than order by 1;
    id := 0;
    name := found::text;
    return next;
end $$;
select * from heavier(3000);
--> 2|Bima Besar
--> 0|true
create function squares(n int) returns setof bigint language plpgsql as $$
begin
    for i in 1..n loop return next i * i; end loop;
    return query execute 'select $1::bigint' using n;
    return;
    return next -1;
end $$;
select sum(s), count(*) from squares(1000) s;
--> 333834500|1001
select squares(2);
--> 1
--> 4
--> 2
create function misfit() returns table (a int) language plpgsql as $$ begin return query select 'x'::text; end $$;
select * from misfit();
--> ERROR 42804
create function divide(a int, inout b int, out rest int) language plpgsql as $$ begin rest := a % $2; b := a / b; end $$;
select * from divide(17, 5);
--> 3|2
create function silent() returns int language plpgsql as $$ begin end $$;
select silent();
--> ERROR 2F005
create function meddle() returns void stable language plpgsql as $$ begin delete from herd; end $$;
select meddle();
--> ERROR 0A000

-- Plans and expressions follow DDL, even within one call.
create function answer() returns int language plpgsql as $$ begin return 1; end $$;
create function ask() returns text language plpgsql as $$ begin return answer() || ':' || (select count(*) from herd); end $$;
select ask();
--> 1:4
drop function answer();
create function answer() returns text language plpgsql as $$ begin return 'two'; end $$;
drop table herd cascade;
create table herd (other text);
select ask();
--> two:0
do $$
declare total int := 0;
begin
    for i in 1..40 loop
        execute 'create or replace function step() returns int language sql as ''select ' || i || '''';
        total := total + step();
    end loop;
    raise notice '%', total;
end $$;
--> NOTICE 00000 820
