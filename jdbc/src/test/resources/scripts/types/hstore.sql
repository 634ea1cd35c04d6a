select '{"a": 1}' ? 'a';
--> t
create extension hstore;
select 'bb=>1, a => "x y", a=>2, "q\""=>NULL, n=>"NULL",'::hstore, ''::hstore, hstore('a', null), hstore(null, 'a'), hstore('{a,b}', '{1,NULL}'::text[]), hstore('{{a,1},{b,2}}'::text[]), array['k', 'v']::hstore;
--> "a"=>"x y", "n"=>"NULL", "bb"=>"1", "q\""=>NULL||"a"=>NULL|NULL|"a"=>"1", "b"=>NULL|"a"=>"1", "b"=>"2"|"k"=>"v"
select 'a'::hstore;
--> ERROR 42601
select 'a=>'::hstore;
--> ERROR 42601
select 'a=>1 b=>2'::hstore;
--> ERROR 42601
select '"a=>1'::hstore;
--> ERROR 42601
select hstore(array['a']);
--> ERROR 2202E
select hstore(array[null, 'a']);
--> ERROR 22004
create table items(id int, tags hstore, more hstore[]);
insert into items select n, hstore('n', n::text) || 'kind=>plain', array['a=>1'::hstore] from generate_series(1, 300) n;
insert into items values (0, 'kind=>rare, old=>NULL, ok=>t, kg=>1.5');
select tags -> 'kind', tags -> array['ok', 'x'], slice(tags, '{ok,x}'), tags ? 'old', defined(tags, 'old'), tags - 'kind'::text, tags - '{ok,kg}'::text[], tags - 'ok=>t, kg=>2'::hstore, akeys(tags), avals(tags), %% tags, %# tags, tags['ok'] from items where id = 0;
--> rare|{t,NULL}|"ok"=>"t"|t|f|"kg"=>"1.5", "ok"=>"t", "old"=>NULL|"old"=>NULL, "kind"=>"rare"|"kg"=>"1.5", "old"=>NULL, "kind"=>"rare"|{kg,ok,old,kind}|{1.5,t,NULL,rare}|{kg,1.5,ok,t,old,NULL,kind,rare}|{{kg,1.5},{ok,t},{old,NULL},{kind,rare}}|t
select tags::json, tags::jsonb, hstore_to_json_loose(tags), hstore_to_jsonb_loose(tags), to_json(tags), to_jsonb(items) from items where id = 0;
--> {"kg": "1.5", "ok": "t", "old": null, "kind": "rare"}|{"kg": "1.5", "ok": "t", "old": null, "kind": "rare"}|{"kg": 1.5, "ok": true, "old": null, "kind": "rare"}|{"kg": 1.5, "ok": true, "old": null, "kind": "rare"}|{"kg": "1.5", "ok": "t", "old": null, "kind": "rare"}|{"id": 0, "more": null, "tags": {"kg": "1.5", "ok": "t", "old": null, "kind": "rare"}}
select e.* from items, each(tags) e where id = 0;
--> kg|1.5
--> ok|t
--> old|NULL
--> kind|rare
select skeys(tags), svals(tags), (each(tags)).key from items where id = 0;
--> kg|1.5|kg
--> ok|t|ok
--> old|NULL|old
--> kind|rare|kind
create index on items using gin (tags);
create index on items (tags);
set enable_seqscan = off;
select id from items where tags @> 'n=>7';
--> 7
select id from items where tags ? 'old';
--> 0
select id from items where 'old=>NULL' <@ tags;
--> 0
select id from items where tags ?| '{ok,x}';
--> 0
select count(*) from items where tags ?& '{n,kind}';
--> 300
select count(*) from items where tags @> '';
--> 301
update items set tags['n'] = 'x', tags['new'] = null where id = 1 returning tags, more;
--> "n"=>"x", "new"=>NULL, "kind"=>"plain"|{"\"a\"=>\"1\""}
select tags[1:2] from items;
--> ERROR 0A000
select count(distinct tags - 'n'::text), count(*) filter (where tags = 'kind=>plain, n=>2') from items;
--> 3|1
select h from unnest('{"b=>1","a=>2","","a=>NULL","a=>\"\""}'::hstore[]) h order by 1;
-->
--> "a"=>""
--> "a"=>NULL
--> "a"=>"2"
--> "b"=>"1"
create table pairs(a int, b varchar(2));
select hstore(row(1, 'x')), hstore(null::pairs), populate_record(null::pairs, 'a=>1, z=>2'), row(1, 'x')::pairs #= 'b=>NULL';
--> "f1"=>"1", "f2"=>"x"|"a"=>NULL, "b"=>NULL|(1,)|(1,)
select populate_record(null::pairs, 'b=>long');
--> ERROR 22001
create function changes() returns trigger language plpgsql as $$ begin new := new #= hstore('b', array_to_string(akeys(hstore(new) - hstore(old)), '')); return new; end $$;
create trigger changes before update on pairs for each row execute function changes();
insert into pairs values (1, 'x');
update pairs set a = 2 returning *;
--> 2|a
create view kinds as select tags -> 'kind' k, tags['n'] n, %% tags a, tags::json j from items;
select pg_get_viewdef('kinds');
-->  SELECT (tags -> 'kind'::text) AS k,\n    tags['n'::text] AS n,\n    (%% tags) AS a,\n    (tags)::json AS j\n   FROM items;
select k from kinds where n = 'x';
--> plain
drop extension hstore;
--> ERROR 2BP01
drop extension hstore cascade;
--> NOTICE 00000 drop cascades to 3 other objects
select count(*) from pg_cast where oid > 16383 and oid < 1 << 29;
--> 0
