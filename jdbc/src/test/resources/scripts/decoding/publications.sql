-- Publications with row filters, column lists and partitions, and what they demand of the replica identity.
create table herd (id int primary key, name text, weight int, twice int generated always as (weight * 2) stored);
create table loose (id int, note text);
create view seen as select 1;
create unlogged table scratch (id int);
create schema zoo;
create table zoo.pens (id int primary key);
create type mood as enum ('calm');
create table moods (mood mood);
create function heavy(int) returns bool language plpgsql immutable as 'begin return $1 > 1; end';
create publication bad for table seen;
--> ERROR 22023
create publication bad for table scratch;
--> ERROR 22023
create publication bad for table pg_class;
--> ERROR 22023
create publication bad for tables in schema pg_catalog;
--> ERROR 22023
create publication bad for tables in schema nowhere;
--> ERROR 3F000
create publication bad for table herd (id, id);
--> ERROR 42710
create publication bad for table herd (ctid);
--> ERROR 42P10
create publication bad for table herd (height);
--> ERROR 42703
create publication bad for table herd (id), herd;
--> ERROR 42710
create publication bad for table herd where (id > 1), herd;
--> ERROR 42710
create publication bad for table herd (id), tables in schema zoo;
--> ERROR 22023
create publication bad for table herd where (id);
--> ERROR 42804
create publication bad for table herd where (max(id) > 1);
--> ERROR 42803
create publication bad for table herd where (id in (select 1));
--> ERROR 0A000
create publication bad for table herd where (id < random());
--> ERROR 0A000
create publication bad for table herd where (heavy(id));
--> ERROR 0A000
create publication bad for table herd where (ctid is null);
--> ERROR 0A000
create publication bad for table moods where (mood = 'calm');
--> ERROR 0A000
create publication bad for tables in schema zoo where (true);
--> ERROR 42601
create publication bad with (publish_generated_columns = virtual);
--> ERROR 42601
create publication bad with (publish = 'insert', publish = 'update');
--> ERROR 42601
create publication big for table herd (id, name) where (id > 10 and id is distinct from 13), loose;
create publication here for tables in schema zoo, current_schema with (publish = 'insert', publish_generated_columns = stored);
select * from pg_publication_tables order by 1, 2, 3;
--> big|public|herd|{id,name}|((id > 10) AND (id IS DISTINCT FROM 13))
--> big|public|loose|{id,note}|NULL
--> here|public|herd|{id,name,weight,twice}|NULL
--> here|public|loose|{id,note}|NULL
--> here|public|moods|{mood}|NULL
--> here|zoo|pens|{id}|NULL
select pubname, pubinsert, pubupdate, pubviaroot, pubgencols from pg_publication order by 1;
--> big|t|t|f|n
--> here|t|f|f|s
drop publication here;
alter table herd rename column id to number;
alter table herd rename to elephants;
select prrelid::regclass, pg_get_expr(prqual, prrelid), prattrs from pg_publication_rel order by 1;
--> elephants|((number > 10) AND (number IS DISTINCT FROM 13))|1 2
--> loose|NULL|NULL
alter table elephants rename to herd;
alter table herd rename column number to id;
alter table herd alter column id type bigint;
--> ERROR 0A000
--! message
alter table herd drop column name;
--> ERROR 2BP01 cannot drop column name of table herd because other objects depend on it
alter table herd set unlogged;
--> ERROR 55000
alter publication big add table herd;
--> ERROR 42710
alter publication big drop table herd where (id > 1);
--> ERROR 42601
alter publication big drop table moods;
--> ERROR 42704
-- Identities.
update loose set id = 1;
--> ERROR 55000
delete from loose;
--> ERROR 55000
insert into loose values (1);
merge into loose using (select 1) s on false when matched then delete;
--> ERROR 55000
alter table loose replica identity full;
update loose set id = 2;
--> changed 1
alter publication big set table loose (id, note);
update loose set id = 3;
--> ERROR 42P10
alter publication big set table herd where (weight > 1);
update herd set name = null;
--> ERROR 42P10
insert into herd values (1) on conflict (id) do update set name = null;
--> ERROR 42P10
insert into herd values (1) on conflict do nothing;
alter publication big set table herd (name);
delete from herd;
--> ERROR 42P10
alter publication big set (publish = 'insert');
delete from herd;
--> changed 1
alter publication big set (publish = 'insert, update, delete, truncate');
alter publication big set table herd;
alter table herd replica identity full;
update herd set name = null;
--> ERROR 42P10
alter publication big set (publish_generated_columns = stored);
update herd set name = null;
--> changed 0
alter table herd replica identity default;
alter publication big set table herd (id, name);
alter table herd drop column name cascade;
--> NOTICE 00000 drop cascades to publication of table herd in publication big
select count(*) from pg_publication_rel;
--> 0
-- Partitions.
create table sightings (place int, day int, primary key (day)) partition by range (day);
create table early (day int not null, place int);
alter table sightings attach partition early for values from (0) to (10);
create table late partition of sightings for values from (10) to (20) partition by range (day);
create table latest partition of late default;
create publication leaves for table sightings;
alter publication leaves set table sightings where (day > 1);
--> ERROR 22023
create publication root for table sightings where (day > 1), latest with (publish_via_partition_root);
alter publication root set (publish_via_partition_root = false);
--> ERROR 22023
select * from pg_publication_tables order by 1, 2, 3;
--> leaves|public|early|{day,place}|NULL
--> leaves|public|latest|{place,day}|NULL
--> root|public|sightings|{place,day}|(day > 1)
select relid::regclass, attrs, pg_get_expr(qual, relid) from pg_get_publication_tables('leaves', 'root');
--> sightings|1 2|(day > 1)
alter publication root set table sightings where (place > 1);
update sightings set place = 1;
--> ERROR 42P10
drop table sightings;
select count(*) from pg_publication_rel;
--> 0
-- Partitions that a statement cannot reach are not checked; rows that a foreign key reaches are.
create table visits (day int, n int) partition by list (day);
create table keyed partition of visits (primary key (day)) for values in (1);
create table unkeyed partition of visits for values in (2);
create table calves (mother int references herd on delete cascade on update set null);
create publication every_table for all tables with (publish_generated_columns = stored);
update visits set n = 1;
--> ERROR 55000
update visits set n = 1 where day = 1;
--> changed 0
delete from visits where false;
--> changed 0
insert into herd (id) values (7);
insert into calves values (7);
delete from herd where id = 7;
--> ERROR 55000
update herd set id = 8 where id = 7;
--> ERROR 55000
