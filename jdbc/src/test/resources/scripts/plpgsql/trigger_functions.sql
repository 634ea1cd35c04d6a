-- What a trigger's function is given, and what it may return.
create table herd (id int, gone int, name text);
alter table herd drop column gone;
create function report() returns trigger language plpgsql as $$
begin
    raise notice '% % % % on %.% (%: %) % -> %', tg_name, tg_when, tg_level, tg_op, tg_table_schema, tg_table_name,
        tg_nargs, tg_argv[0], old, new;
    if tg_op = 'DELETE' then return old; end if;
    if new.id = 13 then return null; end if;
    new.name := upper(new.name);
    return new;
end $$;
create trigger each_row before insert or update or delete on herd for each row execute function report('first', 2);
insert into herd values (1, 'ayu'), (13, 'skipped') returning *;
--> NOTICE 00000 each_row BEFORE ROW INSERT on public.herd (2: first) <NULL> -> (1,ayu)
--> NOTICE 00000 each_row BEFORE ROW INSERT on public.herd (2: first) <NULL> -> (13,skipped)
--> 1|AYU
update herd set id = 2 returning *;
--> NOTICE 00000 each_row BEFORE ROW UPDATE on public.herd (2: first) (1,AYU) -> (2,AYU)
--> 2|AYU
create table other (name text, id int);
create trigger once after insert on other execute function report();
insert into other values ('x', 1);
--> NOTICE 00000 once AFTER STATEMENT INSERT on public.other (0: <NULL>) <NULL> -> <NULL>
select report();
--> ERROR 0A000

create function totals() returns trigger language plpgsql as $$
declare n int;
begin
    execute 'select count(*) from added' into n;
    raise notice '% %', n, (select string_agg(name, ',' order by name) from added);
    return null;
end $$;
create trigger summary after insert on herd referencing new table as added execute function totals();
insert into herd values (3, 'bima'), (4, 'citra');
--> NOTICE 00000 each_row BEFORE ROW INSERT on public.herd (2: first) <NULL> -> (3,bima)
--> NOTICE 00000 each_row BEFORE ROW INSERT on public.herd (2: first) <NULL> -> (4,citra)
--> NOTICE 00000 2 BIMA,CITRA

create function misfit() returns trigger language plpgsql as $$ begin return row(1, 2); end $$;
create trigger wrong before update on other for each row execute function misfit();
update other set id = 2;
--> ERROR 42804
create function with_arguments(n int) returns trigger language plpgsql as $$ begin return null; end $$;
--> ERROR 42P13
