create schema other;
create table other.items (id int primary key, price numeric(8, 2), tags text[], code char(3));
create table items (id int);

-- The catalogs are ordinary relations: they join, group and take functions.
select n.nspname, place.n, count(i.inhparent), max(p.partnatts)
from pg_class c join pg_namespace n on n.oid = c.relnamespace
cross join lateral (select array_position(current_schemas(true), n.nspname)) as place(n)
left join pg_partitioned_table p on p.partrelid = c.oid
left join pg_inherits i on i.inhparent = c.oid
where c.relname = 'items' group by 1, 2 order by 1;
--> other|NULL|0|NULL
--> public|2|0|NULL
select a.attname, t.typname, t.typlen, t.typcategory, format_type(t.oid, a.atttypmod), format_type(t.oid, null)
from pg_attribute a join pg_type t on t.oid = a.atttypid
where a.attrelid = 'other.items'::regclass and a.attnum > 0 order by a.attnum;
--> id|int4|4|N|integer|integer
--> price|numeric|-1|N|numeric(8,2)|numeric
--> tags|_text|-1|A|text[]|text[]
--> code|bpchar|-1|S|character(3)|character
select c.oid::regclass, amname, pg_table_is_visible(c.oid), pg_get_userbyid(relowner)
from pg_class c join pg_am on pg_am.oid = relam where relname like 'items%' order by c.oid;
--> other.items|heap|f|postgres
--> other.items_pkey|btree|f|postgres
--> items|heap|t|postgres
select schemaname, hasindexes from pg_tables where tablename = 'items' order by 1;
--> other|t
--> public|f
select 'pg_class'::regclass::oid, 1259::regclass, 'int[]'::regtype, 1::regclass, pg_relation_size(1);
--> 1259|pg_class|integer[]|1|NULL
select oid, datname, datistemplate, datallowconn from pg_database where oid < 16384 order by 1;
--> 1|template1|t|t
--> 4|template0|t|f
--> 5|postgres|f|t
select name from pg_stat_slru where name like '%transaction' and blks_hit >= 0 order by 1;
--> subtransaction
--> transaction

-- An id is taken only when it is asked for.
begin;
select txid_current_if_assigned(), pg_current_xact_id_if_assigned();
--> NULL|NULL
select txid_current() = txid_current(), txid_current_if_assigned() is not null;
--> t|t
commit;
select current_user, version() like 'PostgreSQL 18.%', pg_sleep(-1) is null, pg_sleep(0.001) is null;
--> postgres|t|f|f
