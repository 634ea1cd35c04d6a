-- Joins are shown as they were written, and go on meaning the same when their tables change.
create table book (isbn int, title text, price int);
create table shelf (gone int, isbn int, room text, price numeric);
create table loan (isbn int, reader text);
alter table shelf drop gone;
insert into book values (1, 'one', 5), (2, 'two', 6);
insert into shelf values (1, 'hall', 5), (3, 'attic', 7);
insert into loan values (3, 'ann'), (4, 'bob');
create view plain as select * from book natural join shelf;
create view wide as select * from book full join shelf using (isbn, price) full join loan using (isbn) order by isbn;
create view named as select j.n, j.room, (select count(*) from loan where loan.isbn > j.n) from (book left join shelf using (isbn)) j(n);
create view crossed as select x.* from (book cross join (select reader from loan) l) x, shelf s join loan using (isbn) as u;
create view shadowed as select title as isbn from book full join loan using (isbn) order by coalesce(book.isbn, loan.isbn);
create materialized view kept as select * from book right join loan using (isbn);
select relname, pg_get_viewdef(oid, true), pg_get_viewdef(oid) from pg_class where relname in ('plain', 'wide', 'named', 'crossed', 'kept') order by 1;
--> crossed| SELECT x.isbn,\n    x.title,\n    x.price,\n    x.reader\n   FROM (book\n     CROSS JOIN ( SELECT loan_1.reader\n           FROM loan loan_1) l) x,\n    shelf s\n     JOIN loan USING (isbn) AS u;| SELECT x.isbn,\n    x.title,\n    x.price,\n    x.reader\n   FROM (book\n     CROSS JOIN ( SELECT loan_1.reader\n           FROM loan loan_1) l) x,\n    (shelf s\n     JOIN loan USING (isbn) AS u);
--> kept| SELECT loan.isbn,\n    book.title,\n    book.price,\n    loan.reader\n   FROM book\n     RIGHT JOIN loan USING (isbn);| SELECT loan.isbn,\n    book.title,\n    book.price,\n    loan.reader\n   FROM (book\n     RIGHT JOIN loan USING (isbn));
--> named| SELECT j.n,\n    j.room,\n    ( SELECT count(*) AS count\n           FROM loan\n          WHERE loan.isbn > j.n) AS count\n   FROM (book book(n, title, price)\n     LEFT JOIN shelf shelf(n, room, price) USING (n)) j(n, title, price, room, price_1);| SELECT j.n,\n    j.room,\n    ( SELECT count(*) AS count\n           FROM loan\n          WHERE (loan.isbn > j.n)) AS count\n   FROM (book book(n, title, price)\n     LEFT JOIN shelf shelf(n, room, price) USING (n)) j(n, title, price, room, price_1);
--> plain| SELECT book.isbn,\n    shelf.price,\n    book.title,\n    shelf.room\n   FROM book\n     JOIN shelf USING (isbn, price);| SELECT book.isbn,\n    shelf.price,\n    book.title,\n    shelf.room\n   FROM (book\n     JOIN shelf USING (isbn, price));
--> wide| SELECT isbn,\n    price,\n    book.title,\n    shelf.room,\n    loan.reader\n   FROM book\n     FULL JOIN shelf USING (isbn, price)\n     FULL JOIN loan USING (isbn)\n  ORDER BY isbn;| SELECT isbn,\n    price,\n    book.title,\n    shelf.room,\n    loan.reader\n   FROM ((book\n     FULL JOIN shelf USING (isbn, price))\n     FULL JOIN loan USING (isbn))\n  ORDER BY isbn;
alter table book add reader text, add room text;
alter table shelf rename isbn to code;
alter table shelf add isbn int;
select relname, pg_get_viewdef(oid, true) from pg_class where relname in ('plain', 'wide', 'named', 'crossed', 'kept') order by 1;
--> crossed| SELECT x.isbn,\n    x.title,\n    x.price,\n    x.reader\n   FROM (book\n     CROSS JOIN ( SELECT loan_1.reader\n           FROM loan loan_1) l) x(isbn, title, price, reader_1, room, reader),\n    shelf s(isbn, room, price, isbn_1)\n     JOIN loan USING (isbn) AS u;
--> kept| SELECT loan.isbn,\n    book.title,\n    book.price,\n    loan.reader\n   FROM book\n     RIGHT JOIN loan USING (isbn);
--> named| SELECT j.n,\n    j.room,\n    ( SELECT count(*) AS count\n           FROM loan\n          WHERE loan.isbn > j.n) AS count\n   FROM (book book(n, title, price, reader, room)\n     LEFT JOIN shelf shelf(n, room, price, isbn) USING (n)) j(n, title, price, reader, room_1, room, price_1, isbn);
--> plain| SELECT book.isbn,\n    shelf.price,\n    book.title,\n    shelf.room\n   FROM book\n     JOIN shelf shelf(isbn, room, price, isbn_1) USING (isbn, price);
--> wide| SELECT isbn,\n    price,\n    book.title,\n    shelf.room,\n    loan.reader\n   FROM book\n     FULL JOIN shelf shelf(isbn, room, price, isbn_1) USING (isbn, price)\n     FULL JOIN loan USING (isbn)\n  ORDER BY isbn;
select * from wide;
--> 1|5|one|hall|NULL
--> 2|6|two|NULL|NULL
--> 3|7|NULL|attic|ann
--> 4|NULL|NULL|NULL|bob
select * from named order by 1;
--> 1|hall|2
--> 2|NULL|2
refresh materialized view kept;
select * from kept order by 1;
--> 3|NULL|NULL|ann
--> 4|NULL|NULL|bob
do $$ begin execute 'create view again as ' || pg_get_viewdef('shadowed'); end $$;
select * from again;
--> one
--> two
--> NULL
--> NULL
create function lent() returns bigint return (select count(*) from book join loan using (isbn) cross join shelf);
select lent();
--> 0

-- A suffix that kept two names apart goes when they no longer clash.
create view nested as select title from book where exists (select from loan where loan.isbn = book.isbn);
create schema old;
alter table loan set schema old;
alter table old.loan rename to book;
select pg_get_viewdef('nested', true);
-->  SELECT title\n   FROM book\n  WHERE (EXISTS ( SELECT\n           FROM old.book book_1\n          WHERE book_1.isbn = book.isbn));
alter table old.book rename to lending;
select pg_get_viewdef('nested', true);
-->  SELECT title\n   FROM book\n  WHERE (EXISTS ( SELECT\n           FROM old.lending\n          WHERE lending.isbn = book.isbn));

create view united as select isbn, title from book union select 2.5, 'x'::varchar union all select 1, null;
select pg_get_viewdef('united', true);
--> (\n         SELECT book.isbn,\n            book.title\n           FROM book\n        UNION\n         SELECT 2.5 AS isbn,\n            'x'::character varying AS title\n) UNION ALL\n SELECT 1 AS isbn,\n    NULL::text AS title;
create view rows as select b is null as absent, row(b, 1) as nested, b from book b, (values (1), (2.5)) v(n);
--> ERROR 42P16
select pg_get_viewdef('rows', true);
--> ERROR 42P01

-- Functions with a syntax of their own.
create table note (
    body text check (trim(body) <> '' and position('@' in body) = 0 and btrim(body, 'x') <> substring(body from 2 for 3)),
    at timestamp default now() at time zone 'UTC' check (extract(year from at) > 2000 and timezone('UTC', at) is not null));
--> ERROR 42601
create index on note (trim(leading '0' from body), overlay(body placing 'x' from 2));
--> ERROR 42P01
select pg_get_constraintdef(oid), pg_get_constraintdef(oid, true) from pg_constraint where conrelid = 'note'::regclass order by conname;
--> ERROR 42P01
select pg_get_expr(adbin, adrelid) from pg_attrdef where adrelid = 'note'::regclass;
--> ERROR 42P01
select indexdef from pg_indexes where tablename = 'note';
create view spelled as select (at, at) overlaps (at, interval '1 day') as o, body is nfkc normalized as i, normalize(body, nfd),
    substring(body similar 'a' escape '#'), at at local as l, collation for (body), extract('EPOCH' from at) from note;
--> ERROR 42P01
select pg_get_viewdef('spelled', true);
--> ERROR 42P01
select btrim(body) from note group by trim(body);
--> ERROR 42P01

create view walked as with recursive steps(n) as (select 1 union all select n % 3 + 1 from steps) cycle n set again using trail select n, again from steps;
select * from walked;
--> 1|f
--> 2|f
--> 3|f
--> 1|t
