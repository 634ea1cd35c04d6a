create collation ci (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
create collation loose (provider = icu, locale = '@colStrength=primary;colCaseLevel=yes', deterministic = false);
--> NOTICE 00000 using standard form "und-u-kc-ks-level1" for ICU locale "@colStrength=primary;colCaseLevel=yes"
create collation numbers (provider = icu, locale = 'en-u-kn');
create collation tailored (provider = icu, locale = '', rules = '&a < g');
--> NOTICE 00000 using standard form "und" for ICU locale ""
create collation bytes from "C";
create collation bytes from "C";
--> ERROR 42710
create collation if not exists bytes from "C";
--> NOTICE 42710 collation "bytes" already exists, skipping
create collation if not exists ci (provider = icu, locale = 'und');
--> NOTICE 42710 collation "ci" already exists, skipping
create table words (id int, en text collate "en-x-icu", sv varchar(10) collate "sv-x-icu", c text collate "C", plain text, i text collate ci, padded char(5) collate ci, list text[] collate "en-x-icu");
insert into words select n, w, w, w, w, w, w, array[w] from unnest(array['b', 'Ä', 'a', 'B', 'z', 'ä', 'A']) with ordinality t(w, n);
select string_agg(en, '' order by en, id) from words;
--> aAäÄbBz
select string_agg(sv, '' order by sv, id) from words;
--> aAbBzäÄ
select string_agg(c, '' order by c, id) from words;
--> ABabzÄä
select string_agg(plain, '' order by plain, id) from words;
--> ABabzÄä
select string_agg(i, '' order by i, id) from words;
--> aAÄäbBz
select string_agg(padded, '' order by padded, id) from words;
--> aAÄäbBz
select string_agg(en collate "C", '' order by en collate "C", id) from words;
--> ABabzÄä
select string_agg(plain collate "sv-x-icu", '' order by plain collate "sv-x-icu", id) from words;
--> aAbBzäÄ
select string_agg(en || 'x', '' order by en || 'x', id) from words;
--> axAxäxÄxbxBxzx
select string_agg(en || plain, '' order by en || plain, id) from words;
--> aaAAääÄÄbbBBzz
select string_agg(upper(sv), '' order by upper(sv), id) from words;
--> AABBZÄÄ
select string_agg(coalesce(en, plain), '' order by coalesce(en, plain), id) from words;
--> aAäÄbBz
select string_agg(case when id > 0 then en else 'x' end, '' order by case when id > 0 then en else 'x' end, id) from words;
--> aAäÄbBz
select string_agg(en::varchar, '' order by en::varchar, id) from words;
--> aAäÄbBz
select string_agg(list[1], '' order by list[1], id) from words;
--> aAäÄbBz
select string_agg(nullif(en, 'q'), '' order by nullif(en, 'q'), id) from words;
--> aAäÄbBz
select string_agg((select en), '' order by (select en), id) from words;
--> aAäÄbBz
select array_agg(id order by id) from words where en < 'b';
--> {2,3,6,7}
select array_agg(id order by id) from words where c < 'b';
--> {3,4,7}
select array_agg(id order by id) from words where i = 'a';
--> {3,7}
select array_agg(id order by id) from words where i in ('a', 'B');
--> {1,3,4,7}
select array_agg(id order by id) from words where i = any(array['ä']);
--> {2,6}
select array_agg(id order by id) from words where i <> 'A';
--> {1,2,4,5,6}
select array_agg(id order by id) from words where plain = 'a' collate ci;
--> {3,7}
select array_agg(id order by id) from words where i = 'a' collate "C";
--> {3}
select array_agg(id order by id) from words where en between 'a' and 'b';
--> {1,2,3,6,7}
select array_agg(id order by id) from words where en < sv;
--> ERROR 42P22
select array_agg(id order by id) from words where en = sv;
--> ERROR 42P22
select array_agg(id order by id) from words where en < sv collate "C";
--> NULL
select array_agg(id order by id) from words where en collate "C" < sv collate "POSIX";
--> ERROR 42P21
select array_agg(id order by id) from words where i like 'a%';
--> {3,7}
select array_agg(id order by id) from words where i not like '_';
--> NULL
select array_agg(id order by id) from words where en like 'a%';
--> {3}
select array_agg(id order by id) from words where en ilike 'ä';
--> {2,6}
select array_agg(id order by id) from words where c ilike 'ä';
--> {6}
select array_agg(id order by id) from words where i ilike 'a';
--> ERROR 0A000
select array_agg(id order by id) from words where i ~ 'a';
--> ERROR 0A000
select array_agg(id order by id) from words where i similar to 'a';
--> ERROR 0A000
select array_agg(id order by id) from words where (i, 1) = ('a', 1);
--> {3,7}
select array_agg(id order by id) from words where (en, id) < ('b', 0);
--> {2,3,6,7}
select array_agg(id order by id) from words where i is distinct from 'a';
--> {1,2,4,5,6}
select array_agg(id order by id) from words where list < array['b'];
--> {2,3,6,7}
select array_agg(id order by id) from words where i in (select 'a');
--> {3,7}
select array_agg(id order by id) from words where padded = 'a';
--> {3,7}
select array_agg(id order by id) from words where case i when 'a' then true end;
--> {3,7}
select array_agg(id order by id) from words where array[i] @> array['a'];
--> {3,7}
select array_agg(id order by id) from words where starts_with(i, 'a');
--> ERROR 0A000
select array_agg(id order by id) from words where en || sv < 'b';
--> ERROR 42P22
select array_agg(id order by id) from words where i::text = 'a';
--> {3,7}
select array_agg(id order by id) from words where row(i) = row('a'::text);
--> {3,7}
select array_agg(id order by id) from words where lower(en || sv) = 'a';
--> ERROR 42P22
select min(en), max(en), min(sv), max(sv), min(c), max(c), greatest(max(en), 'Z'), least('a' collate "en-x-icu", 'B'), min(list), max(plain collate "en-x-icu") from words;
--> a|z|a|Ä|A|ä|Z|a|{a}|z
select count(distinct i), count(distinct padded), count(distinct en), mode() within group (order by en), percentile_disc(0.5) within group (order by sv) from words;
--> 4|4|7|a|B
select count(*) from words group by i order by 1;
--> 1
--> 2
--> 2
--> 2
select lower(i) from (select distinct i from words) t order by 1;
--> a
--> ä
--> b
--> z
select id, rank() over (order by i), count(*) over (partition by i) from words order by id;
--> 1|5|2
--> 2|3|2
--> 3|1|2
--> 4|5|2
--> 5|7|1
--> 6|3|2
--> 7|1|2
select count(*) from (select i from words union select 'A') t;
--> 4
select count(*) from (select i from words intersect select plain from words) t;
--> 4
select en from words union select sv from words;
--> ERROR 42P21
select count(*) from (select en from words union all select sv from words) t;
--> 14
select en || sv from words order by 1;
--> ERROR 42P21
select count(*) from words a join words b on a.i = b.plain;
--> 13
select count(*) from words a join words b using (i);
--> 13
select count(*) from words a join words b on a.i = b.i collate "C";
--> 7
select array_sort(array_agg(en)), array_sort(array_agg(plain) collate "sv-x-icu"), array_position(array_agg(i order by id), 'A') from words;
--> {a,A,ä,Ä,b,B,z}|{a,A,b,B,z,ä,Ä}|3
select x collate numbers as y from unnest('{a10,a9,a100}'::text[]) x order by y;
--> a9
--> a10
--> a100
select x from unnest('{b,g,a}'::text[] collate tailored) x order by x;
--> a
--> g
--> b
select collation for (en) from words where id = 1;
--> "en-x-icu"
select collation for ('x') from words where id = 1;
--> NULL
select collation for (plain) from words where id = 1;
--> "default"
select collation for (id) from words where id = 1;
--> ERROR 42804
select collation for (en || sv) from words where id = 1;
--> NULL
select collation for (en || 'x') from words where id = 1;
--> "en-x-icu"
select collation for ('x'::name) from words where id = 1;
--> "C"
select collation for (list) from words where id = 1;
--> "en-x-icu"
select collation for (en collate "POSIX") from words where id = 1;
--> "POSIX"
select collation for ((select i)) from words where id = 1;
--> ci
select collation for (id::text) from words where id = 1;
--> "default"
select collation for (substr(c, 1)) from words where id = 1;
--> "C"
select collation for (length(en)::text) from words where id = 1;
--> "default"
select 1 collate "C";
--> ERROR 42804
select 'a' collate nothing;
--> ERROR 42704
select 'a' collate "C" collate "en-x-icu" < 'B';
--> t
select lower('ÀİΣ ΑΣ' collate "C"), upper('àiß ǆ' collate "C"), initcap('àb ǆx ßa ﬁx 1a o''k ΑΣ' collate "C"), casefold('ÀßẞΣςİ' collate "C");
--> ÀİΣ ΑΣ|àIß ǆ|àB ǆX ßA ﬁX 1a O'K ΑΣ|ÀßẞΣςİ
select lower('ÀİΣ ΑΣ' collate ucs_basic), upper('àiß ǆ' collate ucs_basic), initcap('àb ǆx ßa ﬁx 1a o''k ΑΣ' collate ucs_basic), casefold('ÀßẞΣςİ' collate ucs_basic);
--> ÀİΣ ΑΣ|àIß ǆ|àB ǆX ßA ﬁX 1a O'K ΑΣ|ÀßẞΣςİ
select lower('ÀİΣ ΑΣ' collate pg_c_utf8), upper('àiß ǆ' collate pg_c_utf8), initcap('àb ǆx ßa ﬁx 1a o''k ΑΣ' collate pg_c_utf8), casefold('ÀßẞΣςİ' collate pg_c_utf8);
--> àiσ ασ|ÀIß Ǆ|Àb Ǆx ßa ﬁx 1a O'K Ασ|àßßσσİ
select lower('ÀİΣ ΑΣ' collate pg_unicode_fast), upper('àiß ǆ' collate pg_unicode_fast), initcap('àb ǆx ßa ﬁx 1a o''k ΑΣ' collate pg_unicode_fast), casefold('ÀßẞΣςİ' collate pg_unicode_fast);
--> ài̇ς ας|ÀISS Ǆ|Àb ǅx Ssa Fix 1a O'K Ας|àssssσσi̇
select lower('ÀİΣ ΑΣ' collate "tr-x-icu"), upper('àiß ǆ' collate "tr-x-icu"), initcap('àb ǆx ßa ﬁx 1a o''k ΑΣ' collate "tr-x-icu"), casefold('ÀßẞΣςİ' collate "tr-x-icu");
--> àiς ας|ÀİSS Ǆ|Àb ǅx Ssa Fix 1a O'k Ας|àssssσσi
select lower('ÀİΣ ΑΣ' collate unicode), upper('àiß ǆ' collate unicode), initcap('àb ǆx ßa ﬁx 1a o''k ΑΣ' collate unicode), casefold('ÀßẞΣςİ' collate unicode);
--> ài̇ς ας|ÀISS Ǆ|Àb ǅx Ssa Fix 1a O'k Ας|àssssσσi̇
select position('A' in 'xäa' collate ci);
--> ERROR 42601
select strpos('xäa' collate loose, 'a');
--> 2
select replace('aAä' collate ci, 'a', '-');
--> --ä
select split_part('1X2x3' collate ci, 'x', 2);
--> 2
select string_to_array('1X2xN' collate ci, 'x', 'n');
--> {1,2,NULL}
select U&'\0061\0308bc' like U&'\00E4_c' collate loose;
--> t
select 'abc' like '%B%' collate ci;
--> t
select 'a%' like 'A\%' collate ci;
--> t
select 'abc' like 'A\' collate ci;
--> ERROR 22025
select '' like '%' collate ci;
--> t
select 'abc' like '__' collate ci;
--> f
select regexp_replace('a' collate ci, 'a', 'b');
--> ERROR 0A000
create unique index on words (i);
--> ERROR 23505
create index by_en on words (en);
create index by_i on words (i, padded);
create index by_other on words (plain collate "sv-x-icu", c collate "POSIX", (lower(en)) collate "C", en collate "en-x-icu");
create index on words ((en || sv));
--> ERROR 42P22
create index on words (id collate "C");
--> ERROR 42804
select indexdef from pg_indexes where tablename = 'words' order by 1;
--> CREATE INDEX by_en ON public.words USING btree (en)
--> CREATE INDEX by_i ON public.words USING btree (i, padded)
--> CREATE INDEX by_other ON public.words USING btree (plain COLLATE "sv-x-icu", c COLLATE "POSIX", lower(en) COLLATE "C", en)
insert into words select n, 'k' || n, 'k' || n, 'k' || n, 'k' || n, 'k' || n from generate_series(10, 3000) n;
analyze words;
set enable_seqscan = off;
select array_agg(id order by id) from words where en < 'b';
--> {2,3,6,7}
select array_agg(id order by id) from words where en < 'b' collate "C" and id < 9;
--> {3,4,7}
select array_agg(id order by id) from words where i = 'a';
--> {3,7}
select array_agg(id order by id) from words where i = 'a' collate "C";
--> {3}
select array_agg(id order by id) from words where i like 'a%';
--> {3,7}
select array_agg(id order by id) from words where en like 'a%';
--> {3}
select array_agg(id order by id) from words where plain collate "sv-x-icu" > 'z';
--> {2,6}
select array_agg(id order by id) from words where plain > 'z';
--> {2,6}
select array_agg(id order by id) from words where i = 'a' and padded = 'A';
--> {3,7}
select en from words order by en limit 4;
--> a
--> A
--> ä
--> Ä
select en from words order by en collate "C" limit 4;
--> A
--> B
--> a
--> b
select min(en), min(en collate "C") from words;
--> a|A
reset enable_seqscan;
delete from words where id >= 10;
--> changed 2991
create table users (name text collate ci primary key);
create table posts (author text collate ci references users on update cascade);
insert into users values ('Ann');
insert into users values ('ANN');
--> ERROR 23505
insert into users values ('ann') on conflict (name) do update set name = excluded.name returning *;
--> ann
insert into posts values ('ANN');
insert into posts values ('Bob');
--> ERROR 23503
delete from users;
--> ERROR 23503
update users set name = 'Ann';
--> changed 1
select * from posts;
--> Ann
create table notes (author text references users);
--> ERROR 42P21
create table kids () inherits (users);
create table kids3 (name text collate ci) inherits (users);
--> NOTICE 00000 merging column "name" with inherited definition
create table copied (like words);
create table made as select en, en collate "C" as c, i || 'x' as i from words;
create table mixed as select en || sv from words;
--> ERROR 42P22
create view seen as select en collate "C" as a, upper(plain collate ci) as b, en < 'b' as c, (en || sv) collate "POSIX" as d from words where i = 'a' order by plain collate "sv-x-icu";
select pg_get_viewdef('seen', true);
-->  SELECT en COLLATE "C" AS a,\n    upper(plain COLLATE ci) AS b,\n    en < 'b'::text AS c,\n    (en || sv::text) COLLATE "POSIX" AS d\n   FROM words\n  WHERE i = 'a'::text\n  ORDER BY (plain COLLATE "sv-x-icu");
select * from seen;
--> a|A|t|aa
--> A|A|t|AA
alter collation ci rename to anycase;
select * from seen;
--> a|A|t|aa
--> A|A|t|AA
drop collation anycase;
--> ERROR 2BP01
alter table words alter plain type text collate "en-x-icu";
--> ERROR 0A000
alter table made alter en type text collate "C";
create domain caseless as text collate anycase check (value <> 'no');
create type pair as (a caseless, b text collate "en-x-icu");
create table holders (d caseless, e caseless collate "C", p pair);
insert into holders values ('A', 'A', ('A', 'b')), ('a', 'a', ('a', 'B'));
select d = 'a', e = 'a', (p).a = 'a', (p).b < 'C', p = ('a', 'b')::pair, 'X'::caseless = 'x' from holders;
--> t|f|t|t|t|t
--> t|t|t|t|f|t
create domain wrong as int collate "C";
--> ERROR 42804
create function less(a text, b text) returns bool language sql as 'select a < b';
create function less2(a text, b text) returns bool language plpgsql as $$ declare x text := a; y text collate "C" := b; begin raise notice '%', a < y collate "C"; return a < b; end $$;
select less('a', 'B'), less('a' collate "en-x-icu", 'B'), less2('a', 'B'), less2('a', 'B' collate "en-x-icu");
--> NOTICE 00000 f
--> NOTICE 00000 f
--> f|t|f|t
create table parts (k text collate "en-x-icu") partition by range (k);
create table parts1 partition of parts for values from ('a') to ('c');
create table parts2 partition of parts default;
insert into parts values ('B'), ('D');
select tableoid::regclass, * from parts where k = 'B';
--> parts1|B
create table lists (k text) partition by list (k collate anycase);
create table lists1 partition of lists for values in ('a');
insert into lists values ('A');
create table hashes (k text collate anycase) partition by hash (k);
create table hashes0 partition of hashes for values with (modulus 2, remainder 0);
create table hashes1 partition of hashes for values with (modulus 2, remainder 1);
insert into hashes values ('a'), ('A'), ('b'), ('B'), ('c'), ('C'), ('d'), ('D');
select count(distinct tableoid) from hashes group by k;
--> 1
--> 1
--> 1
--> 1
create type textrange as range (subtype = text, collation = "en-x-icu");
select textrange('a', 'C') @> 'B'::text, 'B'::text <@ textrange('a', 'C');
--> t|t
with recursive r(x) as (select 'a' collate "en-x-icu" union all select x || 'b' from r where length(x) < 3) select * from r order by x;
--> a
--> ab
--> abb
with recursive r(x) as (select 'a' collate "en-x-icu" union all select (x || 'b') collate "C" from r where length(x) < 3) select * from r order by x;
--> ERROR 42P21
select * from (values ('b' collate "en-x-icu"), ('C'), ('a')) v order by 1;
--> a
--> b
--> C
select to_json(en), to_jsonb(list), row_to_json(words), format('%s', en), en || 1, sv::char(3), jsonb_build_object(i, en), json_object_agg(en, sv) over () from words where id = 1;
--> "b"|["b"]|{"id":1,"en":"b","sv":"b","c":"b","plain":"b","i":"b","padded":"b    ","list":["b"]}|b|b1|b  |{"b": "b"}|{ "b" : "b" }
select collname, collprovider, collisdeterministic, colllocale, collicurules from pg_collation where collnamespace = 'public'::regnamespace order by 1;
--> anycase|i|f|und-u-ks-level2|NULL
--> bytes|c|t|NULL|NULL
--> loose|i|f|und-u-kc-ks-level1|NULL
--> numbers|i|t|en-u-kn|NULL
--> tailored|i|t|und|&a < g
select 'anycase'::regcollation, '"C"'::regcollation, to_regcollation('"de-x-icu"');
--> anycase|"C"|"de-x-icu"
comment on collation anycase is 'x';
alter collation "en-x-icu" refresh version;
--> NOTICE 00000 version has not changed
drop collation "C";
--> ERROR 2BP01
drop collation if exists nope, no.nope;
--> NOTICE 00000 collation "nope" does not exist, skipping
--> NOTICE 00000 schema "no" does not exist, skipping
drop collation numbers;
drop collation anycase cascade;
--> NOTICE 00000 drop cascades to 16 other objects
