create schema ext;
create extension pg_trgm schema ext;
select 'a'::text % 'b';
--> ERROR 42883
set search_path = public, ext;
select show_trgm('Two words, a 1'), similarity('elephant', 'elefant'), word_similarity('word', 'two words'), strict_word_similarity('word', 'two words'), show_limit();
--> {"  1","  a","  t","  w"," 1 "," a "," tw"," wo","ds ",ord,rds,two,"wo ",wor}|0.41666666|0.8|0.5714286|0.3
select 'elephant' % 'elefant', 'word' <% 'two words', 'two words' %>> 'word', 'word' <-> 'two words', 'word' <<-> 'two words', 'two words' <->>> 'word';
--> t|t|t|0.6363636|0.19999999|0.4285714
create table names(id int, name varchar);
insert into names select n, md5(n::text) from generate_series(1, 500) n;
insert into names values (0, 'Sumatran Elephant'), (-1, 'elefant'), (-2, '50% off'), (-3, '');
create index by_gin on names using gin (name gin_trgm_ops);
create index by_gist on names using gist (lower(name) ext.gist_trgm_ops);
create index on names using gin (id gin_trgm_ops);
--> ERROR 42804
set enable_seqscan = off;
select id from names where name like '%leph%';
--> 0
select id from names where name ilike 'suma%_ANT';
--> 0
select id from names where name like '50\% %';
--> -2
select count(*) from names where name like '%e_';
--> 21
select id from names where name = '';
--> -3
select id from names where name % 'elephant' order by name <-> 'elephant';
--> 0
--> -1
select id from names where 'elephants' <% name;
--> 0
select id from names where lower(name) %>> 'sumatra';
--> 0
select set_limit(0.1);
--> 0.1
select count(*) from names where name % 'elephant';
--> 2
set pg_trgm.similarity_threshold = 0.4;
select id from names where name % 'elephant';
--> 0
--> -1
create view alike as select id from names where name % 'x';
create table copied(like names including all);
reset search_path;
select indexdef from pg_indexes where schemaname = 'public' order by 1;
--> CREATE INDEX by_gin ON public.names USING gin (name ext.gin_trgm_ops)
--> CREATE INDEX by_gist ON public.names USING gist (lower((name)::text) ext.gist_trgm_ops)
--> CREATE INDEX copied_lower_idx ON public.copied USING gist (lower((name)::text) ext.gist_trgm_ops)
--> CREATE INDEX copied_name_idx ON public.copied USING gin (name ext.gin_trgm_ops)
select pg_get_viewdef('alike');
-->  SELECT id\n   FROM names\n  WHERE ((name)::text OPERATOR(ext.%) 'x'::text);
drop view alike;
drop table copied;
drop index by_gist;
drop extension pg_trgm;
--> ERROR 2BP01
drop extension pg_trgm cascade;
--> NOTICE 00000 drop cascades to index by_gin
select count(*) from pg_indexes where schemaname = 'public';
--> 0
