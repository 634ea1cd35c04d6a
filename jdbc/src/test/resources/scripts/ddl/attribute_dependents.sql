-- Whatever reads an attribute of a composite type depends on it.
create type pair as (x int, y int, z int, w int);
create table points (id int, p pair);
create table seen (id int);
create policy positive on points using ((p).x > 0);
create rule watch as on insert to points where (new.p).y > 0 do also insert into seen values (new.id);
create function tall() returns bigint begin atomic select count(*) from points where (p).z > 0; end;
alter type pair drop attribute x;
--> ERROR 2BP01
alter type pair drop attribute y;
--> ERROR 2BP01
alter type pair drop attribute z;
--> ERROR 2BP01
insert into points values (1, row(1, 1, 1, 1));
select tall(), (select count(*) from seen), (select count(*) from pg_policies);
--> 1|1|1
alter type pair drop attribute w;
alter type pair drop attribute x cascade;
--> NOTICE 00000 drop cascades to policy positive on table points
select count(*) from pg_policies;
--> 0
alter type pair drop attribute y cascade;
--> NOTICE 00000 drop cascades to rule watch on table points
select count(*) from pg_rules where rulename = 'watch';
--> 0
alter type pair drop attribute z cascade;
--> NOTICE 00000 drop cascades to function tall()
select tall();
--> ERROR 42883
