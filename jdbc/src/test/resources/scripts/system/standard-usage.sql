-- What information_schema says of usage and of types, the time zone views, and the properties of indexes.
create type pair as (a int, b text[]);
create domain tags as varchar(5)[];
create sequence numbers;
create function twice(n int) returns int language sql immutable return n * 2;
create table things (id int check (twice(id) > 0), more int generated always as (id + 1) stored, names text[], parts pair[], tagged tags);
create index things_by on things (more desc, id nulls first) include (names);
create view doubled as select twice(id) from things;
create function total(ids int8[]) returns int8 language sql begin atomic select sum(twice(id)) + nextval('numbers') from things; end;
select routine_name, table_schema, table_name from information_schema.routine_table_usage where routine_schema = 'public';
--> total|public|things
select specific_name ~ '^total_\d+$', routine_name ~ '^twice_\d+$' from information_schema.routine_routine_usage where specific_schema = 'public';
--> t|t
select table_name, specific_name ~ '^twice_' from information_schema.view_routine_usage where table_schema = 'public';
--> doubled|t
select constraint_name, specific_name ~ '^twice_' from information_schema.check_constraint_routine_usage where constraint_schema = 'public';
--> things_id_check|t
select table_name, column_name, dependent_column from information_schema.column_column_usage;
--> things|id|more
select udt_schema, udt_name, domain_name from information_schema.domain_udt_usage where domain_schema = 'public';
--> pg_catalog|_varchar|tags
select split_part(object_name, '_', 1), object_type, collection_type_identifier, data_type, udt_name, dtd_identifier from information_schema.element_types where object_schema = 'public' order by 1, 3;
--> pair|USER-DEFINED TYPE|2|text|text|a2
--> tags|DOMAIN|1|character varying|varchar|a1
--> things|TABLE|3|text|text|a3
--> things|TABLE|4|USER-DEFINED|pair|a4
--> total|ROUTINE|1|bigint|int8|a1
select object_type, count(*) from information_schema.data_type_privileges where object_schema = 'public' group by 1 order by 1;
--> DOMAIN|1
--> ROUTINE|4
--> TABLE|6
--> USER-DEFINED TYPE|2
select user_defined_type_name, user_defined_type_category, is_instantiable from information_schema.user_defined_types;
--> pair|STRUCTURED|YES
select collation_schema, pad_attribute from information_schema.collations where collation_name = 'C';
--> pg_catalog|NO PAD
select character_set_name from information_schema.collation_character_set_applicability where collation_name = 'POSIX';
--> UTF8
select character_set_name, form_of_use from information_schema.character_sets;
--> UTF8|UTF8
select supported_value from information_schema.sql_sizing where sizing_id in (35, 101) order by 1;
--> 63
--> 1600
select integer_value from information_schema.sql_implementation_info where implementation_info_name = 'TRANSACTION CAPABLE';
--> 2
select count(*) from information_schema.foreign_tables, information_schema.user_mappings, pg_user_mappings;
--> 0
select 'x'::information_schema.sql_identifier, 3::information_schema.cardinal_number, 'NO'::information_schema.yes_or_no;
--> x|3|NO
select attname, information_schema._pg_truetypid(a.*, t.*)::regtype, information_schema._pg_truetypmod(a, t) from pg_attribute a join pg_type t on t.oid = atttypid where attrelid = 'things'::regclass and attnum in (1, 5) order by 1;
--> id|integer|-1
--> tagged|character varying[]|9
select information_schema._pg_index_position('things_by'::regclass, n::int2) from generate_series(1, 4) n;
--> 2
--> 1
--> 3
--> NULL
select p, pg_index_column_has_property('things_by', 1, p), pg_index_column_has_property('things_by', 2, p) from unnest('{asc,DESC,nulls_first,orderable,other}'::text[]) p;
--> asc|f|t
--> DESC|t|f
--> nulls_first|t|t
--> orderable|t|t
--> other|NULL|NULL
select pg_index_has_property('things_by', 'backward_scan'), pg_index_has_property('things', 'index_scan');
--> t|NULL
select amname, pg_indexam_has_property(oid, 'can_unique'), pg_indexam_has_property(oid, 'can_multi_col') from pg_am order by 1;
--> brin|f|t
--> btree|t|t
--> gin|f|t
--> gist|f|t
--> hash|f|f
--> heap|NULL|NULL
--> spgist|f|f
select * from pg_timezone_names where name in ('UTC', 'Asia/Tokyo', 'Asia/Kolkata') order by 1;
--> Asia/Kolkata|IST|05:30:00|f
--> Asia/Tokyo|JST|09:00:00|f
--> UTC|UTC|00:00:00|f
select * from pg_timezone_abbrevs where abbrev in ('CEST', 'NST', 'UTC') order by 1;
--> CEST|02:00:00|t
--> NST|-03:30:00|f
--> UTC|00:00:00|f
