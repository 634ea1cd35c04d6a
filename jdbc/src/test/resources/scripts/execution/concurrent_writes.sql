create table account (id int primary key, balance int, owner int);
create table owner (id int, bonus int);
insert into account values (1, 100, 1), (2, 100, 1), (3, 100, 2);
insert into owner values (1, 5), (2, 7);
-- After a wait, the new values are computed from the newest version, and a row that no longer qualifies is left.
begin;
update account set balance = balance + 10 where id = 1;
--> changed 1
update account set balance = 0 where id = 2;
--> changed 1
--! session b
--! blocks
update account set balance = balance * 2 where balance >= 100 returning id, balance;
--! session a
commit;
--! await b
--> 1|220
--> 3|200
-- The joined row stays the one that was found.
--! session a
begin;
update account set owner = 2 where id = 1;
--> changed 1
update account set balance = 1 where id = 2;
--> changed 1
--! session b
--! blocks
update account a set balance = balance + bonus from owner o where o.id = a.owner and o.id = 1 returning a.id, balance;
--! session a
commit;
--! await b
--> 2|6
--! session a
begin;
update account set owner = 1 where id = 3;
--> changed 1
--! session b
--! blocks
select a.id, a.owner, o.bonus from account a left join owner o on o.id = a.owner order by a.id for update of a;
--! session a
commit;
--! await b
--> 1|2|7
--> 2|1|5
--> 3|1|NULL
--! session a
begin;
select id from account order by id limit 1 for update;
--> 1
--! session b
select id from account order by id limit 1 for update skip locked;
--> 2
select id from account order by id for share nowait;
--> ERROR 55P03
delete from account where id = (select id from account order by id desc limit 1 for update skip locked) returning id;
--> 3
--! blocks
delete from account where id = 1 returning id;
--! session a
delete from account where id = 1;
--> changed 1
commit;
--! await b
--! session b
begin isolation level repeatable read;
select count(*) from account;
--> 1
--! session a
update account set balance = 9;
--> changed 1
--! session b
update account set balance = 1;
--> ERROR 40001
rollback;
-- A subquery that was computed before the wait keeps its value.
create sequence pick start 2;
--! session a
begin;
update account set balance = 10;
--> changed 1
--! session b
--! blocks
update account set balance = balance + 1 where id = (select nextval('pick')) returning id, balance;
--! session a
commit;
--! await b
--> 2|11
