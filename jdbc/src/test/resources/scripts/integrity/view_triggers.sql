create table stock (id int primary key, cents int);
create view prices as select id, cents / 100 as whole from stock;
create function redirect() returns trigger language plpgsql as $$
begin raise notice '% % %', tg_when, tg_level, tg_op;
if tg_level = 'STATEMENT' then return null; end if;
if tg_op = 'DELETE' then delete from stock where id = old.id; return old; end if;
if new.whole < 0 then return null; end if;
if tg_op = 'INSERT' then new.id := new.id + 100; insert into stock values (new.id, new.whole * 100);
else update stock set cents = new.whole * 100 where id = old.id; end if; return new; end $$;
create trigger rows instead of insert or update or delete on prices for each row execute function redirect();
create trigger done after insert or update or delete on prices execute function redirect();
insert into prices values (1, 5), (2, -1), (3, 7) returning *;
--> NOTICE 00000 INSTEAD OF ROW INSERT
--> NOTICE 00000 INSTEAD OF ROW INSERT
--> NOTICE 00000 INSTEAD OF ROW INSERT
--> NOTICE 00000 AFTER STATEMENT INSERT
--> 101|5
--> 103|7
update prices set whole = whole - 6;
--> NOTICE 00000 INSTEAD OF ROW UPDATE
--> NOTICE 00000 INSTEAD OF ROW UPDATE
--> NOTICE 00000 AFTER STATEMENT UPDATE
--> changed 1
delete from prices where whole = 5 returning *;
--> NOTICE 00000 INSTEAD OF ROW DELETE
--> NOTICE 00000 AFTER STATEMENT DELETE
--> 101|5
select * from stock;
--> 103|100
create trigger bad before insert on prices for each row execute function redirect();
--> ERROR 42809
create trigger bad instead of insert on prices execute function redirect();
--> ERROR 0A000
create trigger bad instead of update of id on prices for each row execute function redirect();
--> ERROR 0A000
