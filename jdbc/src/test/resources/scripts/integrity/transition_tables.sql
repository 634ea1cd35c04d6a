create function show_old() returns trigger language plpgsql as $$
begin raise notice '% old: %', tg_name, (select string_agg(id::text, ' ' order by id) from before); return null; end $$;
create function show_both() returns trigger language plpgsql as $$
begin raise notice '%: %', tg_name, (select string_agg(b.up || '>' || a.up, ' ' order by id) from before b join after a using (id)); return null; end $$;
create function total() returns trigger language plpgsql as $$
begin raise notice '% new: %', tg_name, (select count(*) || ' ' || coalesce(sum(id), 0) from after); return null; end $$;
create table roots (id int primary key);
create table leaves (gone int, id int primary key, up int references roots on delete cascade on update cascade);
alter table leaves drop gone;
create trigger added after insert on leaves referencing new table after execute function total();
create trigger moved after update on leaves referencing old table before new table after execute function show_both();
create trigger removed after delete on leaves referencing old table before execute function show_old();
create trigger each after delete on leaves referencing old table before for each row execute function show_old();
insert into roots values (1), (2), (3);
insert into leaves values (10, 1), (11, 1), (20, 2), (30, 3);
--> NOTICE 00000 added new: 4 71
insert into leaves select 1, 1 where false;
--> NOTICE 00000 added new: 0 0
insert into leaves values (30, 2), (31, 3) on conflict (id) do update set up = excluded.up;
--> NOTICE 00000 moved: 3>2
--> NOTICE 00000 added new: 1 31
-- The actions of one statement count as one statement.
update roots set id = id + 10;
--> NOTICE 00000 moved: 1>11 1>11 2>12 2>12 3>13
--> changed 3
delete from roots where id < 13;
--> NOTICE 00000 each old: 10 11 20 30
--> NOTICE 00000 each old: 10 11 20 30
--> NOTICE 00000 each old: 10 11 20 30
--> NOTICE 00000 each old: 10 11 20 30
--> NOTICE 00000 removed old: 10 11 20 30
--> changed 2
set work_mem = '64kB';
insert into leaves select g, 13 from generate_series(100, 9000) g;
--> NOTICE 00000 added new: 8901 40499550

-- A parent's transition tables hold its children's rows, in its own shape.
create table trunks (id int, up int);
create table twigs (note text, up int, id int);
alter table twigs inherit trunks;
create table buds () inherits (twigs);
create trigger moved after update on trunks referencing old table before new table after execute function show_both();
create trigger removed after delete on trunks referencing old table before execute function show_old();
create trigger own after delete on twigs referencing old table before execute function show_old();
insert into trunks values (1, 1);
insert into twigs values ('t', 2, 20);
insert into buds values ('b', 3, 300);
update trunks set up = up + 1;
--> NOTICE 00000 moved: 1>2 2>3 3>4
--> changed 3
delete from twigs where id = 300;
--> NOTICE 00000 own old: 300
--> changed 1
delete from trunks;
--> NOTICE 00000 removed old: 1 20
--> changed 2
--! message
create trigger bad after delete on twigs referencing old table before for each row execute function show_old();
--> ERROR 0A000 ROW triggers with transition tables are not supported on inheritance children
create table loose (id int, up int);
create trigger each after delete on loose referencing old table before for each row execute function show_old();
alter table loose inherit trunks;
--> ERROR 0A000
