create table docs (doc jsonb);
insert into docs values ('{}');
update docs set doc['a'][-2]['b'] = '1', doc['c'][1][-1] = '2' returning doc;
--> {"a": [{"b": 1}], "c": [null, [2]]}
update docs set doc['a'][-2] = '1';
--> ERROR 22023
select jsonb_build_object('bb', 1, 'a', row(1.50, 'x"y', date '2020-02-03'), 'bb', '{{1,2},{3,null}}'::int[], 7, 'NaN'::numeric);
--> {"7": "NaN", "a": {"f1": 1.50, "f2": "x\"y", "f3": "2020-02-03"}, "bb": [[1, 2], [3, null]]}
select jsonb_build_array(1::int2, 1e-7::float8, 'Infinity'::float4, 10 / 3.0 * 1000, '{"b": 1, "a": 2}'::json, null);
--> [1, 0.0000001, "Infinity", 3333.3333333333333000, {"a": 2, "b": 1}, null]
select jsonb_agg(n) over (order by n), jsonb_object_agg(3 - n / 2, n) over (order by n), json_agg(n) over (order by n) from generate_series(1, 3) n;
--> [1]|{"3": 1}|[1]
--> [1, 2]|{"2": 2, "3": 1}|[1, 2]
--> [1, 2, 3]|{"2": 3, "3": 1}|[1, 2, 3]
select md5(jsonb_object_agg('k' || n * 37 % 50, n)::text) from generate_series(1, 120) n;
--> cac6464f8c248001a66b542b1a3f2164
select '{"a": 1, "c": 2, "bb": 3}'::jsonb || '{"": 0, "c": [], "d": 4, "zzz": 5}', '1'::jsonb || '{"a": 1}', '[1]'::jsonb || '[[2]]';
--> {"": 0, "a": 1, "c": [], "d": 4, "bb": 3, "zzz": 5}|[1, {"a": 1}]|[1, [2]]
select jsonb_strip_nulls('{"a": null, "b": [null, {"c": null}]}'), jsonb_strip_nulls('[null, {"b": [null, 1]}]', true);
--> {"b": [null, {}]}|[{"b": [1]}]
select length(j::text), j -> 'b', j - 'a' from jsonb_set('{"a": 1, "b": 2}', '{a}', to_jsonb(repeat('x', 70000))) j;
--> 70017|2|{"b": 2}
select to_json(s), to_jsonb(s) from (select E'1234567"\\\n\x01é' as "a""b", int4range(1, 3) r, '\x00'::bytea b) s;
--> {"a\"b":"1234567\"\\\n\u0001é","r":"[1,3)","b":"\\x00"}|{"b": "\\x00", "r": "[1,3)", "a\"b": "1234567\"\\\n\u0001é"}
