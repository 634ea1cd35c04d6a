--! columns
select json_object('a': 1, 'b' value null), json_array(1, null, 'x'), json('{"a":  1}'), json_scalar(1.50), json_serialize('[1,  2]'), json_array('{}'::jsonb), json_object(), json_array(select 1);
--> json_object json|json_array json|json json|json_scalar json|json_serialize text|json_array jsonb|json_object json|json_array json
--> {"a" : 1, "b" : null}|[1, "x"]|{"a":  1}|1.50|[1,  2]|[{}]|{}|[1]
select json_object('a': null, 'b': '[1]' format json absent on null returning text), json_array(null null on null returning jsonb)::text, json_object('{k,v}')::text, json_serialize('1' returning bytea)::text;
--> {"b" : [1]}|[null]|{"k" : "v"}|\x31
select json_object('a': 1, 'a': 2 with unique keys);
--> ERROR 22030
select json_array(1, 2, 3 returning varchar(4));
--> ERROR 22001
select json('{"x": {"a": 1, "a": 2}}' with unique);
--> ERROR 22030
select v is json, v is json scalar, v is not json array, v is json object with unique keys from unnest(array['1', '[]', '{"a":1,"a":2}', '{}', 'no', null]) v;
--> t|t|t|f
--> t|f|f|f
--> t|f|t|f
--> t|f|t|t
--> f|f|t|f
--> NULL|NULL|NULL|NULL
create table herds (id int, doc jsonb);
insert into herds values (0, null), (1, '{"name": "north", "size": "12", "wild": true, "members": [{"n": "Raja", "tags": ["old", "lead"]}, {"n": "Sari"}], "sites": [4, 5]}'), (2, '{"name": null, "members": []}');
select json_arrayagg(nullif(id, 2) order by id desc)::text, json_objectagg(id: doc -> 'name' absent on null)::text, json_arrayagg(id order by id returning text) filter (where id > 1) from herds;
--> [1, 0]|{"1": "north"}|[2]
select json_exists(doc, '$.members ? (@.n == $n)' passing 'Sari' as n), json_exists(doc, 'strict $.size'), json_exists(doc, 'strict $.size' unknown on error), json_value(doc, '$.name'), json_value(doc, '$.wild'), json_value(doc, '$.size' returning int default -1 on empty), json_value(doc, '$.name' returning varchar(2) default '?' on error) from herds order by id desc;
--> f|f|NULL|NULL|NULL|-1|NULL
--> t|t|t|north|t|12|?
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL
select json_query(doc, '$.members.n' with wrapper)::text, json_query(doc, '$.name' with conditional wrapper)::text, json_query(doc, '$.name' returning text omit quotes), json_query(doc, '$.sites' returning int[] empty array on empty)::text, json_query(doc, '$.sites[*]' empty object on error)::text from herds order by id desc;
--> NULL|null|null|{}|NULL
--> ["Raja", "Sari"]|"north"|north|{4,5}|{}
--> NULL|NULL|NULL|NULL|NULL
select json_value('{"d": "2024-01-02"}', '$.d.date() > $d' passing date '2023-01-01' as d returning bool), json_value('"2024-01-02T03:04:05"', '$.datetime()');
--> t|2024-01-02 03:04:05
select json_value(doc, '$.members' error on error) from herds;
--> ERROR 2203F
select json_value(doc, '$.none' error on empty) from herds;
--> ERROR 22035
select json_query(doc, '$.sites[*]' error on error) from herds;
--> ERROR 22034
select json_exists(doc, 'strict $.none' error on error) from herds;
--> ERROR 2203A
select id, t.* from herds, json_table(doc, '$' columns (name text, nested '$.members[*]' columns (i for ordinality, n text, tagged bool exists path '$.tags', nested path '$.tags[*]' columns (tag text path '$')), size int default 0 on empty, nested '$.sites[*]' columns (site int path '$'))) t order by id, i, tag, site;
--> 1|north|12|1|Raja|t|lead|NULL
--> 1|north|12|1|Raja|t|old|NULL
--> 1|north|12|2|Sari|f|NULL|NULL
--> 1|north|12|NULL|NULL|NULL|NULL|4
--> 1|north|12|NULL|NULL|NULL|NULL|5
--> 2|NULL|0|NULL|NULL|NULL|NULL|NULL
create view members as select n, tags::text from herds, json_table(doc, '$.members[*] ? (@.n != $x)' passing 'none' as x columns (n varchar(9), tags jsonb)) where json_object('a': n) is json;
select * from members order by n;
--> Raja|["old", "lead"]
--> Sari|NULL
select * from json_table('1', '$' columns (a int, a int));
--> ERROR 42712
select * from json_table('1', 'strict $.a' columns (a int) error on error);
--> ERROR 2203A
