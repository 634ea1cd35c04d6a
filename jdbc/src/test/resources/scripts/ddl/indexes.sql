create table person (id int, mail text, active bool, team int);
insert into person values (3, 'C@x', true, null), (1, 'A@x', true, null), (2, 'a@x', false, 1);
create unique index on person (lower(mail));
--> ERROR 23505
create unique index on person (lower(mail)) where active;
create index on person ((id + team), (mail::varchar)) include (active);
create index on person using hash (mail);
create index on person (mail text_pattern_ops);
create index on person (id text_pattern_ops);
--> ERROR 42804
create index on person (id no_such_ops);
--> ERROR 42704
create index on person ((random()));
--> ERROR 42P17
create unique index on person using hash (id);
--> ERROR 0A000
create unique index on person (team) nulls not distinct;
--> ERROR 23505
select relname from pg_class where relname like 'person%' order by 1;
--> person
--> person_expr_mail_active_idx
--> person_lower_idx
--> person_mail_idx
--> person_mail_idx1
insert into person values (4, 'c@X', true, 2);
--> ERROR 23505
insert into person values (4, 'c@X', false, 2);

-- Expressions follow renames and changes of type, and go with their columns.
alter table person rename mail to address;
alter table person rename active to current;
alter table person alter id type bigint;
alter table person alter address type varchar(20);
insert into person values (5, 'c@X', true, 2);
--> ERROR 23505
alter table person drop current;
select relname from pg_class where relname like 'person%' order by 1;
--> person
--> person_mail_idx
--> person_mail_idx1
create function doubled(bigint) returns bigint immutable language sql as 'select $1 * 2';
create unique index by_double on person (doubled(id));
drop function doubled;
--> ERROR 2BP01
drop function doubled cascade;
--> NOTICE 00000 drop cascades to index by_double

-- Constraints on existing indexes.
create unique index by_id on person (id);
create index by_team on person (team);
alter table person add unique using index by_team;
--> ERROR 42809
alter table person add constraint person_key primary key using index by_id;
--> NOTICE 00000 ALTER TABLE / ADD CONSTRAINT USING INDEX will rename index "by_id" to "person_key"
alter table person add unique using index person_key;
--> ERROR 55000
insert into person (id) values (null);
--> ERROR 23502
drop index person_key;
--> ERROR 2BP01
drop index by_team;

-- Checks that are not valid yet, or not enforced.
alter table person add constraint low check (id < 4) not valid;
insert into person (id) values (9);
--> ERROR 23514
alter table person validate constraint low;
--> ERROR 23514
delete from person where id = 4;
--> changed 1
alter table person validate constraint low;
alter table person add constraint wish check (id < 0) not enforced;
alter table person validate constraint wish;
--> ERROR 55000
alter table person validate constraint person_key;
--> ERROR 42809
insert into person (id) values (0);

cluster person;
--> ERROR 42704
cluster person using person_key;
select id from person;
--> 0
--> 1
--> 2
--> 3
update person set team = 5 where id = 1;
--> changed 1
cluster person;
select id from person;
--> 0
--> 1
--> 2
--> 3
alter table person set without cluster;
cluster person;
--> ERROR 42704
reindex index person_key;
reindex table person;
reindex schema public;
reindex index person;
--> ERROR 42809
alter table person set unlogged;
alter table person set logged;
alter table person alter team set statistics 20, owner to current_user;
insert into person (id) values (1);
--> ERROR 23505
select id, team from person where id between 1 and 2 order by id;
--> 1|5
--> 2|1
