create function failure(statement text) returns text language plpgsql as $$
declare detail text; relation text; name text; begin execute statement; return 'none';
exception when others then get stacked diagnostics detail = pg_exception_detail, relation = table_name, name = constraint_name;
return concat_ws(' / ', sqlstate, sqlerrm, detail, relation, name); end $$;
create table users (id int primary key, email text, active boolean, rank int);
insert into users values (1, 'Ani@x', true, 1), (2, 'ani@X', false, 2), (3, null, true, 3), (4, null, true, 0);
select failure('create unique index by_email on users (lower(email))');
--> 23505 / could not create unique index "by_email" / Key (lower(email))=(ani@x) is duplicated. / users / by_email
create unique index by_email on users (lower(email)) where active;
select failure($$insert into users values (5, 'ANI@x', true, 5)$$);
--> 23505 / duplicate key value violates unique constraint "by_email" / Key (lower(email))=(ani@x) already exists. / users / by_email
insert into users values (5, 'ANI@x', false, 5), (6, 'ANI@x', null, 6);
-- A change of the predicate's column alone moves a row into the index, or out of it.
select failure('update users set active = true where id = 2');
--> 23505 / duplicate key value violates unique constraint "by_email" / Key (lower(email))=(ani@x) already exists. / users / by_email
update users set active = false where id = 1;
--> changed 1
update users set active = true where id = 2;
--> changed 1
update users set email = 'ANI@X' where id = 2;
--> changed 1
update users set active = true where id = 5;
--> ERROR 23505
-- Rows outside the predicate are not computed.
create index on users ((100 / rank));
--> ERROR 22012
create index on users ((100 / rank)) where rank <> 0;
update users set rank = 0 where id = 1;
--> changed 1
update users set rank = 50 where id = 4;
--> changed 1
set enable_seqscan = off;
select id from users where 100 / rank = 2 and rank <> 0;
--> 4
select id from users where lower(email) = 'ani@x' and active;
--> 2
reset enable_seqscan;
vacuum full users;
insert into users values (7, 'ani@x', true, 7);
--> ERROR 23505

create table pairs (a int, b int, note text, unique nulls not distinct (a, b) include (note));
insert into pairs values (1, null, 'x'), (null, null, 'y');
select failure($$insert into pairs values (1, null, 'z')$$);
--> 23505 / duplicate key value violates unique constraint "pairs_a_b_note_key" / Key (a, b)=(1, null) already exists. / pairs / pairs_a_b_note_key
update pairs set a = null where a = 1;
--> ERROR 23505
update pairs set note = 'w';
--> changed 2
create table blanks (a int);
insert into blanks values (null), (null);
create unique index on blanks (a);
select failure('create unique index strict_blanks on blanks (a) nulls not distinct');
--> 23505 / could not create unique index "strict_blanks" / Key (a)=(null) is duplicated. / blanks / strict_blanks

create function bucket(n int) returns int immutable language plpgsql as $$ begin return n / 10; end $$;
create table scores (n int, m int);
create unique index on scores (bucket(n), (m + 1), m desc);
insert into scores select g * 10, 1 from generate_series(1, 3000) g;
select failure('insert into scores values (20005, 1)');
--> 23505 / duplicate key value violates unique constraint "scores_bucket_expr_m_idx" / Key (bucket(n), (m + 1), m)=(2000, 2, 1) already exists. / scores / scores_bucket_expr_m_idx
update scores set n = n + 1;
--> changed 3000
update scores set n = n + 10 where n = 11;
--> ERROR 23505
