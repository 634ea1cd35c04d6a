create table zones (id int primary key);
create table parcels (zone int references zones on update cascade on delete set null, id int) partition by list (zone);
create table near partition of parcels for values in (1, 2);
create table far (id int, zone int);
alter table parcels attach partition far default;
create function show() returns trigger language plpgsql as $$
begin raise notice '% > %', (select string_agg(o::text, ' ' order by id) from o), (select string_agg(n::text, ' ' order by id) from n); return null; end $$;
create trigger shown after update on parcels referencing old table o new table n execute function show();
insert into zones values (1), (2), (3);
insert into parcels values (1, 10), (2, 20), (3, 30);
insert into parcels values (4, 40);
--> ERROR 23503
-- Actions and updates move rows between partitions.
update zones set id = 7 where id = 1;
--> NOTICE 00000 (1,10) > (7,10)
--> changed 1
update parcels set zone = 2 where id > 10;
--> NOTICE 00000 (2,20) (3,30) > (2,20) (2,30)
--> changed 2
delete from zones where id = 2;
--> NOTICE 00000 (2,20) (2,30) > (,20) (,30)
--> changed 1
select tableoid::regclass, * from parcels order by id;
--> far|7|10
--> far|NULL|20
--> far|NULL|30

create unique index on only parcels (zone);
insert into parcels values (7, 70) on conflict (zone) do nothing;
--> ERROR 42P10
