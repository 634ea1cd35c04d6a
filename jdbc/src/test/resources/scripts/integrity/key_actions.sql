create table owners (id int primary key);
create table pets (id int primary key, owner int references owners on delete cascade on update cascade check (owner < 100));
create table toys (pet int references pets on delete set null on update set null, name text);
create table bills (owner int default 0 references owners on delete set default on update set default);
create index on pets (owner);
insert into owners values (0), (1), (2), (3);
insert into pets values (10, 1), (11, 1), (20, 2);
insert into toys values (10, 'ball'), (20, 'bone');
insert into bills values (1), (2), (3);
update owners set id = 5 where id = 2;
--> changed 1
update owners set id = 500 where id = 5;
--> ERROR 23514
delete from owners where id = 1;
--> changed 1
select * from pets order by id;
--> 20|5
select * from toys order by name;
--> NULL|ball
--> 20|bone
select * from bills order by owner;
--> 0
--> 0
--> 3
--! message
delete from owners where id = 0;
--> ERROR 23503 update or delete on table "owners" violates foreign key constraint "bills_owner_fkey" on table "bills"
update pets set id = 21;
--> changed 1
select * from toys order by name;
--> NULL|ball
--> NULL|bone

create table tenants (tenant int, id int, primary key (tenant, id));
create table posts (tenant int not null, author int, foreign key (tenant, author) references tenants on delete set null (author) on update set null);
insert into tenants values (1, 1), (1, 2);
insert into posts values (1, 1), (1, 2);
delete from tenants where id = 1;
--> changed 1
update tenants set id = 3;
--> ERROR 23502
select * from posts order by author;
--> 1|2
--> 1|NULL

-- A long chain takes no stack.
create table chain (id int primary key, previous int references chain on delete cascade);
create index on chain (previous);
insert into chain select g, nullif(g - 1, 0) from generate_series(1, 8000) g;
delete from chain where id = 3;
--> changed 1
select count(*) from chain;
--> 2

create table "Odd ""Name" ("the key" char(3) primary key);
create table "odd child" ("select" varchar references "Odd ""Name" on update cascade on delete cascade);
insert into "Odd ""Name" values ('a'), ('b');
insert into "odd child" values ('a '), ('b');
update "Odd ""Name" set "the key" = 'c' where "the key" = 'a';
--> changed 1
delete from "Odd ""Name" where "the key" = 'b';
--> changed 1
select * from "odd child";
--> c

-- Keys are compared as the referenced type compares them.
create extension citext;
create table logins (name citext primary key);
create table visits (name citext references logins on update cascade on delete cascade);
insert into logins values ('Ani'), ('Budi');
insert into visits values ('ANI'), ('budi');
update logins set name = 'Sri' where name = 'ani';
--> changed 1
delete from logins where name = 'BUDI';
--> changed 1
select * from visits;
--> Sri
