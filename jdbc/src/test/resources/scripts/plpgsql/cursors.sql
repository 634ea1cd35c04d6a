-- Cursors, in SQL and in PL/pgSQL.
create table herd (id int primary key, name text);
insert into herd select n, 'calf ' || n from generate_series(1, 300) n;
declare loose cursor for select 1;
--> ERROR 25P01
begin;
declare c scroll cursor for select id from herd order by id;
fetch 2 from c;
--> 1
--> 2
delete from herd where id = 3;
--> changed 1
fetch next in c;
--> 3
fetch prior from c;
--> 2
fetch 0 from c;
--> 2
move forward 200 in c;
fetch backward 2 from c;
--> 201
--> 200
fetch absolute 65 from c;
--> 65
fetch relative -1 from c;
--> 64
fetch last from c;
--> 300
fetch c;
fetch -1 from c;
--> 300
fetch absolute -299 from c;
--> 2
fetch backward all from c;
--> 1
fetch first from c;
--> 1
fetch absolute 0 from c;
declare c cursor for select 1;
--> ERROR 42P03
rollback;

begin;
declare ahead no scroll cursor for select 6 / (3 - n) from generate_series(1, 5) n;
fetch ahead;
--> 3
savepoint s;
declare inner_one cursor for select 1;
fetch ahead;
--> 6
fetch prior from ahead;
--> ERROR 55000
rollback to s;
fetch inner_one;
--> ERROR 34000
rollback to s;
close ahead;
close ahead;
--> ERROR 34000
rollback;

-- A held cursor outlives its transaction, unless that is rolled back.
begin;
declare kept cursor with hold for select id from herd where id < 4 order by id;
declare plain cursor for select 1;
fetch kept;
--> 1
commit;
delete from herd where id > 1;
--> changed 299
fetch all from kept;
--> 2
--> 3
fetch first from kept;
--> 1
fetch plain;
--> ERROR 34000
begin;
declare lost cursor with hold for select 1;
rollback;
fetch lost;
--> ERROR 34000
close all;
fetch kept;
--> ERROR 34000
declare failing cursor with hold for select 1 / (n - 2) from generate_series(1, 3) n;
--> ERROR 22012
fetch failing;
--> ERROR 34000

insert into herd values (2, 'Bima'), (3, 'Citra');
do $$
declare
    between_ids scroll cursor (low int, high int) for select * from herd where id between low and high order by id;
    any_query refcursor;
    one herd;
    n int;
begin
    open between_ids(high => 3, low := 2);
    fetch between_ids into one;
    raise notice '% %', one, found;
    fetch last from between_ids into n;
    fetch between_ids into one;
    raise notice '% % %', n, one, found;
    move backward all in between_ids;
    get diagnostics n = row_count;
    fetch absolute n - 1 from between_ids into one;
    raise notice '% %', n, one.name;
    close between_ids;
    for r in between_ids(1, 2) loop raise notice '%', r.name; end loop;
    open any_query for execute 'select $1 * 2' using 21;
    fetch any_query into n;
    raise notice '%', n;
    open any_query for select 1;
end $$;
--> NOTICE 00000 (2,Bima) t
--> NOTICE 00000 3 (,) f
--> NOTICE 00000 2 Bima
--> NOTICE 00000 calf 1
--> NOTICE 00000 Bima
--> NOTICE 00000 42
--> ERROR 42P03
do $$ declare c refcursor; n int; begin fetch c into n; end $$;
--> ERROR 22004
do $$ declare c cursor (a int) for select a; begin open c; end $$;
--> ERROR 42601
do $$ declare c cursor for select 1; begin for r in c loop close c; end loop; end $$;
--> ERROR 24000
create function names_of(c refcursor) returns refcursor language plpgsql as $$
begin open c for select name from herd order by id; return c; end $$;
begin;
select names_of('listing');
--> listing
fetch all from listing;
--> calf 1
--> Bima
--> Citra
commit;

-- WHERE CURRENT OF follows the row through its updates.
begin;
declare c cursor for select name from herd where id > 1 order by id;
declare joined cursor for select from herd a, herd b where a.id = b.id + 1 order by a.id for update of b;
declare summed cursor for select count(*) from herd;
select name, is_holdable from pg_cursors where name <> '' order by 1;
--> c|f
--> joined|f
--> summed|f
fetch c;
--> Bima
update herd h set id = id + 10 where current of c returning *;
--> 12|Bima
update herd set id = id + 10 where current of c returning *;
--> 22|Bima
fetch c;
--> Citra
delete from herd where current of c returning *;
--> 3|Citra
delete from herd where current of c returning *;
move joined;
update herd set name = 'first' where current of joined returning *;
--> 1|first
move summed;
savepoint s;
delete from herd where current of summed;
--> ERROR 24000
rollback to s;
fetch c;
delete from herd where current of c;
--> ERROR 24000
rollback;
do $$
declare every cursor for select * from herd;
begin
    for r in every loop update herd set name = r.name || '!' where current of every; end loop;
end $$;
select * from herd order by id;
--> 1|calf 1!
--> 2|Bima!
--> 3|Citra!

prepare by_id(int) as select name from herd where id = $1;
select name, parameter_types, result_types from pg_prepared_statements where from_sql;
--> by_id|{integer}|{text}
create table picked as execute by_id(2);
select * from picked;
--> Bima!
