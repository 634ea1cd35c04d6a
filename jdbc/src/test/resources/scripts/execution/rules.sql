create table item (id int primary key, name text, price int default 5);
create table audit (what text, id int, price int);
create rule log_insert as on insert to item do also insert into audit values ('insert', new.id, new.price);
create rule log_update as on update to item where new.price <> old.price
    do also (insert into audit values ('old', old.id, old.price); insert into audit select 'new', new.id, new.price);
create rule log_update as on update to item do nothing;
--> ERROR 42710
insert into item values (1, 'a', 1), (2, 'b', default) returning *;
--> 1|a|1
--> 2|b|5
update item set price = 5, name = 'c' returning old.price, new.price;
--> 1|5
--> 5|5
select * from audit order by 1, 2;
--> insert|1|1
--> insert|2|5
--> new|1|5
--> old|1|1
-- A conditional INSTEAD takes some rows, and leaves the rest to the statement.
create table dear (like item);
create rule divert as on insert to item where new.price > 100 do instead insert into dear values (new.*);
insert into item select i, 'n', 50 * i from generate_series(3, 4) i union all select 9, 'z', null;
select * from item order by id;
--> 1|c|5
--> 2|c|5
--> 9|z|NULL
select * from dear order by id;
--> 3|n|150
--> 4|n|200
create rule keep as on delete to item do instead update item set name = 'gone' where id = old.id returning *;
delete from item where id < 2 returning id, name;
--> 1|gone
delete from item using dear where item.id = dear.id - 2;
--> changed 0
select * from item order by id;
--> 1|gone|5
--> 2|gone|5
--> 9|z|NULL
insert into item values (1, 'x', 1) on conflict do nothing;
--> ERROR 0A000
merge into item using dear on false when not matched then do nothing;
--> ERROR 0A000
set session_replication_role = replica;
delete from item where id = 9;
--> changed 1
reset session_replication_role;
-- Views.
create view priced as select i.id, i.price * 2 as twice from item i join item j using (id);
update priced set twice = 4;
--> ERROR 55000
create rule change as on update to priced do instead update item set price = new.twice / 2 where id = old.id;
update priced set twice = twice + 10 where id = 1;
--> changed 1
update priced set twice = 0 returning *;
--> ERROR 0A000
with changed as (update priced set twice = 2) select 1;
--> ERROR 0A000
select * from priced order by id;
--> 1|20
--> 2|10
select pg_relation_is_updatable('priced', false);
--> 4
create view cheap as select id, name, price from item where price < 10;
create rule note as on update to cheap do also insert into audit values ('view', old.id, new.price);
truncate audit;
update cheap set price = price + 1 where id = 2;
--> changed 1
select * from audit order by 1;
--> new|2|6
--> old|2|5
--> view|2|6
-- What a rule may not do.
create rule bad as on insert to item do also insert into audit values ('x', old.id);
--> ERROR 42P17
create rule bad as on delete to item do also delete from audit where id = new.id;
--> ERROR 42P17
create rule bad as on insert to dear do instead insert into audit values ('x') returning id;
--> ERROR 42P17
create rule again as on insert to dear do also insert into dear values (new.id + 1);
insert into dear values (1);
--> ERROR 42P17
alter rule again on dear rename to endless;
comment on rule endless on dear is 'never ends';
select rulename, ev_type, is_instead, obj_description(oid, 'pg_rewrite') from pg_rewrite where ev_class = 'dear'::regclass;
--> endless|3|f|never ends
create or replace rule endless as on insert to dear do instead nothing;
insert into dear values (1);
select count(*) from dear;
--> 2
drop table audit;
--> ERROR 2BP01
alter table audit drop column price;
--> ERROR 2BP01
drop rule endless on dear;
drop rule if exists endless on dear;
--> NOTICE 00000 rule "endless" for relation "dear" does not exist, skipping
set client_min_messages = warning;
drop table audit cascade;
select rulename from pg_rules where tablename = 'item' order by 1;
--> divert
--> keep
