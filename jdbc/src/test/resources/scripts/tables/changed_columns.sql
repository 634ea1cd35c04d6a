create table items (id int primary key, name text);
insert into items values (1, 'one'), (2, null);
alter table items add column price int default 7;
alter table items add column note text;
alter table items add column tag text default 'old';
insert into items values (3, 'three', null, 'n', null);
select * from items order by id;
--> 1|one|7|NULL|old
--> 2|NULL|7|NULL|old
--> 3|three|NULL|n|NULL
create index on items (tag, price);
select id from items where tag = 'old' and price = 7 order by id;
--> 1
--> 2
update items set name = 'uno' where id = 1;
--> changed 1
alter table items drop column name;
update items set price = price + 1 where id = 2;
--> changed 1
insert into items (id) values (4);
select * from items order by id;
--> 1|7|NULL|old
--> 2|8|NULL|old
--> 3|NULL|n|NULL
--> 4|7|NULL|old
vacuum full items;
select * from items order by id;
--> 1|7|NULL|old
--> 2|8|NULL|old
--> 3|NULL|n|NULL
--> 4|7|NULL|old
