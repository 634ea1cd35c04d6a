-- A BEFORE trigger leaves a large value where it is.
create table notes (id int primary key, edits int default 0, body text);
create function count_edit() returns trigger language plpgsql as $$ begin new.edits := old.edits + 1; return new; end $$;
create trigger count_edit before update on notes for each row execute function count_edit();
insert into notes select 1, 0, string_agg(md5(g::text), '') from generate_series(1, 500) g;
select slot_name from pg_create_logical_replication_slot('integrity_notes', 'test_decoding', true);
--> integrity_notes
update notes set id = 2;
--> changed 1
select data from pg_logical_slot_get_changes('integrity_notes', null, null, 'include-xids', 'off', 'skip-empty-xacts', 'on');
--> BEGIN
--> table public.notes: UPDATE: old-key: id[integer]:1 new-tuple: id[integer]:2 edits[integer]:1 body[text]:unchanged-toast-datum
--> COMMIT
select pg_drop_replication_slot('integrity_notes');
-->
update notes set body = body || 'x';
--> changed 1
vacuum notes;
select id, edits, md5(body) from notes;
--> 2|2|ea2cae94a94ae4c23cde8c6493c1812d

-- A trigger sees the version that its statement waited for, once.
begin;
update notes set edits = 0;
--> changed 1
--! session b
--! blocks
update notes set body = 'short' returning edits;
--! session a
commit;
--! await b
--> 4
--! session a

create type mood as enum ('calm', 'wild');
create domain code as int check (value > 0);
create temporary table moods (mood mood, code code, tags text[], primary key (mood, code, tags));
create temporary table days (mood mood, code bigint, tags text[], foreign key (mood, code, tags) references moods on update cascade on delete cascade);
insert into moods values ('calm', 1, '{a}'), ('wild', 2, '{}');
insert into days values ('calm', 1, '{a}'), ('wild', 2, '{}');
insert into days values ('calm', -1, '{a}');
--> ERROR 23503
alter type mood rename value 'wild' to 'loud';
update moods set mood = 'loud', tags = '{b}' where code = 1;
--> changed 1
alter table days rename to nights;
alter table nights rename mood to feeling;
delete from moods where code = 2;
--> changed 1
select * from nights;
--> loud|1|{b}

-- Deferred checks come before ON COMMIT actions, and at a procedure's COMMIT.
create temporary table scratch (id int primary key, up int references scratch initially deferred) on commit delete rows;
insert into scratch values (1, 2);
--> ERROR 23503
create table parents (id int primary key);
create table children (id int primary key, parent int references parents initially deferred, twice int generated always as (parent * 2) stored);
do $$ begin insert into children values (1, 1); insert into parents values (1); commit; insert into children values (2, 2); commit; end $$;
--> ERROR 23503
do $$ begin for n in 3..6 loop begin insert into children values (n, n); if n % 2 = 0 then raise 'undo'; end if;
insert into parents values (n); exception when others then null; end; end loop; end $$;
select * from children order by id;
--> 1|1|2
--> 3|3|6
--> 5|5|10
alter table children drop constraint children_parent_fkey, add foreign key (parent) references parents on update cascade;
update parents set id = 30 where id = 3;
--> changed 1
merge into children using (values (1, 9)) v (id, parent) on children.id = v.id when matched then update set parent = v.parent;
--> ERROR 23503
merge into parents using (values (1)) v (id) on parents.id = v.id when matched then delete;
--> ERROR 23503
insert into children values (1, 9) on conflict (id) do update set parent = excluded.parent;
--> ERROR 23503
insert into children values (1, 9) on conflict do nothing;
select * from children order by id;
--> 1|1|2
--> 3|30|60
--> 5|5|10
vacuum full parents;
reindex table parents;
insert into children values (7, 5);
alter table parents alter id type bigint;
alter table children add other int default 99 references parents;
--> ERROR 23503
alter table children add other int default 5 references parents;
insert into children values (8, 8);
--> ERROR 23503
drop table parents;
--> ERROR 2BP01
alter table parents drop constraint parents_pkey;
--> ERROR 2BP01
truncate parents cascade;
--> NOTICE 00000 truncate cascades to table "children"
drop table parents cascade;
--> NOTICE 00000 drop cascades to 2 other objects
insert into children values (8, 8);

-- Inheritance: a key looks at one table only, and each table has its own row triggers.
create table base (id int primary key);
create table derived () inherits (base);
create table pointers (id int references base on delete cascade);
create table more_pointers () inherits (pointers);
create function tell() returns trigger language plpgsql as $$ begin raise notice '% %', tg_table_name, tg_level; return null; end $$;
create trigger a after delete on base execute function tell();
create trigger a after delete on derived execute function tell();
create trigger b after delete on derived for each row execute function tell();
insert into base values (1);
insert into derived values (2);
insert into pointers values (2);
--> ERROR 23503
insert into pointers values (1);
insert into more_pointers values (1);
delete from base;
--> NOTICE 00000 derived ROW
--> NOTICE 00000 base STATEMENT
--> changed 2
select * from pointers;
--> 1

-- A trigger that keeps a child from being deleted, and one that repairs a key.
create table owners (id int primary key);
create table things (owner int references owners on delete cascade);
create function make_owner() returns trigger language plpgsql as $$ begin insert into owners values (new.owner) on conflict do nothing; return null; end $$;
create trigger "A first" after insert on things for each row execute function make_owner();
insert into things values (1), (2), (1);
alter trigger "A first" on things rename to late;
insert into things values (3);
--> ERROR 23503
create trigger gone after delete on things for each row execute function tell();
create trigger gone after delete on owners for each row execute function tell();
delete from owners;
--> NOTICE 00000 owners ROW
--> NOTICE 00000 owners ROW
--> NOTICE 00000 things ROW
--> NOTICE 00000 things ROW
--> NOTICE 00000 things ROW
--> changed 2
begin;
create constraint trigger postponed after insert on owners initially deferred for each row execute function tell();
insert into owners values (5);
drop trigger postponed on owners;
commit;
