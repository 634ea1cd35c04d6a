create table note (id int primary key, body text constraint filled check (body <> ''));
create view recent as select id from note;
create domain word as text constraint short check (length(value) < 9);
create function one() returns int language sql as 'select 1';
comment on table note is 'first';
comment on table note is 'notes';
comment on column note.body is 'the text';
comment on constraint filled on note is 'not empty';
comment on index note_pkey is 'by id';
comment on view recent is 'some notes';
comment on domain word is 'a word';
comment on constraint short on domain word is 'at most eight';
comment on function one is 'a constant';
comment on view note is 'wrong';
--> ERROR 42809
comment on column note.title is 'wrong';
--> ERROR 42703
comment on constraint nothing on note is 'wrong';
--> ERROR 42704
comment on type nothing is 'wrong';
--> ERROR 42704
comment on schema nothing is 'wrong';
--> ERROR 3F000
create view remarks as select description, objsubid from pg_description where objoid >= 16384;
select * from remarks order by 1;
--> a constant|0
--> a word|0
--> at most eight|0
--> by id|0
--> not empty|0
--> notes|0
--> some notes|0
--> the text|2
create table copy_of_note (like note including all);
comment on function one() is null;
comment on view recent is '';
alter table note drop body;
drop domain word;
select * from remarks order by 1;
--> by id|0
--> by id|0
--> not empty|0
--> notes|0
--> the text|2
drop table note, copy_of_note cascade;
--> NOTICE 00000 drop cascades to view recent
select * from remarks;
