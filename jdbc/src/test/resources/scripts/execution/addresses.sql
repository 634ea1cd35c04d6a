create table spot (id int);
insert into spot values (1), (2), (3);
select ctid, id from spot where ctid in ('(0,2)', '(0,3)', '(9,9)', null) order by 1;
--> (0,2)|2
--> (0,3)|3
select id from spot where ctid = '(0,2)' or ctid = '(0,1)' order by 1;
--> 1
--> 2
select id from spot where ctid > '(0,1)' and ctid <= '(4294967295,65535)' order by 1;
--> 2
--> 3
begin;
insert into spot values (4);
insert into spot select 0 limit 0;
insert into spot values (5);
select cmin, cmax, id from spot where id > 3 order by id;
--> 0|0|4
--> 2|2|5
delete from spot where id = 1 returning xmax = pg_current_xact_id()::xid;
--> t
commit;
-- TABLESAMPLE.
create table many as select i from generate_series(1, 20000) i;
select count(*) from many tablesample system (100);
--> 20000
select count(*) from many tablesample bernoulli (0);
--> 0
select count(*) between 1500 and 2500 from many tablesample bernoulli (10);
--> t
select count(*) between 2000 and 18000 from many tablesample system (50) repeatable (1);
--> t
select i from many tablesample system (30) repeatable (7) except select i from many tablesample system (30) repeatable (7);
select share, count(i) from (values (0), (100)) v(share), lateral (select * from many tablesample system (share)) s group by 1;
--> 100|20000
create view sampled as select id from spot tablesample bernoulli (10 * 10) repeatable (2);
select count(*) from sampled;
--> 4
select * from spot tablesample system (101);
--> ERROR 2202H
select * from spot tablesample system (1) repeatable (null);
--> ERROR 2202G
select * from sampled tablesample system (1);
--> ERROR 0A000
-- CURRENT OF reaches children and partitions.
create table heir () inherits (spot);
insert into heir values (20), (30);
create table split (id int) partition by list (id);
create table split_one partition of split for values in (1);
create table split_two partition of split for values in (2);
insert into split values (1), (2);
begin;
declare family cursor for select * from spot where id >= 20;
fetch family;
--> 20
update spot set id = id + 1 where current of family returning id;
--> 21
declare parts cursor for select * from split for update;
move 2 in parts;
delete from split where current of parts returning id;
--> 2
declare raw binary cursor for select 1;
select name, is_binary from pg_cursors where name = 'raw';
--> raw|t
commit;
