create table counters (id int, value int);
insert into counters select n, n from generate_series(1, 2000) n;
create table other (id int);
-- An index built after a snapshot was taken gives that snapshot its own past.
--! session old
begin isolation level repeatable read;
select count(*) from other;
--> 0
--! session writer
delete from counters where id between 1 and 20;
--> changed 20
vacuum counters;
update counters set value = -value where id = 1999;
--> changed 1
create index on counters (value);
--! session old
select id from counters where value = 1999;
--> 1999
select id from counters where value = -1999;
select id from counters where value = 5;
--> 5
commit;
select id from counters where value = -1999;
--> 1999
-- So does a table that was rewritten.
begin isolation level repeatable read;
select count(*) from other;
--> 0
--! session writer
delete from counters where id between 21 and 40;
--> changed 20
update counters set value = 0 where id = 50;
--> changed 1
vacuum full counters;
select count(*), sum(value) from counters;
--> 1960|1996132
--! session old
select count(*), sum(value) from counters;
--> 1980|1996792
select id from counters where value = 50;
--> 50
update counters set value = 1 where id = 50;
--> ERROR 40001
rollback;
