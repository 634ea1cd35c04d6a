select to_tsvector('The quick brown foxes were jumping over 2 lazy-looking dogs at www.example.com/a?b=1, mail a.b@c.org v1.2.3 -4.5e3 <b>/usr/bin</b> &amp; café');
--> '-4.5e3':20 '/a?b=1,':16 '/usr/bin':21 '2':8 'a.b@c.org':18 'brown':3 'café':22 'dog':12 'fox':4 'jump':6 'lazi':10 'lazy-look':9 'look':11 'mail':17 'quick':2 'v1.2.3':19 'www.example.com':15 'www.example.com/a?b=1,':14
select to_tsvector('simple', 'The Foxes'), 'b:3,1A a b:1 ''c d'':20000'::tsvector, '!a:*B & (b | c) <2> (d <-> e)'::tsquery, tsvectorsend('a:1B'), tsquerysend('a:A <-> !b');
--> 'foxes':2 'the':1|'a' 'b':1A,3 'c d':16383|!'a':*B & ( 'b' | 'c' ) <2> ( 'd' <-> 'e' )|\x00000001610000018001|\x0000000402040001020101000062000108006100
select 'a & '::tsquery;
--> ERROR 42601
select 'a b'::tsquery;
--> ERROR 42601
select 'a:0'::tsvector;
--> ERROR 42601
select 'a <20000> b'::tsquery;
--> ERROR 22023
select 'nope'::regconfig;
--> ERROR 42704
select to_tsquery('Cats <-> the <-> dogs:* | !running'), plainto_tsquery('the fat rats'), phraseto_tsquery('cats and dogs'), websearch_to_tsquery('"sad cat" or fat -rats');
--> 'cat' <2> 'dog':* | !'run'|'fat' & 'rat'|'cat' <2> 'dog'|'sad' <-> 'cat' | 'fat' & !'rat'
select w, ts_lexize('english_stem', w) from unnest('{generously,ties,hopping,agreed,the,skies,relational,adding,cry,controlling}'::text[]) w;
--> generously|{generous}
--> ties|{tie}
--> hopping|{hop}
--> agreed|{agre}
--> the|{}
--> skies|{sky}
--> relational|{relat}
--> adding|{add}
--> cry|{cri}
--> controlling|{control}
select alias, token, dictionary, lexemes from ts_debug('big-eared 1 x');
--> asciihword|big-eared|english_stem|{big-ear}
--> hword_asciipart|big|english_stem|{big}
--> blank|-|NULL|NULL
--> hword_asciipart|eared|english_stem|{ear}
--> blank| |NULL|NULL
--> uint|1|simple|{1}
--> blank| |NULL|NULL
--> asciiword|x|english_stem|{x}
select count(*) from ts_token_type('default');
--> 23
select * from ts_parse('default', 'a http://b.cd:80/e');
--> 1|a
--> 12|
--> 14|http://
--> 5|b.cd:80/e
--> 6|b.cd:80
--> 18|/e
create table docs(id int primary key, title text, body text, words tsvector generated always as (setweight(to_tsvector('english', title), 'A') || to_tsvector('english', body)) stored);
insert into docs values (1, 'Elephants', 'An elephant walks to the river, and the river is wide'), (2, 'Rivers', 'Wide rivers carry boats'), (3, 'Birds', 'Birds walk on elephants');
insert into docs select n, 'Filler', 'number ' || n from generate_series(4, 400) n;
create index on docs using gin (words);
create index on docs using gist (to_tsvector('english', body));
set enable_seqscan = off;
select id, ts_rank(words, q), ts_rank_cd(words, q, 32), ts_rank('{0.1, 0.2, 0.3, 0.5}', words, q, 1) from docs, to_tsquery('elephant & walk') q where words @@ q order by 1;
--> 1|0.3764664|0.09090909|0.105162546
--> 3|0.098500855|0.04761905|0.042422008
select id from docs where words @@ 'riv:*A | bird' order by 1;
--> 2
--> 3
select id from docs where 'wide <-> river'::tsquery @@ words;
--> 2
select count(*) from docs where words @@ '!filler';
--> 3
select id from docs where to_tsvector('english', body) @@ websearch_to_tsquery('english', 'river -boats');
--> 1
select indexdef from pg_indexes where tablename = 'docs' order by 1;
--> CREATE INDEX docs_to_tsvector_idx ON public.docs USING gist (to_tsvector('english'::regconfig, body))
--> CREATE INDEX docs_words_idx ON public.docs USING gin (words)
--> CREATE UNIQUE INDEX docs_pkey ON public.docs USING btree (id)
reset enable_seqscan;
select ts_headline(body, to_tsquery('river')), ts_headline(body, to_tsquery('river | walk'), 'MaxFragments=2, MaxWords=3, MinWords=1, StartSel="[ ", StopSel=]') from docs where id = 1;
--> An elephant walks to the <b>river</b>, and the <b>river</b> is wide|elephant [ walks] ... [ river]
select ts_headline('a', 'a', 'MaxWords=1');
--> ERROR 42725
select to_tsvector('{"a": "red cats", "b": ["blue", 7]}'::jsonb), json_to_tsvector('{"herd": [7, true]}', '["key", "numeric"]'), ts_headline('{"cat": ["a cat", 1]}'::json, 'cat'), ts_headline('{"cat": "a cat"}'::jsonb, 'cat');
--> 'blue':4 'cat':2 'red':1|'7':3 'herd':1|{"cat":["a <b>cat</b>",1]}|{"cat": "a <b>cat</b>"}
select strip(v), length(v), ts_delete(v, 'a'), ts_filter(v, '{b}'), setweight(v, 'c', '{a}'), tsvector_to_array(v), array_to_tsvector('{z,y}') from cast('a:1 b:2B,3' as tsvector) v;
--> 'a' 'b'|2|'b':2B,3|'b':2B|'a':1C 'b':2B,3|{a,b}|'y' 'z'
select * from unnest('a b:1,2A'::tsvector);
--> a|NULL|NULL
--> b|{1,2}|{D,A}
select numnode(q), querytree(q), q && 'x', q || 'x', !!q, q <-> 'x', q @> 'a', ts_rewrite(q, 'a', 'y | z'), ts_rewrite(q, $$select 'a'::tsquery, 'w'::tsquery$$) from cast('a & !b' as tsquery) q;
--> 4|'a'|'a' & !'b' & 'x'|'a' & !'b' | 'x'|!( 'a' & !'b' )|( 'a' & !'b' ) <-> 'x'|t|( 'y' | 'z' ) & !'b'|'w' & !'b'
select q from unnest('{a,b,c,a & b,a | b,!a}'::tsquery[]) q order by 1;
--> 'a'
--> 'c'
--> 'b'
--> !'a'
--> 'a' | 'b'
--> 'a' & 'b'
select v from unnest('{b,a,a:1,a:2,a b}'::tsvector[]) v order by 1;
--> 'a'
--> 'b'
--> 'a':2
--> 'a':1
--> 'a' 'b'
select * from ts_stat('select words from docs where id < 4') order by 3 desc, 1 limit 3;
--> river|2|4
--> eleph|2|3
--> bird|1|2
select 'fat cats' @@ 'cat'::text, 'fat cats'::text @@ 'dog'::tsquery;
--> t|f
create table notes(body text, more varchar, words tsvector);
create trigger t before insert or update on notes for each row execute function tsvector_update_trigger(words, 'pg_catalog.english', body, more);
insert into notes values ('walking cats', 'dogs') returning words;
--> 'cat':2 'dog':3 'walk':1
select pg_get_triggerdef(oid) from pg_trigger where tgname = 't';
--> CREATE TRIGGER t BEFORE INSERT OR UPDATE ON public.notes FOR EACH ROW EXECUTE FUNCTION tsvector_update_trigger('words', 'pg_catalog.english', 'body', 'more')
set default_text_search_config = simple;
select current_setting('default_text_search_config'), get_current_ts_config(), to_tsvector('cats');
--> pg_catalog.simple|simple|'cats':1
select cfgname from pg_ts_config where oid = 'english'::regconfig;
--> english
