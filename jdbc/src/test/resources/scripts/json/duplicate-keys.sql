-- In json, a path leads through the last duplicate of a key that has the rest of it. jsonb keeps only the last.
select (j #> '{b,c}')::text, j #>> '{b,c}', (j -> 'b' -> 'c')::text, (j::jsonb #> '{b,c}')::text from (select '{"b":{"c":1},"b":{}}'::json j) s;
--> 1|1|NULL|NULL
select '{"b":{"c":1},"b":{"c":2},"b":3}'::json #>> '{b,c}', ('{"b":{"c":1},"b":{"c":null}}'::json #> '{b,c}')::text, '{"b":{"c":1},"b":{"c":null}}'::json #>> '{b,c}';
--> 2|null|NULL
select '{"b":[1,2],"b":[3]}'::json #>> '{b,1}', '{"b":[1,2],"b":[3]}'::json #>> '{b,0}', '{"b":[1,2],"b":{"0":4},"b":[]}'::json #>> '{b,0}';
--> 2|3|4
select json_extract_path_text('[{"a":{"b":{"c":1},"b":2},"a":{"b":{"d":3}}}]', '0', 'a', 'b', 'c'), json_extract_path('{"a":{},"a":[]}', 'a', 'b')::text;
--> 1|NULL
select (repeat('{"a":', 1000) || '7' || repeat('}', 1000))::json #>> array_fill('a'::text, array[1000]);
--> 7
