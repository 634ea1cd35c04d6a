create table words (w text);
insert into words values ('a'), ('ab'), ('abb'), ('abc'), ('ac'), ('b'), ('aé'), ('aéé'), ('a.'), ('ab|'), (''), (null), ('Ab');
create index on words (w);
create index on words (lower(w));
set enable_seqscan = off;
select w from words where w ~ '^ab*$' order by w;
--> a
--> ab
--> abb
select w from words where w ~ '^aé?$' order by w;
--> a
--> aé
select w from words where w ~ '^ab|b$' order by w;
--> Ab
--> ab
--> abb
--> abc
--> ab|
--> b
select w from words where w ~ '^(ab)$' order by w;
--> ab
select w from words where w ~ '^(ab)*$' order by w;
-->
--> ab
select w from words where w ~ '^(ab?)$' order by w;
--> a
--> ab
select w from words where w ~ '^ab{0}c' order by w;
--> ac
select w from words where w ~ '^ab(?#x)*$' order by w;
--> a
--> ab
--> abb
select w from words where w ~ '^a\.' order by w;
--> a.
select w from words where w ~* '^ab$' order by w;
--> Ab
--> ab
select w from words where starts_with(w, 'aé') order by w;
--> aé
--> aéé
select w from words where w ^@ 'ab' order by w;
--> ab
--> abb
--> abc
--> ab|
select count(*) from words where w ^@ '';
--> 12
select w from words where lower(w) in ('ab', 'b', null) order by w;
--> Ab
--> ab
--> b
select w from words where lower(w) between 'ab' and 'abb' order by w;
--> Ab
--> ab
--> abb
select relname from pg_class where relname ~ '^(words)$';
--> words
