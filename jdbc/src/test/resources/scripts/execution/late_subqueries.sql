-- A correlated subquery waits for a join that leaves fewer rows, unless the join's condition needs its protection.
create table stock (id int primary key, kind int, amount int);
create table kinds (id int primary key, name text);
insert into stock select n, n % 200, n % 7 from generate_series(1, 20000) n;
insert into kinds select n, 'kind ' || n from generate_series(0, 199) n;
analyze stock, kinds;
select count(*), sum(s.id) from stock s join kinds k on k.id = s.kind where name = 'kind 5' and amount > (select max(amount) from stock t where t.id = s.id + 1);
--> 14|133070
select count(*), sum(s.id) from stock s where kind in (select id from kinds where name like '%99') and amount * 2 > (select count(*) from stock t where t.id between s.id and s.id + 5);
--> 85|858415
select count(*) from stock s where not exists (select from kinds k where k.id = s.kind and k.id > 2) and (select t.amount from stock t where t.id = s.id - 1) = 3;
--> 43
select count(*) from stock s join kinds k on k.id = 6 / s.amount where name = 'kind 3' and (select t.amount > 0 from stock t where t.id = s.id);
--> 2857
