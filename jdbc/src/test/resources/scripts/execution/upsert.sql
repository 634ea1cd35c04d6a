create table tally (name text primary key, count int check (count < 100), tag int unique);
insert into tally values ('a', 1, 1), ('b', 1, 2);
insert into tally values ('a', 5, 9), ('c', 1, 3), ('c', 2, 4) on conflict do nothing returning *;
--> c|1|3
insert into tally values ('d', 5, 1) on conflict (name) do nothing;
--> ERROR 23505
insert into tally values ('a', 5), ('d', 7) on conflict (name) do update set count = tally.count + excluded.count returning *, old.count, new.count;
--> a|6|1|1|6
--> d|7|NULL|NULL|7
insert into tally values ('a', 1), ('b', 9) on conflict (name) do update set count = excluded.count where excluded.count > tally.count returning name, count;
--> b|9
insert into tally values ('a', 1), ('a', 2) on conflict (name) do update set count = 0;
--> ERROR 21000
insert into tally values ('a', 1) on conflict (name) do update set count = 100;
--> ERROR 23514
insert into tally values ('z', 1, 1) on conflict (tag) do update set name = excluded.name, count = (select max(count) from tally t where t.name <> excluded.name);
select * from tally order by name;
--> b|9|2
--> c|1|3
--> d|7|NULL
--> z|9|1
begin;
insert into tally values ('e', 1);
--! session b
--! blocks
insert into tally values ('e', 2) on conflict (name) do update set count = tally.count + excluded.count returning count;
--! session a
commit;
--! await b
--> 3
create table selfish (n int check (tableoid::regclass::text <> 'selfish'));
insert into selfish values (1);
--> ERROR 23514
insert into tally values ('e', 1), ('f', 1) on conflict (name) do update set count = 0 returning name, xmax = 0 as inserted;
--> e|f
--> f|t
