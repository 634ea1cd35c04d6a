create type place as (city varchar(5), zip int);
create domain positive as int check (value > 0);
create type person as (name text, tags text[], grid int[], home place, extra jsonb, age positive);
select json_populate_record(null::person, '{"name": {"a":  1}, "tags": "{x,y}", "grid": [[1,2],[3,null]], "home": {"zip": "7"}, "extra": "s", "other": 0}')::text;
--> ("{""a"":  1}","{x,y}","{{1,2},{3,NULL}}","(,7)","""s""",)
select jsonb_populate_record(row('n', null, null, row('Medan', 1), null, 3)::person, '{"home": {"zip": 2}, "name": null}')::text;
--> (,,,"(Medan,2)",,3)
select jsonb_populate_record(null::person, '{"grid": [[1],[2,3]]}');
--> ERROR 22P02
select jsonb_populate_record(null::person, '{"age": 0}');
--> ERROR 23514
select jsonb_populate_record(null::place, '[]');
--> ERROR 22023
select jsonb_populate_record_valid(null::place, '{"city": "Palembang"}'), jsonb_populate_record_valid(null::place, '{}'), jsonb_populate_record(row(1, 2), '{"f2": 5}')::text;
--> f|t|(1,5)
select * from json_populate_recordset(null::place, '[{"city":"Aceh"},{"zip":1}]');
--> Aceh|NULL
--> NULL|1
select * from jsonb_to_record('{"a":1,"b":[true]}') as r (a numeric(3,1), b text, c date);
--> 1.0|[true]|NULL
select * from json_to_recordset('[{"a":1},{"a":2}]') as r (a int);
--> 1
--> 2
create table docs (id int, doc jsonb);
insert into docs values (1, '{"a": {"b": [10, 20]}}'), (2, null);
select row_to_json(d)::text, to_jsonb(d)::text from docs d order by id;
--> {"id":1,"doc":{"a": {"b": [10, 20]}}}|{"id": 1, "doc": {"a": {"b": [10, 20]}}}
--> {"id":2,"doc":null}|{"id": 2, "doc": null}
select json_agg(s)::text from (select id, doc is null as empty from docs order by id) s;
--> [{"id":1,"empty":false}, \n {"id":2,"empty":true}]
select doc['a']['b'][-1]::text, doc['a']['b']['0']::text, doc['x'][0]::text, doc[null]::text from docs order by id;
--> 20|10|NULL|NULL
--> NULL|NULL|NULL|NULL
update docs set doc['a']['b'][3] = '"z"', doc['n'][1]['k'] = null;
--> changed 2
select doc::text from docs order by id;
--> {"a": {"b": [10, 20, null, "z"]}, "n": [null, {"k": null}]}
--> {"a": {"b": [null, null, null, "z"]}, "n": [null, {"k": null}]}
update docs set doc['a']['b'][3]['q'] = '1';
--> ERROR 22023
update docs set doc['a']['b'][-9] = '1';
--> ERROR 22023
select doc[1.5] from docs;
--> ERROR 42804
select doc[1:2] from docs;
--> ERROR 42804
create view firsts as select doc['a']['b'][0] as first, doc ->> 'n' as n from docs where doc @> '{}';
select first::text, n from firsts order by 1;
--> 10|[null, {"k": null}]
--> null|[null, {"k": null}]
