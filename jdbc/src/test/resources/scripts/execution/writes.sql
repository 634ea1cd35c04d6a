create table stock (id int primary key, amount int not null check (amount >= 0), note text default 'none');
create table delivery (item int, amount int);
insert into stock (id, amount) values (1, 5), (2, 0) returning id, note, amount * 2;
--> 1|none|10
--> 2|none|0
insert into stock select n, n from generate_series(3, 5) n;
insert into stock select id + 10, amount from stock;
insert into delivery values (generate_series(1, 2), 7);
insert into delivery values (2, 7), (9, 1);
insert into stock values (6, -1);
--> ERROR 23514
insert into stock values (6, null);
--> ERROR 23502
insert into stock values (6, 1), (6, 2), (7, -1);
--> ERROR 23505
update stock set amount = amount - 1;
--> ERROR 23514
update stock s set amount = s.amount + d.amount from delivery d where d.item = s.id returning s.id, s.amount, d.amount, s.note;
--> 1|12|7|none
--> 2|7|7|none
update stock set id = id + 100 where id > 10;
--> changed 5
update stock set amount = id, id = amount + 50 where id = 1 returning id, amount;
--> 62|1
update stock set amount = (select max(amount) from stock) + 1 where id in (3, 4);
--> changed 2
select id, amount from stock order by id;
--> 2|7
--> 3|8
--> 4|8
--> 5|5
--> 62|1
--> 111|5
--> 112|0
--> 113|3
--> 114|4
--> 115|5
delete from stock s using delivery d where d.item = s.id returning s.id, d.amount;
--> 2|7
delete from stock where id in (select id from stock order by id desc limit 2);
--> changed 2
delete from stock where false returning id;
with moved as (delete from stock where id > 100 returning id, amount) insert into delivery select * from moved;
with unread as (update stock set note = 'seen') select note from stock where id = 3;
--> none
with added as (insert into delivery values (20, 1), (21, 1) returning item) select item from added limit 1;
--> 20
select id, amount, note from stock order by id;
--> 3|8|seen
--> 4|8|seen
--> 5|5|seen
--> 62|1|seen
select * from delivery order by 1, 2;
--> 1|7
--> 2|7
--> 2|7
--> 9|1
--> 20|1
--> 21|1
--> 111|5
--> 112|0
--> 113|3
create table fresh (n int);
insert into fresh values (1), (2) returning ctid, xmax;
--> (0,1)|0
--> (0,2)|0
update fresh set n = 3 where ctid = '(0,2)' returning ctid, n;
--> (0,3)|3
create function rows_so_far() returns bigint language sql volatile as 'select count(*) from fresh';
insert into fresh select rows_so_far() * 10 from generate_series(1, 3) returning n;
--> 20
--> 30
--> 40
create function meddle() returns int language sql volatile as 'update fresh set n = n + 1 returning 1';
update fresh set n = meddle();
--> ERROR 27000
create table wide as select n from generate_series(1, 2000) n;
select count(*) from wide where ctid = '(9999,1)' or ctid = null;
--> 0
select count(*) from wide where ctid = '(4294967295,1)';
--> 0
with gone as (delete from wide where ctid in (select ctid from wide order by n desc limit 2) returning n) select n from gone order by n;
--> 1999
--> 2000
update wide set n = 0 where ctid = (select ctid from wide where n = 1500) returning old.n;
--> 1500
