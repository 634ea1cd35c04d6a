-- Procedures, transaction control, and what can be declared about a routine.
create table log (n int);
create procedure split(total int, out half int, inout rest int default 0) language plpgsql as $$
begin half := total / 2; rest := rest + total % 2; end $$;
--! columns
call split(7, null);
--> half int4|rest int4
--> 3|1
call split(rest => 10, half => null, total => 9);
--> 4|11
do $$ declare a int; b numeric := 1; begin call split(5, a, 0); end $$;
--> ERROR 42601
do $$ declare a text; b int := 1; begin call split(5, half => b, rest => b); raise notice '%', b; end $$;
--> NOTICE 00000 2
select split(1, 2);
--> ERROR 42809
call split(1);
--> ERROR 42883
call abs(1);
--> ERROR 42809
create procedure note(n int) language sql as 'insert into log values (n)';
call note(0);

create procedure batches(upto int) language plpgsql as $$
declare r record;
begin
    for r in select n from generate_series(1, upto) n loop
        call note(r.n);
        if r.n % 2 = 0 then commit; else rollback; end if;
    end loop;
    call note(99);
    raise 'late failure';
end $$;
do $$ begin call batches(5); end $$;
--> ERROR P0001
select n from log order by n;
--> 0
--> 2
--> 4
begin;
call batches(1);
--> ERROR 2D000
rollback;
create function atomic() returns void language plpgsql as $$ begin call batches(1); end $$;
select atomic();
--> ERROR 2D000
do $$ begin execute 'call batches(1)'; end $$;
--> ERROR 2D000
do $$ begin begin commit; exception when division_by_zero then null; end; end $$;
--> ERROR 2D000
do $$ declare n int; begin for n in update log set n = 1 returning 1 loop commit; end loop; end $$;
--> ERROR 55000
do $$ begin
    commit;
    set transaction isolation level repeatable read;
    commit and chain;
    raise notice '%', current_setting('transaction_isolation');
    commit;
    raise notice '%', current_setting('transaction_isolation');
end $$;
--> NOTICE 00000 repeatable read
--> NOTICE 00000 read committed

create function memory() returns text language sql set work_mem = '9MB' as $$ select current_setting('work_mem') $$;
select memory(), current_setting('work_mem') <> '9MB';
--> 9MB|t
alter function memory() set work_mem = '11MB' strict cost 5;
alter function memory rename to budget;
select budget();
--> 11MB
alter function budget reset all;
select budget() = current_setting('work_mem');
--> t
alter function budget rows 5;
--> ERROR 22023
alter procedure budget() security definer;
--> ERROR 42809
create procedure bad() language sql immutable as 'select 1';
--> ERROR 42P13
create function bad() returns int language sql set work_mem = 'much' as 'select 1';
--> ERROR 22023

create function pair_up(a anyelement, b anyelement) returns anyarray language plpgsql as $$
declare result alias for $0; first a%type := a;
begin result[1] := first; result[2] := b; return result; end $$;
select pair_up(1, 2), pair_up('a'::text, 'b'), pair_up(1.5, null);
--> {1,2}|{a,b}|{1.5,NULL}
create function least_of(variadic items anyarray) returns anyelement language sql as 'select min(i) from unnest(items) i';
select least_of(3, 1, 2), least_of('b'::text, 'a');
--> 1|a
create function both_ways(x anyelement, out same anyelement, out listed anyarray) language sql as 'select x, array[x]';
select * from both_ways(true);
--> t|{t}
call split(4, 1 / 0);
--> 2|0
call count(1);
--> ERROR 42809
