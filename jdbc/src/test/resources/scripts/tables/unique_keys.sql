create table people (id int primary key, first text, last text not null, unique (first, last));
insert into people values (1, 'Ani', 'Putri'), (2, null, 'Budi'), (3, null, 'Budi');
--! message
insert into people values (4, 'Ani', 'Putri');
--> ERROR 23505 duplicate key value violates unique constraint "people_first_last_key"
insert into people values (5, 'a', 'a'), (5, 'b', 'b');
--> ERROR 23505
-- The first bad row decides the error.
insert into people values (1, 'c', 'c'), (6, 'd', null);
--> ERROR 23505
--! message
insert into people values (6, 'd', null), (1, 'c', 'c');
--> ERROR 23502 null value in column "last" of relation "people" violates not-null constraint
update people set last = null where id = 1;
--> ERROR 23502
update people set id = 2 where id = 1;
--> ERROR 23505
update people set id = id, first = 'Sri' where id = 1;
--> changed 1
begin;
delete from people where id = 1;
--> changed 1
insert into people values (1, 'Sri', 'Putri');
savepoint s;
insert into people values (7, 'e', 'e');
rollback to s;
insert into people values (7, 'e', 'e');
commit;
select * from people order by id;
--> 1|Sri|Putri
--> 2|NULL|Budi
--> 3|NULL|Budi
--> 7|e|e
--! message
create unique index by_last on people (last);
--> ERROR 23505 could not create unique index "by_last"
delete from people where id = 3;
--> changed 1
create unique index by_last on people (last desc);
select id from people where last = 'Budi';
--> 2
-- An insert waits for an open writer of the same key.
--! session a
begin;
insert into people values (10, 'f', 'f');
--! session b
--! blocks
insert into people values (10, 'g', 'g');
--! session a
rollback;
--! await b
--! session a
begin;
insert into people values (11, 'h', 'h');
--! session b
--! blocks
insert into people values (11, 'i', 'i');
--! session a
commit;
--! await b
--> ERROR 23505
--! session a
begin;
delete from people where id = 11;
--> changed 1
--! session b
--! blocks
insert into people values (11, 'j', 'j');
--! session a
commit;
--! await b
select * from people where id >= 10 order by id;
--> 10|g|g
--> 11|j|j
create table amounts (value numeric primary key);
insert into amounts values (1.0);
insert into amounts values (1.00);
--> ERROR 23505
