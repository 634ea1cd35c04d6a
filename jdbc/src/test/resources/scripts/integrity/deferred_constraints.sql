create function failure(statement text) returns text language plpgsql as $$
declare detail text; relation text; name text; begin execute statement; return 'none';
exception when others then get stacked diagnostics detail = pg_exception_detail, relation = table_name, name = constraint_name;
return concat_ws(' / ', sqlstate, sqlerrm, detail, relation, name); end $$;
create table ranks (n int primary key deferrable, note text);
insert into ranks select generate_series(1, 5);
update ranks set n = n + 1;
--> changed 5
select failure('update ranks set n = 3 where n = 2');
--> 23505 / duplicate key value violates unique constraint "ranks_pkey" / Key (n)=(3) already exists. / ranks / ranks_pkey
begin;
set constraints ranks_pkey deferred;
insert into ranks values (2, 'twin');
update ranks set note = 'still a twin' where note = 'twin';
--> changed 1
select count(*) from ranks where n = 2;
--> 2
--! message
commit;
--> ERROR 23505 duplicate key value violates unique constraint "ranks_pkey"
begin;
set constraints all deferred;
insert into ranks values (2, 'twin');
delete from ranks where n = 2 and note is null;
--> changed 1
commit;
select * from ranks order by n;
--> 2|twin
--> 3|NULL
--> 4|NULL
--> 5|NULL
--> 6|NULL
create table bad (n int references ranks);
--> ERROR 55000

create table parents (id int primary key);
create table children (id int, parent int constraint link references parents deferrable initially deferred);
insert into children values (1, 1);
--> ERROR 23503
begin;
insert into children values (1, 1);
insert into parents values (1);
insert into children values (2, 2);
delete from children where id = 2;
--> changed 1
insert into children values (3, 3);
update children set parent = 1 where id = 3;
--> changed 1
commit;
begin;
insert into children values (4, 4);
update children set id = 40 where id = 4;
--> changed 1
commit;
--> ERROR 23503
begin;
delete from parents;
--> changed 1
insert into parents values (1);
commit;
begin;
delete from parents;
--> changed 1
--! message
commit;
--> ERROR 23503 update or delete on table "parents" violates foreign key constraint "link" on table "children"

-- Events and modes follow savepoints.
begin;
insert into children values (5, 1);
savepoint s;
insert into children values (6, 6);
delete from parents;
--> changed 1
rollback to s;
insert into children values (7, 1);
set constraints link immediate;
rollback to s;
insert into children values (8, 8);
savepoint t;
set constraints all immediate;
--> ERROR 23503
rollback to t;
insert into parents values (8);
set constraints all immediate;
rollback to t;
commit;
--> ERROR 23503
select count(*) from children;
--> 2

begin;
insert into children values (9, 9);
savepoint s;
--! message
truncate children;
--> ERROR 55006 cannot TRUNCATE "children" because it has pending trigger events
rollback to s;
alter table children add note text;
--> ERROR 55006
rollback to s;
drop table children;
--> ERROR 55006
rollback;

set constraints all deferred;
--> NOTICE 25P01 SET CONSTRAINTS can only be used in transaction blocks
begin;
set constraints parents_pkey deferred;
--> ERROR 42809
rollback;
begin;
set constraints nothing deferred;
--> ERROR 42704
rollback;
alter table children alter constraint link not deferrable;
begin;
set constraints all deferred;
insert into children values (9, 9);
--> ERROR 23503
rollback;

-- More events than memory holds.
alter table children alter constraint link deferrable initially deferred;
set work_mem = '64kB';
begin;
insert into children select g, g from generate_series(2, 9000) g;
savepoint s;
insert into children select g, -g from generate_series(2, 9000) g;
rollback to s;
insert into parents select generate_series(2, 9000);
commit;
begin;
insert into children select g, g from generate_series(2, 9001) g;
commit;
--> ERROR 23503
