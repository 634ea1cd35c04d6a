create table calf (id int primary key, name text);
create view shouted as select id, upper(name) as name from calf;
create function pass_on() returns trigger language plpgsql as $$ begin if tg_op = 'DELETE' then delete from calf where id = old.id; return old; elsif new.id < 0 then return null; elsif tg_op = 'INSERT' then insert into calf values (new.id, lower(new.name)); else update calf set name = lower(old.name || new.name) where id = old.id; end if; new.name := 'seen'; return new; end $$;
create trigger pass_on instead of insert or update or delete on shouted for each row execute function pass_on();
insert into shouted values (1, 'BONA'), (-1, 'NONE'), (2, 'RONG') returning *;
--> 1|seen
--> 2|seen
update shouted set name = '!' where id = 2 returning old.name, new.name;
--> RONG|seen
merge into shouted s using (values (1), (3)) v (id) on s.id = v.id when matched then delete when not matched then insert values (v.id, 'SARI') returning merge_action(), s.*;
--> DELETE|1|BONA
--> INSERT|3|seen
delete from shouted where name = 'SARI' returning id;
--> 3
select * from calf;
--> 2|rong!
