-- A writer that waited for a row which moved to another partition fails; one whose row was deleted does not.
create table parcel (id int, zone int, kilos int) partition by list (zone);
create table parcel_1 partition of parcel for values in (1);
create table parcel_2 partition of parcel for values in (2);
insert into parcel values (1, 1, 0), (2, 1, 0), (3, 1, 0);
begin;
update parcel set kilos = 5 where id = 3;
--> changed 1
update parcel set zone = 2 where id in (1, 3);
--> changed 2
delete from parcel where id = 2;
--> changed 1
--! session b
--! blocks
update parcel set kilos = kilos + 1 where id = 1;
--! session c
--! blocks
update parcel set kilos = kilos + 1 where id = 2;
--! session d
--! blocks
select * from parcel where id = 3 for update;
--! session a
commit;
--! await b
--> ERROR 40001
--! await c
--> changed 0
--! await d
--> ERROR 40001
select * from parcel order by id;
--> 1|2|0
--> 3|2|5
