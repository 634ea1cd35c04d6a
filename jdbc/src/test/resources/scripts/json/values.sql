select ' {"b": 1.50, "a" : [1e2, -0, "\u00e9\n\ud83d\ude00\/"], "b":null, "": {}} '::json::text, '{"bb": 1.50, "a" : [1e2, -0, "\u00e9\n\ud83d\ude00\/\u0001"], "c":1, "c":true, "": {}}'::jsonb::text;
-->  {"b": 1.50, "a" : [1e2, -0, "\u00e9\n\ud83d\ude00\/"], "b":null, "": {}} |{"": {}, "a": [100, 0, "é\n😀/\u0001"], "c": true, "bb": 1.50}
select '{"a":1,}'::json;
--> ERROR 22P02
select '[01]'::jsonb;
--> ERROR 22P02
select 'truer'::jsonb;
--> ERROR 22P02
select ''::json;
--> ERROR 22P02
select '"\x"'::json;
--> ERROR 22P02
select '"\u0000"'::json::text;
--> "\u0000"
select '"\u0000"'::jsonb;
--> ERROR 22P05
select '"\ud83d"'::jsonb;
--> ERROR 22P02
select repeat('[', 100000)::jsonb;
--> ERROR 54001
select length((repeat('[', 900) || repeat(']', 900))::jsonb::text);
--> 1800
create table docs (id int, doc jsonb unique);
insert into docs values (1, '{"a":1}'), (2, '[]'), (3, 'null'), (4, '"x"'), (5, '10'), (6, '9.5'), (7, 'true'), (8, '[2]'), (9, '[1,1]'), (10, '{}'), (11, '{"b":0,"aa":1}'), (12, '[[]]'), (13, 'false');
insert into docs values (14, '10.0');
--> ERROR 23505
select id, doc::text from docs order by doc;
--> 4|"x"
--> 5|10
--> 6|9.5
--> 9|[1, 1]
--> 8|[2]
--> 12|[[]]
--> 2|[]
--> 13|false
--> 3|null
--> 7|true
--> 1|{"a": 1}
--> 11|{"b": 0, "aa": 1}
--> 10|{}
select id from docs where doc = '{"a":1.00}';
--> 1
select count(distinct x) from (values ('[1.0]'::jsonb), ('[1]'), ('["1"]')) v (x);
--> 2
select '1'::json = '1'::json;
--> ERROR 42883
select d -> 'k1' ->> 0, d ->> 'k9999', d ? 'k0', length(d::text) from (select jsonb_object_agg('k' || n, array[n]) d from generate_series(1, 10000) n) s;
--> 1|[9999]|f|167788
select sum(length(jsonb_build_array(repeat('x', n), n) ->> 0)), sum((jsonb_build_array(repeat('x', n), n) -> 1)::int) from (select generate_series(235, 265) union all select generate_series(65515, 65545)) s (n);
--> 2039180|2039180
select (j -> 'a')::text, j ->> 'b', (j #> '{a,-1}')::text, j #>> '{a,1,x}', j -> 'a' ->> 5, json_typeof(j -> 'n'), json_array_length(j -> 'a') from (select '{"b":0, "a": [1,  {"x": "]\""} ], "b":"\t", "n":null}'::json j) s;
--> [1,  {"x": "]\""} ]|	|{"x": "]\""}|]"|NULL|null|2
select ('"s"'::jsonb -> 0)::text, '[null]'::jsonb ->> 0, jsonb_extract_path_text('{"a":[5]}', 'a', '0'), ('1'::jsonb #> '{}')::text;
--> "s"|NULL|5|1
select key, value::text from json_each('{"b":[1, 2],"a":"x","b":null}');
--> b|[1, 2]
--> a|"x"
--> b|null
select * from jsonb_each_text('{"b":[1,2],"a":"x","c":null}');
--> a|x
--> b|[1, 2]
--> c|NULL
select value from jsonb_array_elements_text('[1,"a",null]');
--> 1
--> a
--> NULL
select jsonb_object_keys('{"bb":1,"c":2}');
--> c
--> bb
select jsonb_array_elements('{}');
--> ERROR 22023
select '{"a":[1,2,{"b":3}]}'::jsonb @> '{"a":[{},1]}', '[1,[2]]'::jsonb @> '[2]', '[1]'::jsonb @> '1', '{"a":[1]}'::jsonb @> '{"a":1}', '1'::jsonb <@ '1.0', '["a"]'::jsonb ?| '{b,a}', '{"a":1}'::jsonb ?& '{a,b}';
--> t|f|t|f|t|t|f
select ('{"a":1,"b":2}'::jsonb || '{"a":3}')::text, ('{"a":1}'::jsonb || '[2]')::text, ('["a",1,"a"]'::jsonb - 'a')::text, ('[1,2]'::jsonb - -1)::text, ('{"a":1,"b":2}'::jsonb - '{a,c}'::text[])::text, ('{"a":[1,2]}'::jsonb #- '{a,0}')::text;
--> {"a": 3, "b": 2}|[{"a": 1}, 2]|[1]|[1]|{"b": 2}|{"a": [2]}
select jsonb_set('{"a":[1]}', '{a,9}', '2')::text, jsonb_set('{"a":[1]}', '{b}', '2', false)::text, jsonb_insert('[1,2]', '{0}', '9', true)::text, jsonb_set_lax('{"a":1}', '{a}', null, true, 'delete_key')::text;
--> {"a": [1, 2]}|{"a": [1]}|[1, 9, 2]|{}
select jsonb_insert('{"a":1}', '{a}', '2');
--> ERROR 22023
select jsonb_set('[1]', '{x}', '2');
--> ERROR 22P02
select jsonb_pretty('{"a":[1,{}],"b":[]}'), json_strip_nulls('{"a": null, "b": [null, {"c": null}]}')::text, jsonb_strip_nulls('[null,1]', true)::text;
--> {\n    "a": [\n        1,\n        {\n        }\n    ],\n    "b": [\n    ]\n}|{"b":[null,{}]}|[1]
select '2.5'::jsonb::int, 'null'::jsonb::int8, 'true'::jsonb::bool, '1.10'::jsonb::numeric, '0.1'::jsonb::float8;
--> 3|NULL|t|1.10|0.1
select '"1"'::jsonb::int;
--> ERROR 22023
set timezone = 'Asia/Kolkata';
select json_build_object('a', 1.0, 2, array[[1,2],[3,null]], true, 'nan'::float8, 'd', date '0044-03-15 BC', 't', timestamptz '2024-01-02 03:04:05.6+00', 's', timestamp '2024-01-02', 'r', row(1, 'x'))::text;
--> {"a" : 1.0, "2" : [[1,2],[3,null]], "true" : "NaN", "d" : "0044-03-15 BC", "t" : "2024-01-02T08:34:05.6+05:30", "s" : "2024-01-02T00:00:00", "r" : {"f1":1,"f2":"x"}}
select jsonb_build_array(null, 'a"', '{"x": 1}'::json, 1e20::float8, interval '1 day')::text, json_build_array()::text, jsonb_build_object()::text, array_to_json(array[[1],[2]], true)::text;
--> [null, "a\"", {"x": 1}, 100000000000000000000, "1 day"]|[]|{}|[[1],\n [2]]
select json_build_object(null, 1);
--> ERROR 22004
select jsonb_build_object('a');
--> ERROR 22023
select json_object('{a,1,b,NULL}')::text, jsonb_object('{a,b}', '{1,2}')::text;
--> {"a" : "1", "b" : null}|{"a": "1", "b": "2"}
select json_agg(id order by id)::text, json_object_agg(id, doc order by id)::text, jsonb_agg_strict(nullif(id, 1))::text, json_agg(array[id] order by id)::text from docs where id < 3;
--> [1, 2]|{ "1" : {"a": 1}, "2" : [] }|[2]|[[1], \n [2]]
select json_object_agg_unique(1, id) from docs;
--> ERROR 22030
select jsonb_agg(id)::text from docs where false;
--> NULL
