-- RAISE, handlers, diagnostics and recursion.
create table herd (id int primary key);

-- A handler undoes its block's changes to tables, but not those to variables.
do $$
declare tries int := 0;
begin
    for n in 1..4 loop
        begin
            insert into herd values (n + 10);
            tries := tries + 1;
            insert into herd values (n / 2);
        exception
            when division_by_zero then raise notice 'wrong handler';
            when integrity_constraint_violation or sqlstate '22003' then raise notice '% % %', n, sqlstate, sqlerrm;
        end;
    end loop;
    raise notice '%', tries;
end $$;
--> NOTICE 00000 3 23505 duplicate key value violates unique constraint "herd_pkey"
--> NOTICE 00000 4
select id from herd order by id;
--> 0
--> 1
--> 2
--> 11
--> 12
--> 14

create function fail(n int) returns int language plpgsql as $$
begin
    raise exception 'bad %, 100%% %', n, null using errcode = 'AB123', detail = 'more', hint = 'less', table = 'herd';
end $$;
create function relay(n int) returns void language plpgsql as $$
begin
    perform fail(n);
exception when others then
    raise;
end $$;
do $$
declare code text; message text; detail text; hint text; place text; name text;
begin
    perform relay(5);
exception when sqlstate 'AB000' then
    get stacked diagnostics code = returned_sqlstate, message = message_text, detail = pg_exception_detail,
        hint = pg_exception_hint, place = pg_exception_context, name = table_name;
    raise notice '% / % / % / % / %', code, message, detail, hint, name;
    raise notice '%', replace(place, E'\n', ' | ');
end $$;
--> NOTICE 00000 AB123 / bad 5, 100% <NULL> / more / less / herd
--> NOTICE 00000 PL/pgSQL function fail(integer) line 3 at RAISE | SQL statement "SELECT fail(n)" | PL/pgSQL function relay(integer) line 3 at PERFORM | SQL statement "SELECT relay(5)" | PL/pgSQL function inline_code_block line 4 at PERFORM
create function whereabouts() returns text language plpgsql as $$
declare place text; begin get diagnostics place = pg_context; return replace(place, E'\n', ' | '); end $$;
do $$ declare t text; begin
    t := whereabouts();
    raise notice '%', t;
end $$;
--> NOTICE 00000 PL/pgSQL function whereabouts() line 2 at GET DIAGNOSTICS | PL/pgSQL function inline_code_block line 2 at assignment

--! message
do $$ begin raise unique_violation; end $$;
--> ERROR 23505 unique_violation
--! message
do $$ begin raise sqlstate '22012' using message = 'own ' || 'words'; end $$;
--> ERROR 22012 own words
--! message
do $$ begin raise using errcode = 'check_violation'; end $$;
--> ERROR 23514 check_violation
do $$ begin raise warning 'careful'; raise info 'so'; raise debug 'unseen'; end $$;
--> NOTICE 01000 careful
--> NOTICE 00000 so
do $$ begin raise 'a' using message = 'b'; end $$;
--> ERROR 42601
do $$ begin raise; end $$;
--> ERROR 0Z002
do $$ begin null; exception when no_such_condition then null; end $$;
--> ERROR 42704
--! message
do $$ begin assert true; assert 1 > 2, 'not ' || 'so'; exception when others then null; end $$;
--> ERROR P0004 not so

-- Errors in declarations and in handlers belong to the enclosing block.
do $$ begin
    declare zero int := 0; x int := 1 / zero; begin null; exception when others then raise notice 'inner'; end;
exception when others then
    begin
        raise 'second';
    exception when others then
        raise notice '%', sqlerrm;
    end;
    raise notice '%', sqlerrm;
    raise;
end $$;
--> NOTICE 00000 second
--> NOTICE 00000 division by zero
--> ERROR 22012

-- Settings and DDL are undone too, and leaving a block early keeps its work.
do $$ begin
    begin
        set work_mem = '77MB';
        create table undone (n int);
        raise 'undo';
    exception when raise_exception then
        raise notice '%', current_setting('work_mem') = '77MB';
    end;
    loop
        begin insert into herd values (50); exit; exception when others then null; end;
    end loop;
end $$;
--> NOTICE 00000 f
select * from undone;
--> ERROR 42P01
select count(*) from herd where id = 50;
--> 1

create function descend(depth int) returns void language plpgsql as $$
begin
    begin
        insert into herd values (1000 + depth);
        if depth > 0 then perform descend(depth - 1); end if;
        if depth = 40 then raise 'halfway'; end if;
    exception when others then
        raise warning '% at %', sqlerrm, depth;
    end;
end $$;
select descend(150);
--> NOTICE 01000 halfway at 40
-->
select count(*), min(id) from herd where id >= 1000;
--> 110|1041
create function fibonacci(n int) returns int language plpgsql as $$
begin return case when n < 2 then n else fibonacci(n - 1) + fibonacci(n - 2) end; end $$;
select fibonacci(21);
--> 10946
create function forever(n int) returns int language plpgsql as $$ begin return forever(n + 1); end $$;
select forever(0);
--> ERROR 54001
select fibonacci(5);
--> 5

-- A hot loop still knows its line, keeps what it had assigned, and ignores a bad branch that it never takes.
do $$
declare a int := 0; b numeric := 0; c text; place text;
begin
    for i in 1..30000 loop
        if i < 0 then a := no_such_function(); end if;
    end loop;
    for i in reverse 30000..0 loop
        a := a + 1;
        if c is null then c := 'set'; elsif i % 2 = 0 then
            b := b + 60000 / i;
        else c := null; end if;
        b := b + 1 / i;
    end loop;
exception when division_by_zero then
    get stacked diagnostics place = pg_exception_context;
    raise notice '% % % %', a, b, c, right(place, 21);
end $$;
--> NOTICE 00000 30001 1 set line 12 at assignment
