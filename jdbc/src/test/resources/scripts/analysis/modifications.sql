-- Targets, defaults, assignment casts, checks and RETURNING.
create table t (id serial primary key, n numeric(4, 1) default 1.25 check (n > 0), s varchar(3) default 'd', tags int[]);
--! columns
insert into t default values returning *;
--> id int4|n numeric|s varchar|tags _int4
--> 1|1.3|d|NULL
insert into t (s, n) values (12, '2.26'), (default, 3), ('ab   ', default) returning id, n, s || '|';
--> 2|2.3|12|
--> 3|3.0|d|
--> 4|1.3|ab |
insert into t values (10) returning n;
--> 1.3
insert into t (n, s) select '4', null returning id, n, s;
--> 5|4.0|NULL
insert into t (n) values (generate_series(5, 6)) returning n;
--> 5.0
--> 6.0
insert into t (n) values (8), (7) order by 1 limit 1 returning n;
--> 7.0
insert into t as z (tags[2], tags[3]) values (5, 6) returning z.tags;
--> [2:3]={5,6}
--! message
insert into t (s) values ('long');
--> ERROR 22001 value too long for type character varying(3)
--! message
insert into t (n) values (0);
--> ERROR 23514 new row for relation "t" violates check constraint "t_n_check"
--! message
insert into t (n) values (true);
--> ERROR 42804 column "n" is of type numeric but expression is of type boolean
--! message
insert into t (n) select 'a'::text;
--> ERROR 42804 column "n" is of type numeric but expression is of type text
--! message
insert into t (n) values (1, 2);
--> ERROR 42601 INSERT has more expressions than target columns
--! message
insert into t (n, s) values (1);
--> ERROR 42601 INSERT has more target columns than expressions
--! message
insert into t (n, n) values (1, 2);
--> ERROR 42701 column "n" specified more than once
--! message
insert into t (nope) values (1);
--> ERROR 42703 column "nope" of relation "t" does not exist
--! message
insert into t (n) values (1), (1, 2);
--> ERROR 42601 VALUES lists must all be the same length
--! message
insert into t (n) values (n);
--> ERROR 42703 column "n" does not exist
--! message
insert into t (n) values (default + 1);
--> ERROR 42601 DEFAULT is not allowed in this context
--! message
insert into t (n) values (sum(1));
--> ERROR 42803 aggregate functions are not allowed in VALUES
update t set n = n + 0.06, s = default where id = 2 returning old.n, new.n, n, s;
--> 2.3|2.4|2.4|d
update t z set (n, s) = (9, default), tags[1] = 4, tags[2] = 5 where z.id = 3 returning *;
--> 3|9.0|d|{4,5}
update t set (n, s) = (select id * 2, 'q') where id = 4 returning n, s;
--> 8.0|q
update t set (n, s) = (select 1, 'q' where false) where id = 4 returning n, s;
--> NULL|NULL
--! columns
update t set n = v.n from (values (1, 7)) v(id, n) where t.id = v.id returning with (old as before) before.n, *;
--> n numeric|id int4|n numeric|s varchar|tags _int4|id int4|n int4
--> 1.3|1|7.0|d|NULL|1|7
--! message
update t set n = -1;
--> ERROR 23514 new row for relation "t" violates check constraint "t_n_check"
--! message
update t set n = 1, n = 2;
--> ERROR 42601 multiple assignments to same column "n"
--! message
update t set nope = 1;
--> ERROR 42703 column "nope" of relation "t" does not exist
--! message
update t set ctid = null;
--> ERROR 0A000 cannot assign to system column "ctid"
--! message
update t set (n, s) = (1, 2, 3);
--> ERROR 42601 number of columns does not match number of values
--! message
update t set n = max(n);
--> ERROR 42803 aggregate functions are not allowed in UPDATE
--! message
update t set n = 1 from t;
--> ERROR 42712 table name "t" specified more than once
--! message
update t set n = 1 from lateral (select t.id) s;
--> ERROR 42P10 invalid reference to FROM-clause entry for table "t"
--! message
update t z set n = t.n;
--> ERROR 42P01 invalid reference to FROM-clause entry for table "t"
--! message
update t set n[1] = 1;
--> ERROR 42804 cannot subscript type numeric because it does not support subscripting
delete from t using (values (10)) v(id) where t.id = v.id returning t.id, old.n, new.n;
--> 10|1.3|NULL
insert into t (id) values (20) returning old.id, new.id;
--> NULL|20
with chosen as (select max(id) id from t) delete from t where id in (select id from chosen) returning id;
--> 20
--! message
delete from t returning count(*);
--> ERROR 42803 aggregate functions are not allowed in RETURNING
--! message
delete from t where 1;
--> ERROR 42804 argument of WHERE must be type boolean, not type integer
--! message
select * from (with d as (delete from t returning id) select * from d) s;
--> ERROR 0A000 WITH clause containing a data-modifying statement must be at the top level
--! message
with d as (delete from t) select * from d;
--> ERROR 0A000 WITH query "d" does not have a RETURNING clause
create temporary table scratch (n int);
begin read only;
insert into scratch select count(*) from t where false returning n;
--> 0
delete from t;
--> ERROR 25006
rollback;
