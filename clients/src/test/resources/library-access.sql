-- Who may do what in library.sql, and what else only PostgreSQL's own programs look at.
alter schema lending owner to librarian;
alter table lending.members owner to librarian;
alter function slug(text) owner to librarian;
alter type format owner to librarian;
grant usage on schema lending to reader;
grant select on catalogue, authors to reader;
grant select (id, title), update (rating) on books to reader;
grant all on lending.loans to librarian with grant option;
grant usage on sequence card_numbers to librarian;
revoke execute on function book_count(int) from public;
grant execute on function book_count(int) to reader;
revoke usage on type isbn from public;
alter default privileges in schema lending grant select on tables to reader;
alter table lending.members enable row level security;
create policy own_row on lending.members for select to reader using (email = current_user::citext);
create policy no_strangers on lending.members as restrictive for update using (active) with check (card > 0);

select lo_from_bytea(50001, decode(repeat('0123456789abcdef', 700), 'hex'));
select lo_create(50002);
select lo_put(50002, 5000, 'after a hole');
comment on large object 50001 is 'a scanned page';
alter large object 50002 owner to librarian;
grant select on large object 50001 to reader;
