-- Foreign keys that point to a partitioned table.
create table herd (region int, id int, name text, primary key (region, id)) partition by list (region);
create table herd_north partition of herd for values in (1);
create table herd_south (name text, id int not null, region int not null) partition by range (id);
create table herd_south_low partition of herd_south for values from (0) to (100);
create table herd_south_high partition of herd_south for values from (100) to (200);
alter table herd attach partition herd_south for values in (2);
insert into herd values (1, 1, 'a'), (2, 1, 'b'), (2, 150, 'c');
create table calf (n int, region bigint, id int, foreign key (region, id) references herd on update cascade) partition by hash (n);
create table calf_0 partition of calf for values with (modulus 2, remainder 0);
create table calf_1 partition of calf for values with (modulus 2, remainder 1);
select conname, conrelid::regclass, confrelid::regclass, conparentid <> 0 from pg_constraint where contype = 'f' order by 1, conrelid;
--> calf_region_id_fkey|calf|herd|f
--> calf_region_id_fkey|calf_0|herd|t
--> calf_region_id_fkey|calf_1|herd|t
--> calf_region_id_fkey_1|calf|herd_north|t
--> calf_region_id_fkey_2|calf|herd_south|t
--> calf_region_id_fkey_3|calf|herd_south_low|t
--> calf_region_id_fkey_4|calf|herd_south_high|t
insert into calf values (1, 1, 1), (2, 2, 1), (3, 2, 150), (4, null, 7);
insert into calf values (5, 2, 2);
--> ERROR 23503
insert into calf values (5, 3, 1);
--> ERROR 23503
insert into calf values (5, 2, 500);
--> ERROR 23503
delete from herd where id = 150;
--> ERROR 23503
delete from herd_south_low;
--> ERROR 23503
-- A row that changes its partition is updated, not deleted.
update herd set region = 2, id = 120 where name = 'a';
--> changed 1
select tableoid::regclass, * from calf order by n;
--> calf_0|1|2|120
--> calf_0|2|2|1
--> calf_1|3|2|150
--> calf_1|4|NULL|7
alter table herd detach partition herd_south;
--> ERROR 23503
alter table herd detach partition herd_north;
insert into calf values (5, 1, 1);
--> ERROR 23503
drop table herd_south_low;
--> ERROR 2BP01
truncate herd_south_low;
--> ERROR 0A000
alter table calf drop constraint calf_region_id_fkey_2;
--> ERROR 42P16
-- A key that points to a level in between forbids moving rows over it.
create table tag (region int, id int, foreign key (region, id) references herd_south);
alter table herd attach partition herd_north for values in (1);
update herd set region = 1 where name = 'b';
--> ERROR 0A000
drop table tag;
-- A detached partition keeps the key as its own.
alter table calf detach partition calf_1;
delete from calf;
--> changed 2
delete from herd where id = 150;
--> ERROR 23503
drop table calf_1;
delete from herd where id = 150;
--> changed 1
drop table herd_south_high cascade;
--> NOTICE 00000 drop cascades to constraint calf_region_id_fkey on table calf
select count(*) from pg_constraint where contype = 'f';
--> 0
-- A table that refers to itself, checked at commit.
create table node (id int primary key, up int constraint upward references node deferrable) partition by range (id);
create table node_a partition of node for values from (0) to (10);
create table node_b (id int primary key, up int);
insert into node_b values (10, 11), (11, 1);
alter table node attach partition node_b for values from (10) to (20);
--> ERROR 23503
insert into node values (1, null);
alter table node attach partition node_b for values from (10) to (20);
begin;
set constraints upward deferred;
delete from node where id = 1;
--> changed 1
insert into node values (2, 3), (1, null), (3, null);
commit;
update node set id = 15 where id = 1;
--> ERROR 23503
select tgrelid::regclass, tgfoid::regproc, tgtype, tgdeferrable from pg_trigger where tgrelid = 'node_a'::regclass order by 2;
--> node_a|"RI_FKey_check_ins"|5|t
--> node_a|"RI_FKey_check_upd"|17|t
--> node_a|"RI_FKey_noaction_del"|9|t
--> node_a|"RI_FKey_noaction_upd"|17|t
-- What ATTACH refuses.
create table target (id int primary key);
create table source (id int references target) partition by list (id);
alter table source attach partition target for values in (1);
--> ERROR 0A000
create table lax (id int references target not enforced);
alter table source attach partition lax for values in (1);
--> ERROR 42P17
-- ON CONFLICT DO NOTHING respects an index that only a partition has.
create table visit (day int, who text) partition by list (day);
create table visit_1 partition of visit for values in (1);
create unique index on visit_1 (who);
insert into visit values (1, 'x'), (1, 'x') on conflict do nothing returning *;
--> 1|x
-- Rows hash to the partitions that they have in PostgreSQL.
create table spread (i int8, t text, n numeric, d date, u uuid) partition by hash (i, t, n, d, u);
select count(*) filter (where satisfies_hash_partition('spread'::regclass, 7, 3, g::int8, 'k' || g, g * 10.25, date '2020-01-01' + g, md5(g::text)::uuid)) from generate_series(-200, 200) g;
--> 61
select hash_numeric(120000.0050), hash_numeric_extended(-0.00007, 1), hashfloat8(1.5), hashbpchar('ab  '), interval_hash('1 mon 2 h'), timetz_hash('10:00+02'), hashinet('10.1.2.3/8');
--> 60130387|9009352150280451971|630860146|1718550461|-2132916014|1231260348|1966931979
select hash_array(array[1, null]), hash_record(row(1, 'a'::text)), hash_range_extended(int4range(1, null), 5), hash_multirange('{[1,3),[7,9)}'::int4multirange);
--> 1072682299|-2147270101|8324406206050566677|-1152081064
