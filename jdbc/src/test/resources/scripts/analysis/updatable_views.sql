-- Simple views pass changes on to their table.
create table t (id serial primary key, n int default 7, s text);
create view low as select s as label, id, n, n * 2 as doubled from t where n < 10;
create view positive as select label, n from low where n > 0 with local check option;
create view strict as select * from positive where n <> 5 with cascaded check option;
insert into low (label) values ('a') returning *;
--> a|1|7|14
insert into low values ('b', default, 20) returning doubled;
--> 40
alter view low alter column n set default 8;
insert into positive (label) values ('c') returning n;
--> 8
insert into positive values ('d', 30);
--! message
insert into positive values ('e', 0);
--> ERROR 44000 new row violates check option for view "positive"
--! message
insert into strict values ('e', 30);
--> ERROR 44000 new row violates check option for view "low"
--! message
insert into strict values ('e', 5);
--> ERROR 44000 new row violates check option for view "strict"
update low set n = doubled + 1 where label <> 'c' returning old.doubled, new.doubled, low;
--> 14|30|(a,1,15,30)
--! message
update strict set n = -n;
--> ERROR 44000 new row violates check option for view "positive"
insert into low (id, n) values (1, 1) on conflict (id) do update set n = excluded.doubled returning n;
--> 2
merge into low using (values (2), (3)) v(id) on low.id = v.id when matched then delete returning low.label;
--> c
delete from strict returning *;
--> a|2
select * from t order by id;
--> 2|20|b
--> 4|30|d
--! message
insert into low (doubled) values (1);
--> ERROR 0A000 cannot insert into column "doubled" of view "low"
--! message
update low set doubled = 1;
--> ERROR 0A000 cannot update column "doubled" of view "low"
create view total as select sum(n) from t;
--! message
delete from total;
--> ERROR 55000 cannot delete from view "total"
create view twice as select n, n as m from t;
--! message
update twice set n = 1, m = 2;
--> ERROR 42601 multiple assignments to same column "n"
create view constant as select 1 from t;
--! message
insert into constant values (1);
--> ERROR 55000 cannot insert into view "constant"
delete from constant;
--> changed 2
