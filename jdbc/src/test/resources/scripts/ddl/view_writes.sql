create table stock (item int primary key, count int default 5);
create view labelled as select *, 'fixed' as label from stock;
merge into labelled using (values (1)) v(item) on labelled.item = v.item when not matched then insert (item) values (v.item) returning old.label, new.label;
--> NULL|fixed
merge into labelled using (values (1)) v(item) on labelled.item = v.item when matched then delete returning old.label, new.label;
--> fixed|NULL
insert into labelled (item) values (2) on conflict (item) do update set count = 1 returning old.label, new.label;
--> NULL|fixed
create view totals as select item, sum(count)::int as count from stock group by item;
create function book() returns trigger language plpgsql as $$ begin insert into stock values (new.item, new.count); return new; end $$;
create trigger book instead of insert on totals for each row execute function book();
insert into totals values (3, 30) on conflict do nothing returning *;
--> 3|30
select * from stock order by 1;
--> 2|5
--> 3|30
create view wrong as select 1 into other;
--> ERROR 0A000

-- A constant that does not fit uses up no number.
create table ticket (id serial, seat smallint, name varchar(2));
insert into ticket (seat) values (70000);
--> ERROR 22003
insert into ticket (name) values ('long');
--> ERROR 22001
insert into ticket (seat) values (1) returning id;
--> 1

create function pg_temp.scratch() returns int return 1;
drop function pg_temp.scratch();
create unique index ticket_name on ticket (name collate "POSIX");
alter table ticket add unique using index ticket_name;
--> ERROR 42809
select pg_filenode_relation(0, pg_relation_filenode('ticket')), pg_filenode_relation(0, pg_relation_filenode('ticket_name'));
--> ticket|ticket_name
create table unsigned (n int) partition by range (n oid_ops);
create table low partition of unsigned for values from (0) to (10);
create table high partition of unsigned for values from (10) to (maxvalue);
insert into unsigned values (1), (-1) returning tableoid::regclass;
--> low
--> high
