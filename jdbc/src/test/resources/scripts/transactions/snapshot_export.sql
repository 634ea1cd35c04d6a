create table t (id int);
create table names (name text);
begin isolation level repeatable read;
select count(*) from t;
--> 0
select pg_export_snapshot() ~ '^[0-9A-F]{8}-[0-9A-F]{8}-\d+$';
--> t
savepoint s;
select pg_export_snapshot();
--> ERROR 25001
rollback;
begin;
set transaction snapshot '00000001-00000001-1';
--> ERROR 0A000
rollback;
begin isolation level repeatable read;
set transaction snapshot 'no such name';
--> ERROR 22023
rollback;
begin isolation level repeatable read;
set transaction snapshot 'FFF-FFF-F';
--> ERROR 42704
rollback;
begin isolation level repeatable read;
select 1;
--> 1
set transaction snapshot 'FFF-FFF-F';
--> ERROR 25001
rollback;
