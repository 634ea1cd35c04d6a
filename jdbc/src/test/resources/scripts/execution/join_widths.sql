-- A hash table holds only the columns that are read, so a wide table's keys fit where its rows would not.
create table left_side (id int primary key, filler text);
create table right_side (id int primary key, filler text);
insert into left_side select n, repeat('l', 400) from generate_series(1, 12000) n;
insert into right_side select n * 7 % 12001, repeat('r', 400) from generate_series(1, 12000) n;
analyze left_side, right_side;
set work_mem = '512kB';
create function plan_has(query text, part text) returns bool language plpgsql as $$ declare line text; begin
    for line in execute 'explain ' || query loop if line like '%' || part || '%' then return true; end if; end loop;
    return false; end $$;
select plan_has('select max(l.filler) from left_side l join right_side r using (id)', 'Hash Join');
--> t
select count(*), length(max(l.filler)) from left_side l join right_side r using (id);
--> 12000|400
