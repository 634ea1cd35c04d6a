create function failure(statement text) returns text language plpgsql as $$
declare detail text; relation text; name text; begin execute statement; return 'none';
exception when others then get stacked diagnostics detail = pg_exception_detail, relation = table_name, name = constraint_name;
return concat_ws(' / ', sqlstate, sqlerrm, detail, relation, name); end $$;
create table parents (id int primary key, code text unique);
create table children (id int primary key, parent bigint references parents, code varchar(5) references parents (code) on delete restrict);
insert into parents values (1, 'a'), (2, 'b'), (3, 'c');
insert into children values (1, 1, null), (2, null, 'b');
select failure('insert into children values (3, 9, null)');
--> 23503 / insert or update on table "children" violates foreign key constraint "children_parent_fkey" / Key (parent)=(9) is not present in table "parents". / children / children_parent_fkey
select failure('insert into children values (3, 5000000000, null)');
--> 23503 / insert or update on table "children" violates foreign key constraint "children_parent_fkey" / Key (parent)=(5000000000) is not present in table "parents". / children / children_parent_fkey
select failure($$update children set code = 'z' where id = 2$$);
--> 23503 / insert or update on table "children" violates foreign key constraint "children_code_fkey" / Key (code)=(z) is not present in table "parents". / children / children_code_fkey
select failure('delete from parents where id = 1');
--> 23503 / update or delete on table "parents" violates foreign key constraint "children_parent_fkey" on table "children" / Key (id)=(1) is still referenced from table "children". / children / children_parent_fkey
select failure('update parents set id = 7 where id = 1');
--> 23503 / update or delete on table "parents" violates foreign key constraint "children_parent_fkey" on table "children" / Key (id)=(1) is still referenced from table "children". / children / children_parent_fkey
select failure('delete from parents where id = 2');
--> 23001 / update or delete on table "parents" violates RESTRICT setting of foreign key constraint "children_code_fkey" on table "children" / Key (code)=(b) is referenced from table "children". / children / children_code_fkey
update parents set id = id, code = code;
--> changed 3
delete from parents where id = 3;
--> changed 1
-- Checks run when the statement ends.
with child as (insert into children values (4, 4, null)) insert into parents values (4, 'd');
with child as (delete from children where id = 4) delete from parents where id = 4;
create table tree (id int primary key, up int references tree);
insert into tree values (1, 2), (2, 1), (3, 3);
delete from tree where id = 1;
--> ERROR 23503
delete from tree;
--> changed 3
copy tree from stdin;
--< 1	2
--< 2	\N
--> copied 2
copy tree from stdin;
--< 3	4
--> ERROR 23503
truncate parents;
--> ERROR 0A000

-- NO ACTION lets another row take over the key, and RESTRICT does not.
create table amounts (n numeric primary key);
create table loose (n int references amounts);
create table tight (n numeric references amounts on update restrict);
insert into amounts values (1.0), (2.0);
insert into loose values (1);
insert into tight values (2.00);
update amounts set n = 1.00 where n = 1;
--> changed 1
update amounts set n = 2.00 where n = 2;
--> ERROR 23001
delete from amounts where n = 1;
--> ERROR 23503

create table grid (x int, y text, primary key (y, x));
create table simple (x int, y text, foreign key (x, y) references grid (x, y));
create table whole (x int, y text, foreign key (x, y) references grid (x, y) match full);
create index on whole (x desc);
insert into grid values (1, 'a'), (1, 'b');
insert into simple values (9, null), (1, 'a');
insert into whole values (null, null), (1, 'b');
select failure('insert into whole values (1, null)');
--> 23503 / insert or update on table "whole" violates foreign key constraint "whole_x_y_fkey" / MATCH FULL does not allow mixing of null and nonnull key values. / whole / whole_x_y_fkey
select failure($$insert into simple values (2, 'a')$$);
--> 23503 / insert or update on table "simple" violates foreign key constraint "simple_x_y_fkey" / Key (x, y)=(2, a) is not present in table "grid". / simple / simple_x_y_fkey
delete from simple;
--> changed 2
delete from grid where y = 'a';
--> changed 1
select failure('delete from grid');
--> 23503 / update or delete on table "grid" violates foreign key constraint "whole_x_y_fkey" on table "whole" / Key (x, y)=(1, b) is still referenced from table "whole". / whole / whole_x_y_fkey

-- Many keys against a table with no index.
create table many (id int primary key);
create table few (id int references many);
insert into many select generate_series(1, 5000);
insert into few select 4000 + g % 500 from generate_series(1, 3000) g;
select failure('insert into few select 4000 + g % 1002 from generate_series(1, 3000) g');
--> 23503 / insert or update on table "few" violates foreign key constraint "few_id_fkey" / Key (id)=(5001) is not present in table "many". / few / few_id_fkey
delete from many where id < 4000;
--> changed 3999
select failure('delete from many where id > 4498');
--> 23503 / update or delete on table "many" violates foreign key constraint "few_id_fkey" on table "few" / Key (id)=(4499) is still referenced from table "few". / few / few_id_fkey

create table late (id int, parent int);
insert into late values (1, 1), (2, 8), (3, null);
select failure('alter table late add foreign key (parent) references parents');
--> 23503 / insert or update on table "late" violates foreign key constraint "late_parent_fkey" / Key (parent)=(8) is not present in table "parents". / late / late_parent_fkey
alter table late add constraint maybe foreign key (parent) references parents not valid;
insert into late values (4, 8);
--> ERROR 23503
update late set id = 20 where id = 2;
--> changed 1
select failure('alter table late validate constraint maybe');
--> 23503 / insert or update on table "late" violates foreign key constraint "maybe" / Key (parent)=(8) is not present in table "parents". / late / maybe
delete from late where parent = 8;
--> changed 1
alter table late validate constraint maybe;
alter table late alter constraint maybe not enforced;
insert into late values (5, 8);
alter table late validate constraint maybe;
--> ERROR 55000
alter table late alter constraint maybe enforced;
--> ERROR 23503
delete from late where parent = 8;
--> changed 1
alter table late alter constraint maybe enforced;
alter table late alter parent type bigint using parent + 10;
--> ERROR 23503
alter table late alter parent type text;
--> ERROR 42804
alter table late disable trigger all;
insert into late values (6, 8);
alter table late enable trigger all;
set session_replication_role = replica;
insert into late values (7, 8);
reset session_replication_role;
insert into late values (8, 8);
--> ERROR 23503
alter table late drop constraint maybe;
insert into late values (8, 8);

--! message
create table bad (a text references parents);
--> ERROR 42804 foreign key constraint "bad_a_fkey" cannot be implemented
--! message
create table bad (a int references late);
--> ERROR 42704 there is no primary key for referenced table "late"
--! message
create table bad (a int references late (id));
--> ERROR 42830 there is no unique constraint matching given keys for referenced table "late"
create table bad (a int, b int, foreign key (a, b) references parents);
--> ERROR 42830
create table bad (a int, foreign key (b) references parents);
--> ERROR 42703
create table bad (a int, foreign key (a, a) references parents (id, id));
--> ERROR 42830
create table bad (a int, b int, foreign key (a) references parents on delete set null (b));
--> ERROR 42P10
create table bad (a int references parents_pkey);
--> ERROR 42809
create temporary table bad (a int references parents);
--> ERROR 42P16
