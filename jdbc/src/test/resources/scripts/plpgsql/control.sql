-- Blocks, variables, branches and loops.
create function collatz(n bigint) returns int language plpgsql as $$
declare steps int := 0;
begin
    while n <> 1 loop
        if n % 2 = 0 then n := n / 2; else n = 3 * n + 1; end if;
        steps := steps + 1;
    end loop;
    return steps;
end $$;
select collatz(27), collatz(1), collatz(null);
--> 111|0|0

create function churn(rounds int) returns bigint language plpgsql as $$
declare total bigint := 0;
begin
    for n in 1..rounds loop
        if n % 3 = 0 then total := total + n; else total := (total * 31 + n) % 1000003; end if;
    end loop;
    return total;
end $$;
select churn(0), churn(10), churn(50000);
--> 0|675383|336836

do $$
<<outside>>
declare
    x int := 1;
    trail text := '';
begin
    declare
        x text := 'inner' || x;
        y alias for x;
    begin
        raise notice '% % %', x, y, outside.x;
    end;
    <<rows>>
    for i in reverse 9..1 by 2 loop
        for j in 1..3 loop
            continue when j = 1;
            continue rows when i = 7;
            exit rows when i = 3;
            trail := trail || i || j || ' ';
        end loop;
    end loop rows;
    <<once>> begin
        loop
            exit once;
        end loop;
        trail := 'not reached';
    end;
    raise notice '% %', trail, found;
    for i in 2..1 loop null; end loop;
    raise notice '%', found;
    for i in 2147483646..2147483647 loop raise notice '%', i; i := 0; end loop;
end $$;
--> NOTICE 00000 inner1 inner1 1
--> NOTICE 00000 92 93 52 53  t
--> NOTICE 00000 f
--> NOTICE 00000 2147483646
--> NOTICE 00000 2147483647

-- A variable starts again each time that its block is entered.
do $$ begin
    for i in 1..2 loop
        declare fresh int; begin raise notice '%', fresh; fresh := i; end;
    end loop;
end $$;
--> NOTICE 00000 <NULL>
--> NOTICE 00000 <NULL>

create function grade(score int) returns text language plpgsql as $$
begin
    case score when 1, 2 then return 'low'; when (select 3) then return 'middle'; else null; end case;
    case when score > 5 then return 'top'; when score = 4 then return 'high'; end case;
end $$;
select grade(2), grade(3), grade(4), grade(9);
--> low|middle|high|top
select grade(5);
--> ERROR 20000
select grade(null);
--> ERROR 20000

-- Assignment converts, through text if there is no cast.
do $$
declare
    whole int := 2.5;
    price numeric(5, 2) := 1.005;
    day date := '2026-02-03'::text;
    code varchar(3);
    same price%type := 7;
begin
    raise notice '% % % %', whole, price, day, same;
    if 'yes'::text then whole := '12'::text; elsif true then whole := 0; end if;
    raise notice '%', whole;
    code := 'toolong';
end $$;
--> NOTICE 00000 3 1.01 2026-02-03 7.00
--> NOTICE 00000 12
--> ERROR 22001
do $$ declare x int not null := 1; begin x := null; end $$;
--> ERROR 22004
do $$ declare x int not null; begin end $$;
--> ERROR 22004
do $$ declare x constant int := 1; begin x := 2; end $$;
--> ERROR 22005
do $$ begin for i in 1..null loop end loop; end $$;
--> ERROR 22004
do $$ begin for i in 1..2 by 0 loop end loop; end $$;
--> ERROR 22023

do $$
declare
    list int[] := array[3, 1];
    item text;
    part int[];
begin
    list[3] := 4.2;
    foreach item in array list loop raise notice '%', item; end loop;
    foreach part slice 1 in array array[[1, 2], [3, 4]] loop raise notice '%', part; end loop;
    foreach item in array 5 loop end loop;
end $$;
--> NOTICE 00000 3
--> NOTICE 00000 1
--> NOTICE 00000 4
--> NOTICE 00000 {1,2}
--> NOTICE 00000 {3,4}
--> ERROR 42804

-- Mistakes in a body show when it is created.
--! message
create function broken() returns int language plpgsql as $$ begin return 1 +; end $$;
--> ERROR 42601 syntax error at end of input
--! message
do $$ begin missing := 1; end $$;
--> ERROR 42601 "missing" is not a known variable
--! message
do $$ begin exit; end $$;
--> ERROR 42601 EXIT cannot be used outside a loop, unless it has a label
--! message
do $$ <<a>> begin continue a; end $$;
--> ERROR 42601 block label "a" cannot be used in CONTINUE
--! message
do $$ <<a>> begin end b $$;
--> ERROR 42601 end label "b" differs from block's label "a"
--! message
do $$ declare a int; a int; begin end $$;
--> ERROR 42601 duplicate declaration at or near "a"
--! message
do $$ begin if true; end $$;
--> ERROR 42601 missing "THEN" at end of SQL expression
--! message
do $$ begin return 1; end $$;
--> ERROR 42804 RETURN cannot have a parameter in function returning void
--! message
do $$ begin raise notice '% %', 1; end $$;
--> ERROR 42601 too few parameters specified for RAISE
do $$ declare a no_such_type; begin end $$;
--> ERROR 42704
do language nonesuch 'x';
--> ERROR 42704

-- Names are resolved only when a statement first runs.
do $$ begin if false then perform no_such_function(); end if; end $$;
set statement_timeout = '50ms';
do $$ begin loop begin null; exception when others then null; end; end loop; end $$;
--> ERROR 57014
