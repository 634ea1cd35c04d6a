create table stock (id int primary key, amount int);
create table moves (id int, delta int);
insert into stock values (1, 10), (2, 20), (3, 30), (4, 40);
insert into moves values (1, 5), (2, -20), (3, 0), (5, 50), (6, -1);
with changed as (
    merge into stock s using moves m on s.id = m.id
    when matched and delta = 0 then do nothing
    when matched and amount + delta = 0 then delete
    when matched then update set amount = amount + delta
    when not matched and delta > 0 then insert values (m.id, delta)
    when not matched by source then update set amount = -1
    returning merge_action() as action, m.id as move, s.id, s.amount, old.amount as before, new.amount as after)
select * from changed order by id;
--> UPDATE|1|1|15|10|15
--> DELETE|2|2|20|20|NULL
--> UPDATE|NULL|4|-1|40|-1
--> INSERT|5|5|50|NULL|50
merge into stock s using (values (1), (1)) v (id) on s.id = v.id when matched then update set amount = 0;
--> ERROR 21000
merge into stock s using (values (7), (7)) v (id) on s.id = v.id when not matched then insert (id) values (v.id);
--> ERROR 23505
merge into stock s using (select 1 as id, 'x' as note) v on s.id = v.id when not matched by source and s.id > 4 then delete returning s.id, v.note;
--> 5|NULL
select * from stock order by id;
--> 1|15
--> 3|30
--> 4|-1
-- A target row that stops matching during the wait leaves its source row unmatched.
begin;
update stock set id = 9 where id = 1;
--> changed 1
update stock set amount = 31 where id = 3;
--> changed 1
delete from stock where id = 4;
--> changed 1
--! session b
--! blocks
merge into stock s using (values (1), (3), (4)) v (id) on s.id = v.id
    when matched and amount = 30 then delete
    when matched then update set amount = amount + 100
    when not matched then insert values (v.id, 0);
--! session a
commit;
--! await b
select * from stock order by id;
--> 1|0
--> 3|131
--> 4|0
--> 9|15
