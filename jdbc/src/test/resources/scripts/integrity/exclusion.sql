create function failure(statement text) returns text language plpgsql as $$
declare detail text; relation text; name text; begin execute statement; return 'none';
exception when others then get stacked diagnostics detail = pg_exception_detail, relation = table_name, name = constraint_name;
return concat_ws(' / ', sqlstate, sqlerrm, detail, relation, name); end $$;
create table bookings (id int, during int4range, cancelled boolean default false, exclude using gist (during with &&) where (not cancelled));
insert into bookings values (1, '[10,20)'), (2, '[20,30)'), (3, '[50,60)'), (4, 'empty'), (5, 'empty'), (6, null), (7, null);
select failure($$insert into bookings values (8, '[15,16)')$$);
--> 23P01 / conflicting key value violates exclusion constraint "bookings_during_excl" / Key (during)=([15,16)) conflicts with existing key (during)=([10,20)). / bookings / bookings_during_excl
insert into bookings values (8, '[5,11)');
--> ERROR 23P01
insert into bookings values (8, '[10,20)');
--> ERROR 23P01
insert into bookings values (8, '[40,)');
--> ERROR 23P01
insert into bookings values (8, '[31,35)'), (9, '[34,36)');
--> ERROR 23P01
insert into bookings values (8, '(,10)'), (9, '[30,50)'), (10, '[60,)');
insert into bookings values (11, '[1000,1001)');
--> ERROR 23P01
insert into bookings values (11, '[15,55)', true);
update bookings set cancelled = false where id = 11;
--> ERROR 23P01
update bookings set during = '[11,19)' where id = 1;
--> changed 1
update bookings set id = id + 100;
--> changed 11
insert into bookings values (12, '[10,11)'), (13, '[10,12)'), (14, '[19,20)'), (15, '[19,20)') on conflict do nothing returning id;
--> 12
--> 14
insert into bookings values (16, '[10,11)') on conflict on constraint bookings_during_excl do nothing;
insert into bookings values (16, '[10,11)') on conflict on constraint bookings_during_excl do update set id = 1;
--> ERROR 42809
create table copied (like bookings including all);
insert into copied values (1, '[1,3)'), (2, '[2,4)');
--> ERROR 23P01

-- A dead row between two others shields nothing.
delete from bookings;
--> changed 13
insert into bookings values (1, '[5,6)');
delete from bookings;
--> changed 1
insert into bookings values (1, '[1,100)');
insert into bookings values (2, '[50,60)');
--> ERROR 23P01
begin;
delete from bookings;
--> changed 1
--! session b
--! blocks
insert into bookings values (2, '[50,60)');
--! session a
commit;
--! await b
--! session a
begin;
insert into bookings values (3, '[1,10)');
--! session b
insert into bookings values (4, '[10,20)');
--! blocks
insert into bookings values (5, '[9,10)');
--! session a
commit;
--! await b
--> ERROR 23P01

--! session a
create table rooms (first int, last int, room int);
insert into rooms select 10 * g, 10 * g + 10, g % 2 from generate_series(1, 3000) g;
insert into rooms values (15, 25, 0), (25, 26, 2);
select failure($$alter table rooms add constraint apart exclude using gist (int4range(first, last) with &&, int4range(room, room, '[]') with =)$$) ~ '^23P01 / could not create exclusion constraint "apart"';
--> t
delete from rooms where first = 15;
--> changed 1
alter table rooms add constraint apart exclude using gist (int4range(first, last) with &&, int4range(room, room, '[]') with =);
select failure('insert into rooms values (12, 13, 1)');
--> 23P01 / conflicting key value violates exclusion constraint "apart" / Key (int4range(first, last), int4range(room, room, '[]'::text))=([12,13), [1,2)) conflicts with existing key (int4range(first, last), int4range(room, room, '[]'::text))=([10,20), [1,2)). / rooms / apart
insert into rooms values (12, 13, 0);
drop index apart;
--> ERROR 2BP01
alter table rooms drop constraint apart;
insert into rooms values (12, 13, 1);

create table shifts (hours int4range, constraint later exclude using gist (hours with &&) initially deferred);
insert into shifts values ('[1,100)');
begin;
insert into shifts values ('[2,3)'), ('[50,60)');
delete from shifts where hours = '[2,3)';
--> changed 1
--! message
commit;
--> ERROR 23P01 conflicting key value violates exclusion constraint "later"
begin;
insert into shifts values ('[2,3)'), ('[50,60)');
delete from shifts where hours = '[1,100)';
--> changed 1
commit;
create table names (name text, exclude using hash (name with =) deferrable);
insert into names values ('a'), ('b'), (null), (null);
update names set name = case name when 'a' then 'b' else 'a' end where name is not null;
--> changed 2
select failure($$insert into names values ('a')$$);
--> 23P01 / conflicting key value violates exclusion constraint "names_name_excl" / Key (name)=(a) conflicts with existing key (name)=(a). / names / names_name_excl
create table gaps (span int4range, exclude using gist (span with -|-));
insert into gaps values ('[1,5)'), ('[2,4)'), ('[6,9)');
insert into gaps values ('[9,10)');
--> ERROR 23P01

create table bad (n int, exclude (n with <));
--> ERROR 42809
create table bad (n int, exclude (n with <>));
--> ERROR 42809
create table bad (n int, exclude (n with &&));
--> ERROR 42883
create table bad (n int, exclude using gin (n with =));
--> ERROR 0A000
create table bad (n int, exclude (n with =) not valid);
--> ERROR 0A000

create table shown (a int4range, b int4range, n int, exclude using gist (a with &&, b with =) where (n > 0) deferrable);
select contype, pg_get_constraintdef(oid), pg_get_indexdef(conindid) from pg_constraint where conrelid = 'shown'::regclass and contype = 'x';
--> x|EXCLUDE USING gist (a WITH &&, b WITH =) WHERE ((n > 0)) DEFERRABLE|CREATE INDEX shown_a_b_excl ON public.shown USING gist (a, b) WHERE (n > 0)
