create table animals(id int primary key, gone int, name text check (name <> ''));
alter table animals drop gone;
create table elephants(tusks int not null, loud text generated always as (name || tusks) stored, check (length(name) < tusks)) inherits (animals);
create table birds(tusks text, name text check (name <> ''), id int not null, constraint animals_name_check check (name <> ''));
alter table birds inherit animals;
insert into animals values (1, 'a');
insert into elephants values (2, 'e', 4), (1, 'f', 9);
insert into birds values ('none', 'b', 3);
create table log(entry text);
create function note() returns trigger language plpgsql as $$ begin insert into log values (concat_ws(' ', tg_table_name, tg_op, tg_level, new::text)); return new; end $$;
create function note_all() returns trigger language plpgsql as $$ begin insert into log select 'changed ' || c::text from c; return null; end $$;
create trigger note before update on birds for each row execute function note();
create trigger once after update on birds execute function note();
create trigger note before insert on animals for each row execute function note();
create trigger once after update on animals referencing new table as c execute function note_all();
merge into animals a using (values (1), (2), (3), (4)) s(n) on id = n when matched then update set name = name || '!' when not matched then insert values (n, 'new') returning merge_action(), old.name, new.name, new.tableoid::regclass;
--> UPDATE|a|a!|animals
--> UPDATE|e|e!|elephants
--> UPDATE|f|f!|elephants
--> UPDATE|b|b!|birds
--> INSERT|NULL|new|animals
select * from elephants order by id;
--> 1|f!|9|f!9
--> 2|e!|4|e!4
select * from birds;
--> none|b!|3
select * from only animals order by id;
--> 1|a!
--> 4|new
select * from log order by 1;
--> animals INSERT ROW (4,new)
--> birds UPDATE ROW (none,b!,3)
--> changed (1,a!)
--> changed (1,f!)
--> changed (2,e!)
--> changed (3,b!)
merge into animals using (values (2)) s(n) on id = n when matched then update set name = 'too long';
--> ERROR 23514
merge into animals using (values (2), (2)) s(n) on id = n when matched then update set name = 'x';
--> ERROR 21000
merge into only animals using (values (2)) s(n) on id = n when matched then delete;
merge into animals using (values (2)) s(n) on id = n when not matched by source and id < 4 then delete;
select tableoid::regclass, * from animals order by id;
--> elephants|2|e!
--> animals|4|new
create view named as select name, id from animals;
merge into named using (values (2), (9)) s(n) on id = n when matched then update set name = 'v' when not matched then insert values ('w', n);
select * from animals order by id;
--> 2|v
--> 4|new
--> 9|w
