create role roles_owner;
create role roles_a;
create role roles_b;
create role roles_staff role roles_b;
create role roles_bypass bypassrls;
grant create on schema public to roles_owner, roles_a;
create function seen(text) returns bool language plpgsql cost 0.0001 as $$ begin raise notice 'saw %', $1; return true; end $$;
set role roles_owner;
create table levels (who name, level int);
insert into levels values ('roles_a', 1), ('roles_b', 2);
create table docs (id int primary key, author name default current_user, level int check (level < 9), body text);
insert into docs values (1, 'roles_a', 1, 'one'), (2, 'roles_a', 2, 'two'), (3, 'roles_b', 1, 'three'), (4, 'roles_b', 3, 'four');
grant all on levels, docs to public;
alter table docs enable row level security;
select relrowsecurity, relforcerowsecurity from pg_class where relname = 'docs';
--> t|f
select count(*), row_security_active('docs') from docs;
--> 4|f
-- With no policy nothing is visible.
set role roles_a;
prepare q as select id from docs order by id;
execute q;
insert into docs values (9);
--> ERROR 42501
select row_security_active('docs');
--> t
create policy mine on docs using (true);
--> ERROR 42501
alter table docs disable row level security;
--> ERROR 42501
set role roles_owner;
create policy by_level on docs for select using (level <= (select level from levels where who = current_user));
set role roles_a;
execute q;
--> 1
--> 3
select id from docs where seen(body) order by id;
--> NOTICE 00000 saw one
--> NOTICE 00000 saw three
--> 1
--> 3
select id from docs where 1 / (level - 3) < 9 order by id;
--> 1
--> 3
select max(id), count(*) from docs;
--> 3|2
select l.who, d.id from levels l left join docs d on d.level = l.level and seen(d.body) order by 1, 2;
--> NOTICE 00000 saw one
--> NOTICE 00000 saw three
--> roles_a|1
--> roles_a|3
--> roles_b|NULL
select d.id from docs d join levels l on d.level = l.level where d.id = 2;
select id from docs tablesample bernoulli (100) where seen(body);
--> NOTICE 00000 saw one
--> NOTICE 00000 saw three
--> 1
--> 3
copy docs (id) to stdout;
--> 1
--> 3
copy docs from stdin;
--> ERROR 0A000
select id from docs for update;
select count(*) from pg_stats where tablename = 'docs';
--> 0
set role roles_b;
execute q;
--> 1
--> 2
--> 3
set row_security = off;
execute q;
--> ERROR 42501
copy docs to stdout;
--> ERROR 42501
set role roles_bypass;
execute q;
--> 1
--> 2
--> 3
--> 4
reset row_security;
-- Writes.
set role roles_owner;
create policy adds on docs for insert with check (author = current_user);
create policy edits on docs for update using (author = current_user) with check (body <> '');
create policy removes on docs for delete using (author = current_user);
create policy small on docs as restrictive to roles_staff using (id < 3) with check (id < 20);
select policyname, permissive, roles, cmd, qual, with_check from pg_policies where policyname <> 'by_level' order by 1;
--> adds|PERMISSIVE|{public}|INSERT|NULL|(author = CURRENT_USER)
--> edits|PERMISSIVE|{public}|UPDATE|(author = CURRENT_USER)|(body <> ''::text)
--> removes|PERMISSIVE|{public}|DELETE|(author = CURRENT_USER)|NULL
--> small|RESTRICTIVE|{roles_staff}|ALL|(id < 3)|(id < 20)
select polcmd, polpermissive, cardinality(polroles), pg_get_expr(polqual, polrelid, true) from pg_policy where polname = 'small';
--> *|f|1|id < 3
set role roles_a;
insert into docs values (5, default, 5, 'five');
insert into docs values (6, default, 5, 'six') returning id;
--> ERROR 42501
insert into docs values (6, default, 1, 'six') returning id;
--> 6
insert into docs select id + 10, author, 7 from docs where id = 1;
--! message
insert into docs values (1, 'roles_b', 99);
--> ERROR 42501 new row violates row-level security policy for table "docs"
update docs set body = body || '!' where seen(body) returning id;
--> NOTICE 00000 saw one
--> NOTICE 00000 saw six
--> 1
--> 6
update docs set body = '';
--> ERROR 42501
update docs set level = 2 where id = 1;
--> ERROR 42501
update docs set body = 'blind';
--> changed 5
select id from docs for update;
--> 1
--> 6
delete from docs where seen(body) and id > 4 returning id;
--> NOTICE 00000 saw blind
--> 6
insert into docs values (1, default, 1, 'x') on conflict (id) do update set body = 'up' returning body;
--> up
insert into docs values (1, default, 1, 'x') on conflict (id) do update set body = '';
--> ERROR 42501
insert into docs values (3, default, 1, 'x') on conflict do nothing;
insert into docs values (3, 'roles_b', 1, 'x') on conflict do nothing;
--> ERROR 42501
insert into docs values (3, default, 1, 'x') on conflict (id) do update set body = 'up' where false;
--! message
insert into docs values (3, default, 1, 'x') on conflict (id) do update set body = 'up';
--> ERROR 42501 new row violates row-level security policy (USING expression) for table "docs"
merge into docs d using (values (1), (7)) s (id) on d.id = s.id when matched then update set body = 'merged' when not matched then insert values (s.id, default, 8, '');
--! message
merge into docs d using (values (3)) s (id) on d.id = s.id when matched then delete;
--> ERROR 42501 target row violates row-level security policy (USING expression) for table "docs"
merge into docs d using (values (4)) s (id) on d.id = s.id when not matched then insert values (s.id);
--> ERROR 23505
merge into docs d using (values (1), (3)) s (id) on d.id = s.id when not matched by source then delete;
begin;
declare c cursor for select id from docs where id = 1;
fetch c;
--> 1
update docs set body = 'cursor' where current of c;
--> changed 1
commit;
set role roles_b;
execute q;
--> 1
--> 2
--! message
insert into docs values (30, default, 1);
--> ERROR 42501 new row violates row-level security policy "small" for table "docs"
reset role;
select * from docs order by id;
--> 1|roles_a|1|cursor
--> 2|roles_a|2|blind
--> 3|roles_b|1|three
--> 4|roles_b|3|four
--> 5|roles_a|5|blind
--> 7|roles_a|8|
--> 11|roles_a|7|blind
-- The owner is bound only when that is forced, and a foreign key never is.
set role roles_owner;
create table notes (doc int references docs on delete cascade);
insert into notes values (1), (4);
alter table notes enable row level security, force row level security;
table notes;
delete from docs where id = 1;
--> changed 1
alter table notes no force row level security;
table notes;
--> 4
-- A view applies the policies to its owner.
create view owners as select id from docs;
create view invokers with (security_invoker) as select id, body from docs;
grant all on owners, invokers to public;
set role roles_a;
select count(*) from owners;
--> 6
select id from invokers where seen(body);
--> NOTICE 00000 saw three
--> 3
update invokers set body = 'view' where seen(body);
--> changed 0
create view as_a as select id from docs;
reset role;
table as_a;
-- Definitions.
set role roles_owner;
create policy adds on docs;
--> ERROR 42710
create policy p on docs for select with check (true);
--> ERROR 42601
create policy p on docs for insert using (true);
--> ERROR 42601
create policy p on docs as sometimes;
--> ERROR 42601
create policy p on owners;
--> ERROR 42809
create policy p on docs using (count(*) > 0);
--> ERROR 42803
create policy p on docs using (id);
--> ERROR 42804
create policy p on docs to roles_missing;
--> ERROR 42704
alter policy nothing on docs using (true);
--> ERROR 42704
alter policy adds on docs using (true);
--> ERROR 42601
alter policy adds on docs rename to edits;
--> ERROR 42710
drop policy nothing on docs;
--> ERROR 42704
drop policy if exists nothing on docs;
--> NOTICE 00000 policy "nothing" for relation "docs" does not exist, skipping
drop policy if exists p on nothing;
--> NOTICE 00000 relation "nothing" does not exist, skipping
alter policy adds on docs rename to inserts;
alter policy inserts on docs to roles_a, roles_b with check (docs.id > 0);
comment on policy inserts on docs is 'text';
select obj_description(oid, 'pg_policy') from pg_policy where polname = 'inserts';
--> text
alter table docs rename author to writer;
alter table levels rename to ranks;
alter table docs rename to papers;
select policyname, roles, qual, with_check from pg_policies where policyname in ('inserts', 'removes') order by 1;
--> inserts|{roles_a,roles_b}|NULL|(id > 0)
--> removes|{public}|(writer = CURRENT_USER)|NULL
alter table papers alter writer type text;
--> ERROR 0A000
alter table papers drop writer;
--> ERROR 2BP01
drop table ranks;
--> ERROR 2BP01
drop table ranks cascade;
--> NOTICE 00000 drop cascades to policy by_level on table papers
create policy loop on papers using (exists (select from papers p where p.id = papers.id + 1));
set role roles_a;
table papers;
--> ERROR 42P17
reset role;
drop role roles_staff;
--> ERROR 2BP01
drop owned by roles_staff;
select policyname from pg_policies order by 1;
--> edits
--> inserts
--> loop
--> removes
-- The policies of the table that is named count for its children.
create table parts (k int, v text) partition by list (k);
create table parts2 (v text, k int);
alter table parts attach partition parts2 for values in (2);
create table parts1 partition of parts for values in (1);
create table base (k int, v text);
create table heir (w int) inherits (base);
insert into parts values (1, 'a'), (1, 'hidden'), (2, 'b'), (2, 'hidden');
insert into base values (1, 'a'), (1, 'hidden');
insert into heir values (2, 'b'), (2, 'hidden');
grant all on parts, base, heir to roles_a;
alter table parts enable row level security;
alter table base enable row level security;
create policy p on parts using (length(v) < 3) with check ((select length(v) < most from (values (3)) limits (most)));
create policy p on base using (v in (select chr(g) from generate_series(97, 99) g));
set role roles_a;
select * from parts where seen(v);
--> NOTICE 00000 saw a
--> NOTICE 00000 saw b
--> 1|a
--> 2|b
select * from base where seen(v);
--> NOTICE 00000 saw a
--> NOTICE 00000 saw b
--> 1|a
--> 2|b
select count(*) from heir;
--> 2
insert into parts values (2, 'c');
insert into parts values (2, 'long');
--> ERROR 42501
update parts set k = 2, v = 'long' where k = 1;
--> ERROR 42501
update parts set k = 2 where k = 1 returning *;
--> 2|a
update base set v = 'z' where k = 2;
--> ERROR 42501
update base set v = 'c' where seen(v) returning *;
--> NOTICE 00000 saw a
--> NOTICE 00000 saw b
--> 1|c
--> 2|c
delete from base where seen(v);
--> NOTICE 00000 saw c
--> NOTICE 00000 saw c
--> changed 2
reset role;
table base;
--> 1|hidden
--> 2|hidden
drop owned by roles_owner, roles_a, roles_b, roles_bypass cascade;
drop role roles_owner, roles_a, roles_b, roles_staff, roles_bypass;
