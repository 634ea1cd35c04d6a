create table readings (id bigint primary key, sensor int, label text);
create index on readings (sensor desc nulls last, id);
insert into readings select n, nullif(n * 7919 % 101, 0), md5(n::text) from generate_series(1, 6000) n;
-- A build that does not fit in memory.
set maintenance_work_mem = '64kB';
create unique index on readings (label);
update readings set label = label || '+' where id % 3 = 0;
--> changed 2000
update readings set sensor = sensor + 1 where id % 5 = 0;
--> changed 1200
update readings set id = -id where id % 7 = 0;
--> changed 857
delete from readings where id between 1000 and 4000;
--> changed 2572
begin;
insert into readings select n, 1, n::text from generate_series(10001, 12000) n;
rollback;
vacuum readings;
insert into readings select n, 2, n::text from generate_series(10001, 12000) n;
-- The duplicate lies in a later batch than its twin.
insert into readings select least(n, 22500), 3, n::text from generate_series(20001, 22501) n;
--> ERROR 23505
select count(*), sum(id), count(sensor) from readings;
--> 5428|28426429|5395
select count(*), sum(id) from readings where sensor = 2;
--> 2035|22081727
select count(*), sum(id) from readings where id between 900 and 4100;
--> 172|430028
select id from readings where label = md5('6') || '+';
--> 6
select id from readings where label = md5('6');
select id from readings order by id limit 2;
--> -5999
--> -5992
select id from readings order by id desc limit 2;
--> 12000
--> 11999
select sensor, id from readings order by sensor desc nulls last, id limit 2;
--> 101|-4375
--> 101|-840
select sensor, id from readings order by sensor nulls first, id desc limit 2;
--> NULL|5959
--> NULL|5858
-- One row changed many times in one transaction.
do $$ begin for n in 1..500 loop update readings set sensor = n where id = 1; end loop; end $$;
select sensor from readings where id = 1;
--> 500
select id from readings where sensor >= 499;
--> 1
