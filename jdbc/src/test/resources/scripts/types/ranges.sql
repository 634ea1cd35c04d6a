select '(1,5]'::int4range, ' [ 1 , 1 ) '::int8range, '(,)'::numrange, '["1.5",]'::numrange, 'EMPTY'::daterange, '(2024-01-01,infinity]'::daterange, '[2024-01-01,2024-02-01)'::tsrange, '(1,2)'::int4range, '[1,1]'::numrange;
--> [2,6)|empty|(,)|[1.5,)|empty|[2024-01-02,infinity]|["2024-01-01 00:00:00","2024-02-01 00:00:00")|empty|[1,1]
select '[2,1)'::int4range;
--> ERROR 22000
select '[1,2'::int4range;
--> ERROR 22P02
select '[1,2,3)'::int4range;
--> ERROR 22P02
select 'empty x'::int4range;
--> ERROR 22P02
select '[1,2147483647]'::int4range;
--> ERROR 22003
select int4range(1, 5, '[]'), numrange(null, 2.50), daterange('2024-01-01', '2024-01-01', '(]'), int8range(1, null, '(]');
--> [1,6)|(,2.50)|empty|[2,)
select int4range(1, 2, '[[');
--> ERROR 42601
select lower(r), upper(r), isempty(r), lower_inc(r), upper_inc(r), lower_inf(r), upper_inf(r) from unnest(array['(1.5,2]', '[3,)', 'empty']::numrange[]) r;
--> 1.5|2|f|f|t|f|f
--> 3|NULL|f|t|f|f|t
--> NULL|NULL|t|f|f|f|f
create table spans (r numrange primary key);
insert into spans values ('[1,3)'), ('[3,4]'), ('(3,5)'), ('(,1]'), ('[2,)'), ('empty'), ('[1,3]'), ('(,)');
insert into spans values ('[1.0,3.00)');
--> ERROR 23505
select r, r @> o, r <@ o, r && o, r << o, r >> o, r &< o, r &> o, r -|- o, r < o, r * o, range_merge(r, o), r @> 3.0, 1.0 <@ r from spans, (values ('[1,3)'::numrange)) v (o) order by r;
--> empty|f|t|f|f|f|f|f|f|t|empty|[1,3)|f|f
--> (,1]|f|f|t|f|f|t|f|f|t|[1,1]|(,3)|f|t
--> (,)|t|f|t|f|f|f|f|f|t|[1,3)|(,)|t|t
--> [1,3)|t|t|t|f|f|t|t|f|f|[1,3)|[1,3)|f|t
--> [1,3]|t|f|t|f|f|f|t|f|f|[1,3)|[1,3]|t|t
--> [2,)|f|f|t|f|f|f|t|f|f|[2,3)|[1,)|t|f
--> [3,4]|f|f|f|f|t|f|t|t|f|empty|[1,4]|t|f
--> (3,5)|f|f|f|f|t|f|t|f|f|empty|[1,5)|f|f
select int4range(1, 3) + int4range(3, 6), int4range(1, 6) - int4range(4, 9), numrange(1, 6) - numrange(0, 2, '[]'), int4range(1, 3) - int4range(1, 3);
--> [1,6)|[1,4)|(2,6)|empty
select int4range(1, 2) + int4range(3, 4);
--> ERROR 22000
select int4range(1, 9) - int4range(3, 4);
--> ERROR 22000
select int4range(1, 2) = int8range(1, 2);
--> ERROR 42883
select '{[5,7), empty, [1,3), [3,4]}'::int4multirange, ' { } '::nummultirange, '{(1,2),(2,3)}'::nummultirange, int4multirange(), int4multirange(int4range(1, 2), int4range(5, 6)), multirange(numrange(1, 2)), int4range(1, 2)::int4multirange;
--> {[1,7)}|{}|{(1,2),(2,3)}|{}|{[1,2),[5,6)}|{[1,2)}|{[1,2)}
select '{[1,2),}'::int4multirange;
--> ERROR 22P02
select m + n, m - n, n - m, m * n, m @> n, m && n, m -|- n, m @> 4, m @> int4range(1, 3), m < n, range_merge(m), upper(m) from (values ('{[1,4),[6,9)}'::int4multirange, '{(,2),[3,7),[20,)}'::int4multirange)) v (m, n);
--> {(,9),[20,)}|{[2,3),[7,9)}|{(,1),[4,6),[20,)}|{[1,2),[3,4),[6,7)}|f|t|f|f|t|f|[1,9)|9
select * from unnest('{[1,2),[4,5)}'::int4multirange);
--> [1,2)
--> [4,5)
select range_agg(r), range_intersect_agg(r) from spans where not lower_inf(r) and not upper_inf(r) and not isempty(r);
--> {[1,5)}|empty
create table sets (m datemultirange unique);
insert into sets values ('{[2024-01-01,2024-01-05],[2024-03-01,)}'), ('{}'), ('{[2024-01-01,2024-01-06)}');
select * from sets order by m;
--> {}
--> {[2024-01-01,2024-01-06)}
--> {[2024-01-01,2024-01-06),[2024-03-01,)}
