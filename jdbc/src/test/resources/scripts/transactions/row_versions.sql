create table herd (id int primary key, tag int, size int);
create index on herd (tag);
insert into herd values (1, 1, 10), (2, 2, 20), (3, 3, 30);
-- An old snapshot keeps its own versions while those after them are pruned.
--! session b
begin isolation level repeatable read;
select * from herd order by id;
--> 1|1|10
--> 2|2|20
--> 3|3|30
--! session a
do $$ begin for n in 1..500 loop update herd set size = size + 1, tag = tag + id % 2; end loop; end $$;
delete from herd where id = 3;
--> changed 1
vacuum herd;
select * from herd order by id;
--> 1|501|510
--> 2|2|520
--! session b
select * from herd order by id;
--> 1|1|10
--> 2|2|20
--> 3|3|30
select * from herd where tag = 1;
--> 1|1|10
savepoint s;
select id from herd where id = 1 for key share;
--> 1
select id from herd where id = 3 for key share;
--> ERROR 40001
rollback to s;
update herd set size = 0 where id = 2;
--> ERROR 40001
rollback;
-- Read committed goes on to the newest version after a wait.
--! session a
begin;
update herd set size = 1 where id = 1;
--> changed 1
update herd set size = 2, tag = 7 where id = 1;
--> changed 1
--! session b
--! blocks
update herd set size = size * 10 where id = 1 returning *;
--! session a
commit;
--! await b
--> 1|7|20
-- Rolling back to a savepoint lets a waiter through.
--! session a
begin;
savepoint s;
delete from herd where id = 2;
--> changed 1
--! session b
--! blocks
update herd set size = 5 where id = 2 returning *;
--! session a
rollback to s;
--! await b
--> 2|2|5
--! session a
-- A lock goes with its savepoint, and an earlier one stays.
select id from herd where id = 1 for key share;
--> 1
savepoint t;
select id from herd where id = 1 for update;
--> 1
--! session b
select id from herd order by id for key share skip locked;
--> 2
--! session a
rollback to t;
--! session b
update herd set size = 6 where id = 1 returning *;
--> 1|7|6
select id from herd where id = 1 for update nowait;
--> ERROR 55P03
--! blocks
delete from herd where id = 1 returning *;
--! session a
commit;
--! await b
--> 1|7|6
-- A unique key waits for the level that inserted it.
--! session a
begin;
savepoint s;
insert into herd values (4, 4, 4);
release s;
--! session b
--! blocks
insert into herd values (4, 5, 5);
--! session a
commit;
--! await b
--> ERROR 23505
select * from herd order by id;
--> 2|2|5
--> 4|4|4
