-- The server, its extensions and its publications, as administration tools ask about them.
select pg_postmaster_start_time() <= now(), pg_conf_load_time() <= now();
--> t|t
select current_query();
--> select current_query();
select pg_sleep_for('1 ms'), pg_sleep_until(now() - interval '1 day'), pg_sleep_until('-infinity');
--> ||
select pg_tablespace_size('pg_default') >= pg_database_size(current_database()), pg_tablespace_size('pg_global') >= 0;
--> t|t
select pg_tablespace_size('nowhere');
--> ERROR 42704
select count(*) from pg_tablespace_databases(1663) d join pg_database on oid = d where datname = current_database();
--> 1
select name, version, installed, relocatable, schema from pg_available_extension_versions where name = 'plpgsql';
--> plpgsql|1.0|t|f|pg_catalog
select installed, trusted from pg_available_extension_versions where name = 'citext' and version = '1.8';
--> f|t
create extension citext;
select obj_description(e.oid, 'pg_extension') = comment, installed from pg_extension e join pg_available_extension_versions on (name, version) = (extname, extversion) where name = 'citext';
--> t|t
drop extension citext;
select pg_collation_actual_version(950);
--> NULL
select (select count(*) from pg_stat_subscription) + (select count(*) from pg_stat_wal_receiver) + (select count(*) from pg_stats_ext);
--> 0
select gss_authenticated, encrypted from pg_stat_gssapi where pid = pg_backend_pid();
--> f|f
create schema depot;
create table crates (id int, weight int, label text);
create table pallets (id int);
create publication heavy for table crates (id, weight) where (weight > 10);
create publication everything for tables in schema depot;
create statistics crate_pairs on id, (weight + 1) from crates;
select pg_describe_object(classid, objid, objsubid), pg_describe_object(refclassid, refobjid, refobjsubid), deptype from pg_depend where classid in ('pg_publication_rel'::regclass, 'pg_publication_namespace'::regclass, 'pg_statistic_ext'::regclass) group by 1, 2, 3 order by 1, 2, 3;
--> publication of schema depot in publication everything|publication everything|a
--> publication of schema depot in publication everything|schema depot|a
--> publication of table crates in publication heavy|column id of table crates|n
--> publication of table crates in publication heavy|column weight of table crates|n
--> publication of table crates in publication heavy|publication heavy|a
--> publication of table crates in publication heavy|table crates|a
--> statistics object crate_pairs|column id of table crates|a
--> statistics object crate_pairs|column weight of table crates|a
--> statistics object crate_pairs|schema public|n
select i.* from pg_publication_rel r, pg_identify_object(r.tableoid, r.oid, 0) i;
--> publication relation|NULL|NULL|public.crates in publication heavy
select i.* from pg_publication_namespace n, pg_identify_object(n.tableoid, n.oid, 0) i;
--> publication namespace|NULL|NULL|depot in publication everything
grant select (label), update on crates to public;
select pg_get_acl('pg_class'::regclass, 'crates'::regclass, 0), pg_get_acl('pg_class'::regclass, 'crates'::regclass, 3), pg_get_acl('pg_class'::regclass, 'pallets'::regclass, 0), pg_get_acl(0, 0, 0);
--> {postgres=arwdDxtm/postgres,=w/postgres}|{=r/postgres}|NULL|NULL
insert into crates select n, n % 2, case when n % 4 > 0 then 'x' end from generate_series(1, 100) n;
analyze crates;
select staattnum, stanullfrac, stadistinct, stakind1, stanumbers1, stakind2, stakind3 from pg_statistic where starelid = 'crates'::regclass order by 1;
--> 1|0|-1|2|NULL|3|0
--> 2|0|2|1|{0.5,0.5}|3|0
--> 3|0.25|1|1|{0.75}|3|0
create function by_size(int, int) returns int language sql as 'select $1 - $2';
create operator class size_ops for type int using btree as operator 1 <, operator 3 =, function 1 by_size(int, int);
select pg_describe_object(classid, objid, 0), (pg_identify_object(classid, objid, 0)).identity, deptype from pg_depend where refobjid = (select oid from pg_opclass where opcname = 'size_ops') order by 1;
--> function 1 (integer, integer) of operator family size_ops for access method btree: by_size(integer,integer)|function 1 (integer, integer) of public.size_ops USING btree|i
--> operator 1 (integer, integer) of operator family size_ops for access method btree: <(integer,integer)|operator 1 (integer, integer) of public.size_ops USING btree|i
--> operator 3 (integer, integer) of operator family size_ops for access method btree: =(integer,integer)|operator 3 (integer, integer) of public.size_ops USING btree|i
