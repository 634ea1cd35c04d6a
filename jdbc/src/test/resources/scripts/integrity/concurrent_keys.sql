create table parents (id int primary key, note text);
create table children (id int, parent int references parents);
create table followers (parent int references parents on delete cascade);
insert into parents select generate_series(1, 9);

-- A reference holds the key, and only the key.
begin;
insert into children values (1, 1);
--! session b
update parents set note = 'free' where id = 1;
--> changed 1
--! blocks
delete from parents where id = 1;
--! session a
commit;
--! await b
--> ERROR 23503

--! session a
begin;
delete from parents where id = 2;
--> changed 1
--! session b
--! blocks
insert into children values (2, 2);
--! session a
commit;
--! await b
--> ERROR 23503

--! session a
begin;
update parents set id = 30 where id = 3;
--> changed 1
--! session b
--! blocks
insert into children values (3, 3);
--! session a
rollback;
--! await b

-- A parent waits to see whether its last child goes.
--! session a
begin;
delete from children where parent = 3;
--> changed 1
--! session b
--! blocks
delete from parents where id = 3;
--! session a
commit;
--! await b
--> changed 1

-- A cascade takes the child that it waited for.
--! session a
begin;
insert into followers values (4);
--! session b
--! blocks
delete from parents where id = 4;
--! session a
commit;
--! await b
--> changed 1
--! session a
select count(*) from followers;
--> 0

-- Repeatable read: a child that the snapshot cannot see still counts.
begin isolation level repeatable read;
select count(*) from children;
--> 1
--! session b
insert into children values (5, 5);
insert into followers values (6);
delete from parents where id = 7;
--> changed 1
update parents set note = 'new' where id = 8;
--> changed 1
insert into parents values (10);
--! session a
savepoint s;
delete from parents where id = 5;
--> ERROR 23503
rollback to s;
delete from parents where id = 6;
--> ERROR 40001
rollback to s;
insert into children values (7, 7);
--> ERROR 40001
rollback to s;
insert into children values (10, 10);
--> ERROR 23503
rollback to s;
insert into children values (8, 8);
commit;

-- A deferred unique key waits at commit for the other writer.
create table seats (n int unique deferrable initially deferred);
begin;
insert into seats values (1);
--! session b
begin;
insert into seats values (1);
--! blocks
commit;
--! session a
commit;
--! await b
--> ERROR 23505
--! session a
begin;
insert into seats values (2);
--! session b
--! blocks
insert into seats values (2);
--! session a
rollback;
--! await b
select n from seats order by n;
--> 1
--> 2
