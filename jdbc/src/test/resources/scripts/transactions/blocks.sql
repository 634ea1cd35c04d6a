-- Transaction blocks, implicit transactions and their errors.
create table herd (id int primary key, name text);
commit;
--> NOTICE 25P01 there is no transaction in progress
begin;
begin;
--> NOTICE 25001 there is already a transaction in progress
insert into herd values (1, 'Ayu');
select 1 / 0;
--> ERROR 22012
select 1;
--> ERROR 25P02
commit;
select count(*) from herd;
--> 0
savepoint outside;
--> ERROR 25P01
commit and chain;
--> ERROR 25P01

-- Statements sent together share one transaction.
insert into herd values (1, 'Ayu'); insert into herd values (1, 'again');
--> ERROR 23505
select count(*) from herd;
--> 0
insert into herd values (1, 'Ayu'); commit; insert into herd values (2, 'Bima'); select 1 / 0;
--> NOTICE 25P01 there is no transaction in progress
--> ERROR 22012
select id from herd order by id;
--> 1
select 1; vacuum herd;
--> ERROR 25001

-- A savepoint's name may be used again; the newest counts.
begin;
savepoint s;
insert into herd values (2, 'Bima');
savepoint s;
insert into herd values (3, 'Citra');
insert into herd values (3, 'twice');
--> ERROR 23505
release s;
--> ERROR 25P02
rollback to s;
select id from herd order by id;
--> 1
--> 2
release s;
rollback to s;
select id from herd order by id;
--> 1
rollback to nowhere;
--> ERROR 3B001
rollback to s;
insert into herd values (4, 'Dewa');
commit;
select id from herd order by id;
--> 1
--> 4

begin isolation level repeatable read read only;
delete from herd;
--> ERROR 25006
rollback and chain;
show transaction_isolation;
--> read committed
show transaction_read_only;
--> off
select 1;
--> 1
set transaction isolation level read committed;
rollback;
show transaction_isolation;
--> read committed

begin;
savepoint s;
set transaction read only;
set local work_mem = '77kB';
rollback to s;
show transaction_read_only;
--> off
show work_mem;
--> 4MB
commit;

prepare by_id (int) as select name from herd where id = $1;
execute by_id (2 + 2);
--> Dewa
execute by_id (1, 2);
--> ERROR 42601
prepare by_id as select 1;
--> ERROR 42P05
prepare everything as select * from herd order by id;
alter table herd add column tonnes numeric;
execute everything;
--> ERROR 0A000
execute by_id (1);
--> Ayu
deallocate by_id;
execute by_id (1);
--> ERROR 26000

-- Statements that differ only in literals share a plan, but never an answer.
select name from herd where id = 1;
--> Ayu
select name from herd where id = 4;
--> Dewa
select name from herd where id = -4;
select id, name from herd order by 1 desc limit 1;
--> 4|Dewa
select id, name from herd order by 2 desc limit 2;
--> 4|Dewa
--> 1|Ayu
select name from herd where id = '1';
--> Ayu
select name from herd where id = 'one';
--> ERROR 22P02
select 1.50::numeric(4, 1);
--> 1.5
select 1.25::numeric(4, 2);
--> 1.25

set statement_timeout = '30ms';
select pg_sleep(10);
--> ERROR 57014
select 'alive';
--> alive
select 2147483648, -2147483648, 9223372036854775808;
--> 2147483648|-2147483648|9223372036854775808


-- READ ONLY that was set in a savepoint ends with it.
begin;
savepoint narrow;
set transaction read only;
release narrow;
show transaction_read_only;
--> off
set transaction read only;
savepoint inside;
release inside;
show transaction_read_only;
--> on
rollback;
