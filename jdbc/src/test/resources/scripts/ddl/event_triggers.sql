create table log(n serial, entry text);
create function note() returns event_trigger language plpgsql as $$ begin insert into log(entry) values (tg_event || ' ' || tg_tag); end $$;
create function made() returns event_trigger language plpgsql as $$ declare r record; begin for r in select * from pg_event_trigger_ddl_commands() loop insert into log(entry) values (concat_ws('|', r.command_tag, r.object_type, r.schema_name, r.object_identity)); end loop; end $$;
create function lost() returns event_trigger language plpgsql as $$ begin insert into log(entry) select concat_ws('|', original, normal, object_type, object_name, object_identity, address_names, address_args) from pg_event_trigger_dropped_objects() order by object_identity, object_type; end $$;
create function rewritten() returns event_trigger language plpgsql as $$ begin raise exception '% for %', pg_event_trigger_table_rewrite_oid()::regclass, pg_event_trigger_table_rewrite_reason(); end $$;
create function flush() returns setof text language sql as 'with gone as (delete from log returning *) select entry from gone order by n';
select note();
--> ERROR 0A000
select pg_event_trigger_dropped_objects();
--> ERROR 39P03
create function wrong(int) returns event_trigger language plpgsql as 'begin end';
--> ERROR 42P13
create event trigger a on nothing_at_all execute function note();
--> ERROR 42601
create event trigger a on sql_drop when tag in ('sandwich') execute function note();
--> ERROR 42601
create event trigger a on sql_drop when tag in ('drop role') execute function note();
--> ERROR 0A000
create event trigger a on sql_drop execute function flush();
--> ERROR 42P17
create event trigger a on ddl_command_start when tag in ('create table', 'DROP TABLE') execute function note();
create event trigger a on sql_drop execute function lost();
--> ERROR 42710
create event trigger b on ddl_command_end execute function made();
create event trigger c on sql_drop execute procedure lost();
create event trigger d on table_rewrite execute function rewritten();
create table herd(id int primary key, kg int default 1 check (kg > 0), age int);
create index on herd(age);
create view heavy as select id from herd;
comment on column herd.kg is 'x';
grant select on herd to public;
select flush();
--> ddl_command_start CREATE TABLE
--> CREATE TABLE|table|public|public.herd
--> CREATE INDEX|index|public|public.herd_pkey
--> CREATE INDEX|index|public|public.herd_age_idx
--> CREATE VIEW|view|public|public.heavy
--> COMMENT|table column|public|public.herd.kg
--> GRANT|TABLE
alter table herd rename age to years;
alter table herd add tusks int;
create schema zoo create sequence s;
create type mood as enum ('calm');
create domain d as int;
create table copied as select 1 a;
drop table if exists nothing;
--> NOTICE 00000 table "nothing" does not exist, skipping
select flush();
--> ALTER TABLE|table column|public|public.herd.years
--> ALTER TABLE|table|public|public.herd
--> CREATE SCHEMA|schema|zoo
--> CREATE SEQUENCE|sequence|zoo|zoo.s
--> CREATE TYPE|type|public|public.mood
--> CREATE DOMAIN|type|public|public.d
--> CREATE TABLE AS|table|public|public.copied
--> ddl_command_start DROP TABLE
alter table herd alter kg type bigint;
--> ERROR P0001
alter table herd add r float8 default random();
--> ERROR P0001
alter table herd drop years;
select flush();
--> t|f|table column|public.herd.years|{public,herd,years}|{}
--> f|f|index|herd_age_idx|public.herd_age_idx|{public,herd_age_idx}|{}
--> ALTER TABLE|table|public|public.herd
drop table herd cascade;
--> NOTICE 00000 drop cascades to view heavy
select flush();
--> ddl_command_start DROP TABLE
--> f|t|rule|"_RETURN" on public.heavy|{public,heavy,_RETURN}|{}
--> f|f|default value|for public.herd.kg|{public,herd,kg}|{}
--> f|f|table constraint|herd_id_not_null on public.herd|{public,herd,herd_id_not_null}|{}
--> f|t|table constraint|herd_kg_check on public.herd|{public,herd,herd_kg_check}|{}
--> f|f|table constraint|herd_pkey on public.herd|{public,herd,herd_pkey}|{}
--> f|f|type|heavy|public.heavy|{public.heavy}|{}
--> f|t|view|heavy|public.heavy|{public,heavy}|{}
--> f|f|type|_heavy|public.heavy[]|{public.heavy[]}|{}
--> t|f|table|herd|public.herd|{public,herd}|{}
--> f|f|type|herd|public.herd|{public.herd}|{}
--> f|f|type|_herd|public.herd[]|{public.herd[]}|{}
--> f|f|index|herd_pkey|public.herd_pkey|{public,herd_pkey}|{}
alter event trigger a disable;
alter event trigger b enable replica;
alter event trigger c rename to e;
comment on event trigger e is 'drops';
drop schema zoo cascade;
--> NOTICE 00000 drop cascades to sequence zoo.s
select flush();
--> t|f|schema|zoo|zoo|{zoo}|{}
--> f|t|sequence|s|zoo.s|{zoo,s}|{}
select evtname, evtevent, evtfoid::regproc, evtenabled, evttags, obj_description(oid, 'pg_event_trigger') from pg_event_trigger order by 1;
--> a|ddl_command_start|note|D|{"CREATE TABLE","DROP TABLE"}|NULL
--> b|ddl_command_end|made|R|NULL|NULL
--> d|table_rewrite|rewritten|O|NULL|NULL
--> e|sql_drop|lost|O|NULL|drops
set event_triggers = off;
drop table copied;
reset event_triggers;
select flush();
drop function lost();
--> ERROR 2BP01
drop event trigger e;
drop function lost();
create table t(a int default 1 constraint c check (a > 0));
create function f(int, text) returns int language sql return 1;
create statistics st on (a + 1) from t;
select i.* from (values ('table', '{t}', '{}'), ('table column', '{t,a}', '{}'), ('default value', '{public,t,a}', '{}'), ('table constraint', '{t,c}', '{}'), ('function', '{f}', '{int4,text}'), ('type', '{mood}', '{}'), ('schema', '{public}', '{}'), ('event trigger', '{a}', '{}'), ('statistics object', '{st}', '{}')) v(k, n, a), pg_get_object_address(k, n::text[], a::text[]) o, pg_identify_object_as_address(o.classid, o.objid, o.objsubid) i;
--> table|{public,t}|{}
--> table column|{public,t,a}|{}
--> default value|{public,t,a}|{}
--> table constraint|{public,t,c}|{}
--> function|{public,f}|{integer,pg_catalog.text}
--> type|{public.mood}|{}
--> schema|{public}|{}
--> event trigger|{a}|{}
--> statistics object|{public,st}|{}
select pg_get_object_address('view', '{t}', '{}');
--> ERROR 42809
select pg_get_object_address('trigger', '{t,x}', '{}');
--> ERROR 42704
