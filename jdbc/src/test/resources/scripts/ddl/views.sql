create table item (id int primary key, name text, price numeric(8,2), spare int);
insert into item values (1, 'tusk', 10, 0), (2, 'howdah', 250, 0);
create view cheap (no, label) as select id, name, price from item where price < 100;
select * from cheap;
--> 1|tusk|10.00
create view cheap as select 1;
--> ERROR 42P07
create view wide (a, b) as select 1;
--> ERROR 42601
create view twice as select 1 as a, 2 as a;
--> ERROR 42701
create unlogged view fleeting as select 1;
--> ERROR 42601
create or replace view item as select 1;
--> ERROR 42809

-- A replacement may only add columns.
create or replace view cheap as select id as no, name as label from item;
--> ERROR 42P16
create or replace view cheap as select id, name, price from item;
--> ERROR 42P16
create or replace view cheap as select id::bigint as no, name as label, price from item;
--> ERROR 42P16
create or replace view cheap as select id as no, name as label, price, price * 2 as pair from item where price < 50;
create view labels as select upper(label) as loud from cheap;
select * from cheap, labels;
--> 1|tusk|10.00|20.00|TUSK

-- A star is expanded once.
create view everything as select * from item;
alter table item add weight int;
select * from everything order by 1;
--> 1|tusk|10.00|0
--> 2|howdah|250.00|0
drop view everything;

-- Renames reach the stored queries.
alter table item rename name to title;
alter table item rename to article;
alter view cheap rename column label to caption;
alter view cheap rename to bargain;
create schema shop;
alter table article set schema shop;
alter schema shop rename to store;
select * from bargain, labels;
--> 1|tusk|10.00|20.00|TUSK
select caption from bargain;
--> tusk

-- Dependencies are on columns.
alter table store.article drop spare;
alter table store.article alter price type int;
--> ERROR 0A000
alter table store.article drop title;
--> ERROR 2BP01
drop table store.article;
--> ERROR 2BP01
drop table bargain;
--> ERROR 42809
drop view store.article;
--> ERROR 42809
begin;
alter table store.article drop title cascade;
--> NOTICE 00000 drop cascades to 2 other objects
select * from labels;
--> ERROR 42P01
rollback;
select * from labels;
--> TUSK
drop view bargain;
--> ERROR 2BP01
drop view bargain, labels;
drop view if exists bargain;
--> NOTICE 00000 view "bargain" does not exist, skipping

create view counted with (check_option = local) as select count(*) from store.article;
--> ERROR 0A000
create view guarded with (colour = red) as select 1;
--> ERROR 22023
create view plain as select id, title from store.article;
alter view plain alter title set default 'unnamed';
insert into plain (id) values (3);
alter view plain set (check_option = cascaded, security_barrier);
alter table plain add extra int;
--> ERROR 42809
create index on plain (id);
--> ERROR 42809
truncate plain;
--> ERROR 42809
begin;
lock table plain in share mode;
commit;

-- Materialized views.
create materialized view totals (n, titles) as select count(*), string_agg(title, ',' order by id) from store.article;
create materialized view later as select id from store.article with no data;
select * from later;
--> ERROR 55000
insert into store.article (id, title) values (4, 'bell');
select * from totals;
--> 3|tusk,howdah,unnamed
refresh materialized view totals;
select * from totals;
--> 4|tusk,howdah,unnamed,bell
refresh materialized view concurrently totals;
--> ERROR 55000
create unique index on later (id);
refresh materialized view concurrently later;
--> ERROR 0A000
refresh materialized view later;
delete from store.article where id = 1;
--> changed 1
refresh materialized view concurrently later;
select * from later order by id;
--> 2
--> 3
--> 4
select * from later where id = 4;
--> 4
insert into later values (9);
--> ERROR 42809
truncate later;
--> ERROR 42809
drop table later;
--> ERROR 42809
refresh materialized view plain;
--> ERROR 42809
alter materialized view later rename column id to key;
alter table store.article rename id to code;
refresh materialized view later;
select key from later order by key;
--> 2
--> 3
--> 4
refresh materialized view later with no data;
select * from later;
--> ERROR 55000
drop schema store cascade;
--> NOTICE 00000 drop cascades to 4 other objects
