select json('1' format json encoding utf8);
--> ERROR 42804
select json_object('a': 1 format json);
--> ERROR 42804
select null::int is json;
--> ERROR 42804
select json_serialize('1' returning jsonb);
--> ERROR 42804
select json_array(select 1, 2);
--> ERROR 42601
select json_value('1', '$.a' default (select 1) on empty);
--> ERROR 42804
select json_value('1', '$.a' returning bit(3) default 1 on empty);
--> ERROR 42846
select json_query('[3,4]', '$[*]' returning int8[] empty object on error);
--> ERROR 42804
select * from json_table('"a"', '$' columns (a json exists path '$.a', b int exists path '$', c text exists path '$'));
--> false|1|true
select json_value('null', '$t' passing timestamptz '2018-02-21 12:00 +10' as t returning json);
--> "2018-02-21T02:00:00+00:00"
create table docs (d jsonb, check (json_exists(d, '$.a ? (@ > $n)' passing 1 as n true on error)), check (d is json object));
create index on docs (json_query(d, '$.a'));
create index on docs (json_query(d, '$.a ? (@.datetime() < $.b.datetime())'));
--> ERROR 42P17
select pg_get_constraintdef(oid) from pg_constraint where conrelid = 'docs'::regclass order by conname;
--> CHECK (JSON_EXISTS(d, '$."a"?(@ > $"n")' PASSING 1 AS n TRUE ON ERROR))
--> CHECK ((d IS JSON OBJECT))
create view shapes as select json_object('k': d absent on null returning text) a, json_array(1, '2' format json null on null) b, json_query(d, '$' with wrapper empty on error) c from docs;
select replace(pg_get_viewdef('shapes'), E'\n', '');
-->  SELECT JSON_OBJECT('k' : d ABSENT ON NULL RETURNING text) AS a,    JSON_ARRAY(1, '2'::text FORMAT JSON NULL ON NULL RETURNING json) AS b,    JSON_QUERY(d, '$' RETURNING jsonb WITH UNCONDITIONAL WRAPPER KEEP QUOTES EMPTY ARRAY ON ERROR) AS c   FROM docs;
select detail from unnest(array['[1,2', '{"a" 1}', 'trues', '{1:2}']) t, pg_input_error_info(t, 'json');
--> The input string ended unexpectedly.
--> Expected ":", but found "1".
--> Token "trues" is invalid.
--> Expected string or "}", but found "1".
select '{"a": "\ud83dX"}'::json -> 'a';
--> ERROR 22P02
create type mood as enum ('calm');
create function mood_json(mood) returns json language sql return '{"m":1}'::json;
create cast (mood as json) with function mood_json(mood);
select to_json('calm'::mood), to_jsonb(array['calm'::mood]);
--> {"m":1}|[{"m": 1}]
