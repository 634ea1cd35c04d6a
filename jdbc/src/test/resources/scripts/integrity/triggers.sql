create function tell() returns trigger language plpgsql as $$
begin raise notice '% % % % on % (%) old % new %', tg_name, tg_when, tg_level, tg_op, tg_table_name, tg_argv[0], old, new;
return case when tg_level = 'STATEMENT' then null when tg_op = 'DELETE' then old else new end; end $$;
create table items (id int primary key, gone int, name text check (name <> 'bad'), stock int);
alter table items drop gone;
create trigger c after insert or update or delete on items for each row execute function tell('x');
create trigger b before insert or update or delete on items for each row execute function tell();
create trigger a before insert or update or delete or truncate on items execute function tell(1);
create trigger d after insert or update or delete or truncate on items for each statement execute function tell();
insert into items values (1, 'pen', 5), (2, 'ink', 0);
--> NOTICE 00000 a BEFORE STATEMENT INSERT on items (1) old <NULL> new <NULL>
--> NOTICE 00000 b BEFORE ROW INSERT on items (<NULL>) old <NULL> new (1,pen,5)
--> NOTICE 00000 b BEFORE ROW INSERT on items (<NULL>) old <NULL> new (2,ink,0)
--> NOTICE 00000 c AFTER ROW INSERT on items (x) old <NULL> new (1,pen,5)
--> NOTICE 00000 c AFTER ROW INSERT on items (x) old <NULL> new (2,ink,0)
--> NOTICE 00000 d AFTER STATEMENT INSERT on items (<NULL>) old <NULL> new <NULL>
update items set stock = stock + 1 where id = 1;
--> NOTICE 00000 a BEFORE STATEMENT UPDATE on items (1) old <NULL> new <NULL>
--> NOTICE 00000 b BEFORE ROW UPDATE on items (<NULL>) old (1,pen,5) new (1,pen,6)
--> NOTICE 00000 c AFTER ROW UPDATE on items (x) old (1,pen,5) new (1,pen,6)
--> NOTICE 00000 d AFTER STATEMENT UPDATE on items (<NULL>) old <NULL> new <NULL>
--> changed 1
update items set stock = 0 where false;
--> NOTICE 00000 a BEFORE STATEMENT UPDATE on items (1) old <NULL> new <NULL>
--> NOTICE 00000 d AFTER STATEMENT UPDATE on items (<NULL>) old <NULL> new <NULL>
--> changed 0
delete from items where id = 2;
--> NOTICE 00000 a BEFORE STATEMENT DELETE on items (1) old <NULL> new <NULL>
--> NOTICE 00000 b BEFORE ROW DELETE on items (<NULL>) old (2,ink,0) new <NULL>
--> NOTICE 00000 c AFTER ROW DELETE on items (x) old (2,ink,0) new <NULL>
--> NOTICE 00000 d AFTER STATEMENT DELETE on items (<NULL>) old <NULL> new <NULL>
--> changed 1
insert into items values (1, 'pen', 1), (3, 'cap', 1) on conflict (id) do update set stock = items.stock + excluded.stock;
--> NOTICE 00000 a BEFORE STATEMENT INSERT on items (1) old <NULL> new <NULL>
--> NOTICE 00000 a BEFORE STATEMENT UPDATE on items (1) old <NULL> new <NULL>
--> NOTICE 00000 b BEFORE ROW INSERT on items (<NULL>) old <NULL> new (1,pen,1)
--> NOTICE 00000 b BEFORE ROW UPDATE on items (<NULL>) old (1,pen,6) new (1,pen,7)
--> NOTICE 00000 b BEFORE ROW INSERT on items (<NULL>) old <NULL> new (3,cap,1)
--> NOTICE 00000 c AFTER ROW UPDATE on items (x) old (1,pen,6) new (1,pen,7)
--> NOTICE 00000 c AFTER ROW INSERT on items (x) old <NULL> new (3,cap,1)
--> NOTICE 00000 d AFTER STATEMENT UPDATE on items (<NULL>) old <NULL> new <NULL>
--> NOTICE 00000 d AFTER STATEMENT INSERT on items (<NULL>) old <NULL> new <NULL>
copy items from stdin;
--< 4	box	2
--< 5	bag	2
--> copied 2
truncate items;
--> NOTICE 00000 a BEFORE STATEMENT TRUNCATE on items (1) old <NULL> new <NULL>
--> NOTICE 00000 d AFTER STATEMENT TRUNCATE on items (<NULL>) old <NULL> new <NULL>
drop trigger a on items;
drop trigger b on items;
alter table items disable trigger user;
insert into items values (1, 'pen', 5);
alter table items enable replica trigger c;
alter table items enable always trigger d;
insert into items values (2, 'ink', 0);
--> NOTICE 00000 d AFTER STATEMENT INSERT on items (<NULL>) old <NULL> new <NULL>
set session_replication_role = replica;
insert into items values (3, 'cap', 1);
--> NOTICE 00000 c AFTER ROW INSERT on items (x) old <NULL> new (3,cap,1)
--> NOTICE 00000 d AFTER STATEMENT INSERT on items (<NULL>) old <NULL> new <NULL>
reset session_replication_role;
drop trigger c on items;
drop trigger d on items;
drop trigger d on items;
--> ERROR 42704

-- BEFORE ROW changes or skips the row, ahead of the constraints.
create function adjust() returns trigger language plpgsql as $$
begin if new.stock < 0 then return null; end if;
new.name := coalesce(nullif(new.name, 'worse'), 'bad'); new.id := coalesce(new.id, (select max(id) + 1 from items)); return new; end $$;
create trigger adjust before insert or update on items for each row execute function adjust();
insert into items values (null, 'a', 1), (null, 'b', -1), (null, 'c', 1) returning *;
--> 4|a|1
--> 5|c|1
update items set stock = stock - 1 returning *;
--> 1|pen|4
--> 3|cap|0
--> 4|a|0
--> 5|c|0
update items set name = 'worse' where id = 1;
--> ERROR 23514
drop trigger adjust on items;

create trigger restocked after update of stock on items for each row when (new.stock > old.stock) execute function tell();
create trigger changed before update on items for each row when (old.* is distinct from new.*) execute function tell();
update items set stock = 3 where id in (1, 2);
--> NOTICE 00000 changed BEFORE ROW UPDATE on items (<NULL>) old (1,pen,4) new (1,pen,3)
--> NOTICE 00000 changed BEFORE ROW UPDATE on items (<NULL>) old (2,ink,0) new (2,ink,3)
--> NOTICE 00000 restocked AFTER ROW UPDATE on items (<NULL>) old (2,ink,0) new (2,ink,3)
--> changed 2
update items set name = name;
--> changed 5
alter table items rename stock to amount;
alter trigger changed on items rename to z;
update items set amount = 9 where id = 1;
--> NOTICE 00000 z BEFORE ROW UPDATE on items (<NULL>) old (1,pen,3) new (1,pen,9)
--> NOTICE 00000 restocked AFTER ROW UPDATE on items (<NULL>) old (1,pen,3) new (1,pen,9)
--> changed 1
create or replace trigger z before delete on items for each row execute function tell();
delete from items where id = 5;
--> NOTICE 00000 z BEFORE ROW DELETE on items (<NULL>) old (5,c,0) new <NULL>
--> changed 1
drop function tell();
--> ERROR 2BP01
drop trigger z on items;

-- A trigger may not change a row that its statement has yet to reach.
create function sweep() returns trigger language plpgsql as $$
begin if pg_trigger_depth() = 1 then update items set name = 'swept'; end if; return old; end $$;
create trigger sweep before delete on items for each row execute function sweep();
delete from items;
--> ERROR 27000
drop trigger sweep on items;

create function forever() returns trigger language plpgsql as $$ begin insert into loops values (1); return null; end $$;
create table loops (n int);
create trigger forever after insert on loops for each row execute function forever();
insert into loops values (1);
--> ERROR 54001

-- A deferred trigger sees the rows as they were, large values too.
create table documents (id int, body text);
create function measure() returns trigger language plpgsql as $$
begin raise notice '% % %', tg_op, length(old.body), length(new.body); return null; end $$;
create constraint trigger measure after insert or update or delete on documents initially deferred for each row execute function measure();
begin;
insert into documents select 1, string_agg(md5(g::text), '') from generate_series(1, 500) g;
update documents set body = body || 'x';
--> changed 1
savepoint s;
update documents set body = '';
--> changed 1
set constraints measure immediate;
--> NOTICE 00000 INSERT <NULL> 16000
--> NOTICE 00000 UPDATE 16000 16001
--> NOTICE 00000 UPDATE 16001 0
rollback to s;
delete from documents;
--> changed 1
commit;
--> NOTICE 00000 INSERT <NULL> 16000
--> NOTICE 00000 UPDATE 16000 16001
--> NOTICE 00000 DELETE 16001 <NULL>

create trigger bad instead of insert on items for each row execute function tell();
--> ERROR 42809
create trigger bad before truncate on items for each row execute function tell();
--> ERROR 0A000
create trigger bad before insert on items for each row when (old.id = 1) execute function tell();
--> ERROR 42P17
create trigger bad before update on items when (new.id = 1) execute function tell();
--> ERROR 42P17
create trigger bad before update of nothing on items execute function tell();
--> ERROR 42703
create trigger bad before insert on items execute function now();
--> ERROR 42P17
create trigger bad before insert on items execute function nothing();
--> ERROR 42883
create trigger bad before insert on items referencing new table n execute function tell();
--> ERROR 42P17
create trigger bad after insert on items referencing old table o execute function tell();
--> ERROR 42P17
create trigger bad after insert on items_pkey execute function tell();
--> ERROR 42809
create trigger restocked after insert on items execute function tell();
--> ERROR 42710

create table prices (amount numeric, note text);
insert into prices values (1.0, null);
create trigger z before insert or update on prices for each row execute function suppress_redundant_updates_trigger();
update prices set amount = amount, note = null;
--> changed 0
update prices set amount = 1.00;
--> changed 1
--! message
insert into prices values (2);
--> ERROR 39P01 suppress_redundant_updates_trigger: must be called on update
select pg_get_triggerdef(oid) from pg_trigger where tgrelid = 'prices'::regclass;
--> CREATE TRIGGER z BEFORE INSERT OR UPDATE ON public.prices FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()
