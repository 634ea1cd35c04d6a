select '{1, 2 ,NULL}'::int[]::text, '{{a,"b c"},{"",  "NULL"}}'::text[]::text, '[0:1]={x\,y,"q\"\\"}'::text[]::text, ' { } '::int[]::text, '{{},{}}'::int[]::text, '{1.55}'::numeric(3, 1)[]::text;
--> {1,2,NULL}|{{a,"b c"},{"","NULL"}}|[0:1]={"x,y","q\"\\"}|{}|{}|{1.6}
select '{1,{2}}'::int[];
--> ERROR 22P02
select '{{1},{2,3}}'::int[];
--> ERROR 22P02
select '{1,}'::int[];
--> ERROR 22P02
select '{1} x'::int[];
--> ERROR 22P02
select '{"a"b}'::text[];
--> ERROR 22P02
select '[1:3]={1,2}'::int[];
--> ERROR 22P02
select '[2:1]={}'::int[];
--> ERROR 2202E
select '{{{{{{{1}}}}}}}'::int[];
--> ERROR 54000
select a[1][2], a[3][1], a[1], a[2:][:1]::text, a[5:6]::text, array_dims(a), array_ndims(a), cardinality(a), array_length(a, 3), array_upper(a, 2) from (values (array[[1, 2], [3, 4]])) v (a);
--> 2|NULL|NULL|{{3}}|{}|[1:2][1:2]|2|4|NULL|2
select (array[1] || 2)::text, (0 || array[1])::text, (array[1] || array[2.5])::text, (array[[1, 2]] || array[3, 4])::text, (null::int[] || 1)::text, array_cat(array[1], null)::text;
--> {1,2}|{0,1}|{1,2.5}|{{1,2},{3,4}}|{1}|{1}
select array[[1, 2]] || array[3];
--> ERROR 2202E
select array[1, 2] < array[1, 2, 0], array[1, null] > array[1, 9], '[0:0]={1}' = array[1], array[1, 2] @> array[2], array[null::int] <@ array[null::int], array[1, 2] && array[2, 3];
--> t|t|f|t|f|t
select array_position(array['a', null, 'a'], null), array_position(array[1, 2, 1], 1, 2), array_positions(array[1, 2, 1], 1)::text, array_remove(array[1, null, 1], 1)::text, array_replace(array[1, 2], 2, null)::text;
--> 2|3|{1,3}|{NULL}|{1,NULL}
select array_fill(7, array[2, 1], array[0, 5])::text, trim_array(array[1, 2, 3], 2)::text, array_reverse(array[[1, 2], [3, 4]])::text, array_sort(array[2, null, 1], true)::text, array_sort(array[2, null, 1], false, true)::text;
--> [0:1][5:5]={{7},{7}}|{1}|{{3,4},{1,2}}|{NULL,2,1}|{NULL,1,2}
select array_to_string(array[1, null, 3], ','), array_to_string(array[1, null], ',', '*'), string_to_array('a,b,,', ',', '')::text, string_to_array('éa', null)::text, string_to_array('', ',')::text;
--> 1,3|1,*|{a,b,NULL,NULL}|{é,a}|{}
select * from unnest(array[[1.5, null], [3, 4]]);
--> 1.5
--> NULL
--> 3
--> 4
select * from generate_subscripts('[4:5]={a,b}'::text[], 1, true);
--> 5
--> 4
create table lists (a int[] primary key, t text[]);
insert into lists values ('{2}', '{a,NULL}'), ('{1,NULL}', '{}'), ('{1,5}', '[2:2]={é}'), ('{}', null);
update lists set t[4] = 'z';
--> changed 4
select a::text, t::text from lists order by lists.a;
--> {}|[4:4]={z}
--> {1,5}|[2:4]={é,NULL,z}
--> {1,NULL}|[4:4]={z}
--> {2}|{a,NULL,NULL,z}
select row(1, null, '', 'a "b"', array[1, 2])::text;
--> (1,,"","a ""b""","{1,2}")
