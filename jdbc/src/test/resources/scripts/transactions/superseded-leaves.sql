-- Index leaves that newer snapshots pass over still serve older ones, and rows that come later.
create table jobs (id int primary key);
insert into jobs select generate_series(2, 6000, 2);
set enable_seqscan = off;
--! session old
set enable_seqscan = off;
begin isolation level repeatable read;
select min(id), max(id) from jobs;
--> 2|6000
--! session a
delete from jobs where id not between 3000 and 3002;
--> changed 2998
select min(id), max(id) from jobs;
--> 3000|3002
select min(id), max(id) from jobs;
--> 3000|3002
--! session old
select min(id), max(id) from jobs;
--> 2|6000
select count(*) from jobs where id > 0;
--> 3000
--! session a
insert into jobs values (1001), (5000);
select id from jobs where id > 0 order by id;
--> 1001
--> 3000
--> 3002
--> 5000
select id from jobs order by id desc limit 9;
--> 5000
--> 3002
--> 3000
--> 1001
-- A transaction's own deletes are nobody else's business.
insert into jobs select generate_series(7000, 9000);
begin;
delete from jobs where id >= 7000;
--> changed 2001
select max(id) from jobs;
--> 5000
rollback;
select count(*) from jobs where id >= 7000;
--> 2001
