-- A key-share lock follows its row.
--! session a
create table foo (key int primary key, value int, u int);
insert into foo values (1,1,1),(2,2,2);
begin;
select * from foo where key = 1 for key share;
--> 1|1|1
--! session b
begin;
update foo set value = 2 where key = 1;
--> changed 1
commit;
--! session a
commit;
--! session b
update foo set key = 3 where key = 1;
--> changed 1

-- An update is as strong as the lock that came before it.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table foo (key int primary key, value int, u int);
insert into foo values (1,1,1),(2,2,2);
begin;
select * from foo where key = 1 for update;
--> 1|1|1
update foo set value = 5 where key = 1;
--> changed 1
--! session b
begin isolation level repeatable read;
select 1;
--> 1
--! waits
--! message
select * from foo where key = 1 for key share;
--! session a
commit;
--! await b
--> ERROR 40001 could not serialize access due to concurrent update
--! session b
commit;

-- A rolled-back level gives up its stronger lock only.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table foo (key int primary key, value int, u int);
insert into foo values (1,1,1),(2,2,2);
begin;
select * from foo where key = 1 for key share;
--> 1|1|1
savepoint s;
select * from foo where key = 1 for no key update;
--> 1|1|1
rollback to s;
--! session b
begin;
select * from foo where key = 1 for no key update;
--> 1|1|1
--! session a
commit;
--! session b
commit;

-- SKIP LOCKED is not held up by a queue.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table foo (key int primary key, value int, u int);
insert into foo values (1,1,1),(2,2,2);
begin;
select * from foo where key = 1 for share;
--> 1|1|1
--! session b
begin;
--! waits
select * from foo where key = 1 for update;
--! session c
begin;
select * from foo order by key for share skip locked;
--> 1|1|1
--> 2|2|2
--! session a
commit;
--! session c
commit;
--! await b
--> 1|1|1
--! session b
commit;

-- A share lock passes a waiting writer.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table foo (key int primary key, value int, u int);
insert into foo values (1,1,1),(2,2,2);
begin;
select * from foo where key = 1 for share;
--> 1|1|1
--! session b
begin;
--! waits
update foo set value = 9 where key = 1;
--! session c
begin;
select * from foo where key = 1 for share;
--> 1|1|1
--! session a
commit;
--! session c
commit;
--! await b
--> changed 1
--! session b
commit;

-- Writers take their turns in order.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table foo (key int primary key, value int, u int);
insert into foo values (1,1,1),(2,2,2);
begin;
update foo set value = value * 10 + 1 where key = 1;
--> changed 1
--! session b
begin;
--! waits
update foo set value = value * 10 + 2 where key = 1;
--! session c
begin;
--! waits
update foo set value = value * 10 + 3 where key = 1;
--! session a
commit;
--! await b
--> changed 1
--! session b
commit;
--! await c
--> changed 1
--! session c
rollback;

-- A holder that upgrades does not queue behind those who wait for it.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table foo (key int primary key, value int, u int);
insert into foo values (1,1,1),(2,2,2);
begin;
select * from foo where key = 1 for key share;
--> 1|1|1
update foo set value = 4 where key = 1;
--> changed 1
--! session b
begin;
--! waits
select * from foo where key = 1 for update;
--! session c
begin;
select * from foo where key = 1 for key share;
--> 1|1|1
--! session a
commit;
--! session c
commit;
--! await b
--> 1|4|1
--! session b
commit;

-- Setting a key to its own value is no change of it.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table foo (key int primary key, value int, u int);
insert into foo values (1,1,1),(2,2,2);
begin;
update foo set key = key, value = 3;
--> changed 2
--! session b
begin;
select * from foo for key share;
--> 1|1|1
--> 2|2|2
--! session a
commit;
--! session b
commit;

-- Repeatable read sees a new child that its snapshot lacks.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table par (a int primary key, aux text);
create table ch (k int primary key, a int not null references par);
insert into par values (1,'x'),(2,'y');
insert into ch values (10,2);
begin isolation level repeatable read;
select 1;
--> 1
delete from par where a = 1;
--> changed 1
--! session b
begin isolation level repeatable read;
--! waits
--! message
insert into ch values (11, 1);
--! session a
commit;
--! await b
--> ERROR 40001 could not serialize access due to concurrent update
--! session b
commit;

-- A check fails if the row that it waited for was deleted.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table par (a int primary key, aux text);
create table ch (k int primary key, a int not null references par);
insert into par values (1,'x'),(2,'y');
insert into ch values (10,2);
begin;
delete from par where a = 1;
--> changed 1
insert into par values (1, 'again');
--! session b
begin;
--! waits
insert into ch values (11, 1);
--! session a
commit;
--! await b
--> ERROR 23503
--! session b
commit;

-- ATTACH PARTITION waits for writers of the partitions that it refers to.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table ppk2 (a int primary key) partition by list (a);
create table ppk21 partition of ppk2 for values in (1);
insert into ppk2 values (1);
create table pfk2 (a int references ppk2) partition by list (a);
create table pfk21 (a int);
insert into pfk21 values (1);
begin;
delete from ppk21 where a = 1;
--> changed 1
--! session b
begin;
--! waits
alter table pfk2 attach partition pfk21 for values in (1);
--! session a
commit;
--! await b
--> ERROR 23503
--! session b
commit;

-- A gapless sequence at serializable.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table inv (year int, n int, primary key (year, n));
insert into inv values (2016,1),(2016,2);
begin isolation level serializable;
select coalesce(max(n) + 1, 1) from inv where year = 2016;
--> 3
insert into inv values (2016, 3);
--! session b
begin isolation level serializable;
select coalesce(max(n) + 1, 1) from inv where year = 2016;
--> 3
--! waits
--! message
insert into inv values (2016, 3);
--! session a
commit;
--! await b
--> ERROR 40001 could not serialize access due to read/write dependencies among transactions
--! session b
commit;

-- A refresh takes part in write skew.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table ord (d date, item text, num int);
insert into ord values ('2022-04-01','apple',10),('2022-04-01','banana',20);
create materialized view os as select d, item, sum(num) from ord group by d, item;
create unique index on os (d, item);
insert into ord values ('2022-04-02','apple',20);
begin isolation level serializable;
refresh materialized view concurrently os;
--! session b
begin isolation level serializable;
select max(d) from os;
--> 2022-04-01
insert into ord values ('2022-04-02','orange',15);
--! session a
commit;
--! session b
--! message
commit;
--> ERROR 40001 could not serialize access due to read/write dependencies among transactions

-- Different keys of a hash index do not conflict.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table h (id int, p int);
create index hi on h using hash (p);
insert into h select g, (g / 10 + 1) * 10 from generate_series(0, 39) g;
begin isolation level serializable;
set local enable_seqscan = off; set local enable_bitmapscan = off;
select sum(p) from h where p = 20;
--> 200
insert into h select g, 50 from generate_series(41, 50) g;
--! session b
begin isolation level serializable;
set local enable_seqscan = off; set local enable_bitmapscan = off;
select sum(p) from h where p = 30;
--> 300
insert into h select g, 60 from generate_series(51, 60) g;
--! session a
commit;
--! session b
commit;

-- Nor do those of a GIN index.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table gi (p int4[]);
insert into gi select array[1] from generate_series(1, 8192);
insert into gi select array[g] from generate_series(2, 800) g;
create index gii on gi using gin (p) with (fastupdate = off);
create table oth (v int);
begin isolation level serializable;
set local enable_seqscan = off;
select * from gi where p @> array[2] limit 1;
--> {2}
insert into oth values (1);
--! session b
begin isolation level serializable;
table oth;
insert into gi values (array[800]);
--! session a
commit;
--! session b
commit;

-- An absent one does.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table gi (p int4[]);
insert into gi select array[1] from generate_series(1, 8192);
insert into gi select array[g] from generate_series(2, 800) g;
create index gii on gi using gin (p) with (fastupdate = off);
create table oth (v int);
begin isolation level serializable;
set local enable_seqscan = off;
select * from gi where p @> array[2000] limit 1;
insert into oth values (1);
--! session b
begin isolation level serializable;
table oth;
insert into gi values (array[2000]);
--! session a
commit;
--! session b
--! message
commit;
--> ERROR 40001 could not serialize access due to read/write dependencies among transactions

-- The period of a temporal key is part of the key.
--! session a
create table terms (id int4range, during daterange, primary key (id, during without overlaps));
create table uses (id int4range, during daterange, foreign key (id, period during) references terms);
insert into terms values ('[1,2)', '[2020-01-01,2030-01-01)');
begin;
insert into uses values ('[1,2)', '[2020-02-01,2020-05-01)');
--! session b
--! waits
update terms set during = '[2020-01-01,2020-03-01)';
--! session a
commit;
--! await b
--> ERROR 23503
