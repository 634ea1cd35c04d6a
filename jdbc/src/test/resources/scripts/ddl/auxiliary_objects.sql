-- Statistics objects follow their table and its columns.
create table sighting (herd int, size int, place text);
create statistics lonely on herd from sighting;
--> ERROR 42P17
create statistics twice on herd, herd from sighting;
--> ERROR 42701
create statistics (mcv, ndistinct) on size, herd, lower(place) from sighting;
create statistics by_place on herd, place from sighting;
create statistics if not exists by_place on herd, size from sighting;
--> NOTICE 42710 statistics object "by_place" already exists, skipping
alter statistics by_place set statistics 50;
comment on statistics by_place is 'where';
alter table sighting rename place to spot;
create table copy_of (like sighting including all);
select pg_get_statisticsobjdef(oid), stxkind, stxstattarget, obj_description(oid, 'pg_statistic_ext') from pg_statistic_ext order by stxname;
--> CREATE STATISTICS public.by_place ON herd, spot FROM sighting|{d,f,m}|50|where
--> CREATE STATISTICS public.copy_of_herd_size_expr_stat (ndistinct, mcv) ON herd, size, lower(spot) FROM copy_of|{d,m,e}|NULL|NULL
--> CREATE STATISTICS public.copy_of_herd_spot_stat ON herd, spot FROM copy_of|{d,f,m}|NULL|where
--> CREATE STATISTICS public.sighting_size_herd_expr_stat (ndistinct, mcv) ON herd, size, lower(spot) FROM sighting|{d,m,e}|NULL|NULL
alter table sighting drop size;
drop table copy_of;
alter statistics by_place rename to by_spot;
select stxname from pg_statistic_ext;
--> by_spot
-- An operator class chooses a partition's hash.
create function own_hash(int4, int8) returns int8 language sql immutable return $1 + $2;
create operator class own_ops for type int4 using hash as operator 1 =, function 2 own_hash(int4, int8);
create operator class bad_ops for type int4 using hash as operator 2 =;
--> ERROR 42P17
create table spread (n int) partition by hash (n own_ops);
create table spread_0 partition of spread for values with (modulus 2, remainder 0);
create table spread_1 partition of spread for values with (modulus 2, remainder 1);
insert into spread select generate_series(1, 5);
select tableoid::regclass, n from spread where n in (2, 3, 4) order by n;
--> spread_0|2
--> spread_1|3
--> spread_0|4
alter operator class own_ops using hash rename to parity_ops;
select pg_get_partkeydef('spread'::regclass);
--> HASH (n parity_ops)
drop operator family own_ops using hash;
--> ERROR 2BP01
drop operator family own_ops using hash cascade;
--> NOTICE 00000 drop cascades to table spread
create operator family mixed using btree;
alter operator family mixed using btree add operator 1 < (int4, int2);
alter operator family mixed using btree add operator 1 < (int4, int2);
--> ERROR 42710
alter operator family mixed using btree drop operator 2 (int4, int2);
--> ERROR 42704
-- An operator's hints.
create operator === (leftarg = int, rightarg = int, function = int4eq, negator = ===);
--> ERROR 42P13
create operator === (leftarg = int, rightarg = int, function = int4eq, commutator = ===, restrict = eqsel);
alter operator === (int, int) set (restrict = none, join = eqjoinsel, hashes);
alter operator === (int, int) set (hashes = false);
--> ERROR 42P13
select oprcom::regoperator, oprrest, oprjoin, oprcanhash from pg_operator where oid = '===(int,int)'::regoperator;
--> ===(integer,integer)|-|eqjoinsel|t
drop server if exists nowhere;
--> NOTICE 00000 server "nowhere" does not exist, skipping
drop conversion nothing;
--> ERROR 42704
drop function if exists nothing(no_type);
--> NOTICE 00000 type "no_type" does not exist, skipping
