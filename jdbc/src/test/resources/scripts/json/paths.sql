select p::jsonpath::text from unnest(array['STRICT $.a[*].b', 'lax $.**{1 to last}.*', '$[0, 1 to last - 1]', '1 + 2 * -$.x % (3 - 4)', '$ ? (@.a > 1 && !(@.b == "x\n" || exists(@.c))) ? ((@ <> $v) is unknown)', '(1).type()', '($.a + 1).abs()', '$."k y".\u00e9 starts with "a"', '$ like_regex "^a" flag "si"', '0x1F + 1_000 + .5e1 /* c */', '$.decimal(5,-2).datetime("YYYY")', '$.true.size']) p;
--> strict $."a"[*]."b"
--> $.**{1 to last}.*
--> $[0,1 to last - 1]
--> (1 + (2 * -$."x") % (3 - 4))
--> $?(@."a" > 1 && !(@."b" == "x\n" || exists (@."c")))?((@ != $"v") is unknown)
--> (1).type()
--> ($."a" + 1).abs()
--> ($."k y"."é" starts with "a")
--> ($ like_regex "^a" flag "is")
--> ((31 + 1000) + 5)
--> $.decimal(5,-2).datetime("YYYY")
--> $."true"."size"
select '$.'::jsonpath;
--> ERROR 42601
select '@'::jsonpath;
--> ERROR 42601
select '1a'::jsonpath;
--> ERROR 42601
select '$ ? (1)'::jsonpath;
--> ERROR 42601
select ''::jsonpath;
--> ERROR 22P02
create table herd as select '{"name": "north", "members": [{"id": 1, "age": 41.5, "tags": ["old", "lead"]}, {"id": 2, "age": 7, "tags": []}, {"id": 3, "age": null, "born": "2024-02-29"}]}'::jsonb doc;
select p, jsonb_path_query_array(doc, p::jsonpath, '{"min": 10}')::text from herd, unnest(array['$.members.id', '$.members[last].id', '$.members[1 to 9, 0].id', '$.members ? (@.age > $min).id', '$.members ? (@.age != null).age.floor()', '$.members ? (@.tags == "lead").id', '$.members.tags.size()', 'strict $.**.id', '$.**{last}', '$.name[0][*]', '-$.members.id', '$.members[0].age / 2', '$.name starts with "no"', '$.name > 1', '$.members[1].*.type()', '$.members.tags ? (@ like_regex "^L" flag "i")', '$.members.born.datetime().type()', '$.keyvalue().key', 'strict $.members[*] ? ((@.born == "x") is unknown).id']) p;
--> $.members.id|[1, 2, 3]
--> $.members[last].id|[3]
--> $.members[1 to 9, 0].id|[2, 3, 1]
--> $.members ? (@.age > $min).id|[1]
--> $.members ? (@.age != null).age.floor()|[41, 7]
--> $.members ? (@.tags == "lead").id|[1]
--> $.members.tags.size()|[2, 0]
--> strict $.**.id|[1, 2, 3]
--> $.**{last}|["north", 1, 41.5, "old", "lead", 2, 7, 3, null, "2024-02-29"]
--> $.name[0][*]|["north"]
--> -$.members.id|[-1, -2, -3]
--> $.members[0].age / 2|[20.7500000000000000]
--> $.name starts with "no"|[true]
--> $.name > 1|[null]
--> $.members[1].*.type()|["number", "number", "array"]
--> $.members.tags ? (@ like_regex "^L" flag "i")|["lead"]
--> $.members.born.datetime().type()|["date"]
--> $.keyvalue().key|["name", "members"]
--> strict $.members[*] ? ((@.born == "x") is unknown).id|[1, 2]
select doc @? '$.members ? (@.id == 2)', doc @? 'strict $.none', doc @@ '$.members.id > 2', doc @@ '$.name', jsonb_path_query_first(doc, '$.members.id')::text from herd;
--> t|NULL|t|NULL|1
select jsonb_path_query(doc, 'strict $.members[*].tags', silent => true)::text from herd;
--> ["old", "lead"]
--> []
select jsonb_path_query(doc, 'strict $.members.id') from herd;
--> ERROR 2203A
select jsonb_path_query(doc, 'strict $.members[3]') from herd;
--> ERROR 22033
select jsonb_path_query(doc, '$.members.id + 1') from herd;
--> ERROR 22038
select jsonb_path_query(doc, '$nope', silent => true) from herd;
--> ERROR 42704
select jsonb_path_match(doc, '$.name') from herd;
--> ERROR 22038
select jsonb_path_query_array('["1.50", 2.5]', p::jsonpath)::text from unnest(array['$.double()', '$.number()', '$.decimal(3,2)', '$[1].integer()', '$.string()', '$[1].ceiling().boolean()']) p;
--> [1.5, 2.5]
--> [1.50, 2.5]
--> [1.50, 2.50]
--> [3]
--> ["1.50", "2.5"]
--> [true]
select jsonb_path_query('"x"', '$.bigint()');
--> ERROR 22036
set timezone = 'Asia/Jakarta';
select jsonb_path_query_array('["2024-01-02", "03:04:05.5", "03:04:05+02", "2024-01-02T03:04:05", "2024-01-02 03:04:05-03:30"]', '$.datetime()')::text, to_json(timetz '01:02+03')::text;
--> ["2024-01-02", "03:04:05.5", "03:04:05+02:00", "2024-01-02T03:04:05", "2024-01-02T03:04:05-03:30"]|"01:02:00+03"
select jsonb_path_query_tz('"2024-01-02 23:04:05.678+00"', p::jsonpath)::text from unnest(array['$.date()', '$.time(1)', '$.time_tz()', '$.timestamp(0)', '$.timestamp_tz() > "2024-01-03".date()', '"2.1.24".datetime("DD.MM.YY")']) p;
--> "2024-01-03"
--> "06:04:05.7"
--> "06:04:05.678+07:00"
--> "2024-01-03T06:04:06"
--> true
--> "2024-01-02"
select jsonb_path_query('"2024-01-02"', '$.timestamp_tz()');
--> ERROR 0A000
select jsonb_path_query('"soon"', '$.datetime()');
--> ERROR 22031
