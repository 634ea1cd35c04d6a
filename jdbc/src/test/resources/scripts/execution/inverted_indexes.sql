-- GIN, GiST, hash and BRIN indexes give the rows that a full scan gives.
create table doc (id int primary key, tags int[], words text[], body jsonb, during int4range, note text);
insert into doc
select i, array[i % 7, i % 11, i % 7], array['w' || i % 5, null],
       jsonb_build_object('n', i % 10, 'k' || i % 3, jsonb_build_array('s' || i % 4, jsonb_build_object('deep', i % 6 = 0))),
       int4range(i, i + i % 40), repeat(md5(i::text), 1 + i % 2 * 200)
from generate_series(1, 600) i;
create index on doc using gin (tags, words);
create index doc_body on doc using gin (body) with (fastupdate = off);
create index on doc using gist (during);
create index on doc using hash (note);
insert into doc values (601, '{}', '{}', '{}', 'empty', ''), (602, null, null, null, null, null),
    (603, '{null}', '{w1}', '"s1"', '(,5)', 'x'), (604, '{3,100}', '{zz}', '["k1", 1.0, null]', '[590,)', 'x');
update doc set tags = tags || 100, body = body || '{"n": 77}' where id % 100 = 0;
--> changed 6
delete from doc where id % 19 = 0;
--> changed 31
set enable_seqscan = off;
select count(*), sum(id) from doc where tags @> '{3,4}' and words && '{w1,w2}';
--> 6|1869
select count(*), sum(id) from doc where '{100}' <@ tags;
--> 7|2704
select count(*), sum(id) from doc where tags @> '{}';
--> 572|172684
select count(*), sum(id) from doc where tags && '{}';
--> 0|NULL
select count(*), sum(id) from doc where tags <@ '{1,2,3}';
--> 70|21650
select count(*), sum(id) from doc where tags @> '{null}';
--> 0|NULL
select id from doc where tags = '{}' or tags = '{null}' or tags = '{3,100}' order by id;
--> 601
--> 603
--> 604
select count(*), sum(id) from doc where body @> '{"n": 3.0}';
--> 57|16911
select count(*), sum(id) from doc where body @> '{"k1": [{"deep": false}, "s1"]}';
--> 47|13667
select count(*), sum(id) from doc where body @> '{}';
--> 570|171477
select count(*), sum(id) from doc where body ? 'k1';
--> 190|57160
select count(*), sum(id) from doc where body ? 's1';
--> 1|603
select count(*), sum(id) from doc where body ?| array['k0', 'k2', null];
--> 380|114320
select count(*), sum(id) from doc where body ?& array['k0', 'n', null];
--> 190|57165
select count(*), sum(id) from doc where body @@ '$.n == 77 || $.k0[*] == "s3"';
--> 54|16380
select count(*), sum(id) from doc where body @? '$.* ? (@.deep == true)';
--> 95|28590
drop index doc_body;
create index doc_body on doc using gin (body jsonb_path_ops);
select pg_get_indexdef('doc_body'::regclass);
--> CREATE INDEX doc_body ON public.doc USING gin (body jsonb_path_ops)
select count(*), sum(id) from doc where body @> '{"k1": [{"deep": false}, "s1"]}';
--> 47|13667
select count(*), sum(id) from doc where body @> '1';
--> 1|604
select count(*), sum(id) from doc where body @@ '$.n == 77 || $.k0[*] == "s3"';
--> 54|16380
select count(*), sum(id) from doc where body @? '$.k0 ? (@.deep == true)';
--> 95|28590
select count(*), sum(id) from doc where body @? '$.* ? (@.deep == true)';
--> 95|28590
select count(*), sum(id) from doc where body @@ '$.n.type() == "number"';
--> 569|170876
select count(*), sum(id) from doc where during && int4range(100, 120);
--> 35|3435
select count(*), sum(id) from doc where during @> 595;
--> 20|11689
select count(*), sum(id) from doc where during @> int4range(2, 4);
--> 2|605
select count(*), sum(id) from doc where during <@ int4range(100, 160);
--> 54|9954
select count(*), sum(id) from doc where during @> 'empty'::int4range;
--> 572|172684
select id from doc where note = repeat(md5('7'), 201) or note = 'x' order by id;
--> 7
--> 603
--> 604
select count(*) from doc a join doc b on b.during @> a.id where a.id < 30;
--> 209
select count(*), sum(id) from doc where tags @> '{100}' or id = 5 or during @> 3;
--> 11|3317
create unique index on doc using gin (tags);
--> ERROR 0A000
create index on doc using gin (tags desc);
--> ERROR 0A000
create index on doc using gin (id);
--> ERROR 42704
create index on doc using gin (tags jsonb_ops);
--> ERROR 42804
create index on doc using gin (body no_such_ops);
--> ERROR 42704
create table booking (room int, during tsrange, exclude using gist (room with =, during with &&));
--> ERROR 42704
create extension btree_gist;
create table booking (room int, during tsrange, exclude using gist (room with =, during with &&));
insert into booking values (1, '[2020-01-01, 2020-01-03)'), (2, '[2020-01-01, 2020-01-03)'), (1, '[2020-01-03, 2020-01-04)');
insert into booking values (1, '[2020-01-02, 2020-01-05)');
--> ERROR 23P01
create table reading (at int, place text, during tsrange);
insert into reading
select i, 'p' || i % 5, tsrange(date '2020-01-01' + i * interval '1 hour', date '2020-01-01' + 2 * i * interval '1 hour')
from generate_series(1, 300) i;
create index on reading using brin (at);
create index on reading using gist (place, during);
select count(*), sum(at) from reading where at > 17 and at <= 40;
--> 23|667
select count(*), sum(at) from reading where place in ('p1', 'p2') and during @> '2020-01-05'::timestamp;
--> 19|1383

create table spot (id int, p point);
insert into spot select g, point(g % 100 - 50, g) from generate_series(1, 3000) g;
insert into spot values (0, null), (-2, '(-Infinity,0)');
create index on spot using gist (p);
set enable_seqscan = off;
select count(*), sum(id) from spot where p << point(-45, 0);
--> 151|220798
select count(*), sum(id) from spot where p >> point(45, 0);
--> 120|185700
select count(*), sum(id) from spot where point(-45, 0) >> p and p >> point(-48, 0);
--> 60|87210
select id from spot where p ~= point(-49, 1);
--> 1
reset enable_seqscan;
