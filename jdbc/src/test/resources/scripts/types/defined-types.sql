create type floatrange as range (subtype = float8, subtype_diff = float8mi);
select floatrange(1.5, 2.5), floatrange(1, 2, '(]'), '[1,2)'::floatrange @> 1.5::float8, floatmultirange(), floatmultirange(floatrange(1, 2), floatrange(2, 3)), floatrange(1, 2)::floatmultirange, multirange(floatrange(null, 1)), pg_typeof(range_agg(floatrange(0, 1)));
--> [1.5,2.5)|(1,2]|t|{}|{[1,3)}|{[1,2)}|{(,1)}|floatmultirange
create type span as range (subtype = int4);
select span(1, 2, '[]'), '{[1,2],[3,4]}'::span_multirange, lower(span(1, 2)) + 1, array[span(1, 2)];
--> [1,2]|{[1,2],[3,4]}|2|{"[1,2)"}
create table spans (s span primary key, m span_multirange, exclude using gist (m with &&));
insert into spans values ('[1,2]', '{[1,2]}'), ('[1,3)', '{(2,3)}');
alter type span rename to stretch;
alter type span_multirange rename to stretches;
select *, pg_typeof(s), pg_typeof(m), pg_typeof(multirange(s)), span(1, 2) from spans order by s;
--> [1,2]|{[1,2]}|stretch|stretches|stretches|[1,2)
--> [1,3)|{(2,3)}|stretch|stretches|stretches|[1,2)
drop type stretches;
--> ERROR 2BP01
drop function span(int, int);
--> ERROR 2BP01
drop type stretch;
--> ERROR 2BP01
drop type stretch cascade;
--> NOTICE 00000 drop cascades to 2 other objects
create type bad as range (subtype = point);
--> ERROR 42704
create type bad as range (subtype = anyelement);
--> ERROR 42804
create type bad as range (subtype = int, collation = "C");
--> ERROR 42809
create type bad as range (subtype = float8, subtype_diff = float4mi);
--> ERROR 42883
create type bad as range (subtype = int, subtype_diff = int4mi);
--> ERROR 42P17
create type bad as range (subtype_diff = float8mi);
--> ERROR 42601
create type bad as range (subtype = int, what = 1);
--> ERROR 42601
create type bad as range (subtype = int, canonical = int4range_canonical);
--> ERROR 42P17
create type bad as range (subtype = int, multirange_type_name = floatrange);
--> ERROR 42710
create domain small as int check (value < 10);
create type smallrange as range (subtype = small, multirange_type_name = smalls);
select '[1,5)'::smallrange, '[1,5)'::smallrange @> 4::small, smalls(smallrange(1, 2));
--> [1,5)|t|{[1,2)}
select '[1,50)'::smallrange;
--> ERROR 23514
select smallrange(1, 50);
--> ERROR 23514
drop domain small;
--> ERROR 2BP01
drop domain small cascade;
--> NOTICE 00000 drop cascades to type smallrange
create type arrayrange as range (subtype = int4[]);
select arrayrange(array[1, 2], array[2, 1]), array[1, 3] <@ arrayrange(array[1, 2], array[2, 1]);
--> ["{1,2}","{2,1}")|t
create type two as (a int, b int);
create type tworange as range (subtype = two);
select tworange(row(1, 2), row(3, 4)), row_to_json(upper(tworange(row(1, 2), row(3, 4))));
--> ["(1,2)","(3,4)")|{"a":3,"b":4}
alter type two add attribute c tworange;
--> ERROR 42P16
create type cashrange as range (subtype = money);
create type bitsrange as range (subtype = varbit);
create type bits;
create type bits;
--> ERROR 42710
select 1::bits;
--> ERROR 42704
create table t (x bits);
--> ERROR 42704
create function f(bits) returns int language sql as 'select 1';
--> ERROR 42P13
create function bits_in(cstring) returns bits immutable strict language internal as 'int4in';
--> NOTICE 42809 return type bits is only a shell
create function bits_out(bits) returns cstring immutable strict language internal as 'int4out';
--> NOTICE 42809 argument type bits is only a shell
create function nope(int) returns int language internal as 'nothing';
--> ERROR 42883
create type bits (input = bits_in);
--> ERROR 42P17
create type bits (input = bits_in, output = bits_out, like = nothing);
--> ERROR 42704
create type bits (input = bits_in, output = bits_out, like = float4, default = 42);
create type bits (input = bits_in, output = bits_out);
--> ERROR 42710
create type other (input = bits_in, output = bits_out);
--> ERROR 42710
create cast (bits as float4) without function;
create cast (int4 as bits) without function;
create cast (bits as int4) without function as implicit;
create cast (bits as int8) without function;
--> ERROR 42P17
select x'3fc00000'::int::bits::float4, '7'::bits, '7'::bits + 1, array['1'::bits];
--> 1.5|7|8|{1}
create table t (n int, x bits);
insert into t values (1), (2);
select * from t;
--> 1|42
--> 2|42
create function plus(bits, bits) returns bits immutable strict language internal as 'int4pl';
select plus(x, x) from t;
--> 84
--> 84
select typname, typtype, typlen, typbyval, typinput, typoutput, typisdefined from pg_type where typname = 'bits';
--> bits|b|4|t|bits_in|bits_out|t
drop function bits_in(cstring);
--> ERROR 2BP01
drop type bits;
--> ERROR 2BP01
drop type bits cascade;
--> NOTICE 00000 drop cascades to 7 other objects
create function word_in(cstring, oid, int) returns word immutable strict language internal as 'varcharin';
--> NOTICE 42704 type "word" is not yet defined
create function word_out(word) returns cstring immutable strict language internal as 'varcharout';
--> NOTICE 42809 argument type word is only a shell
create type word (input = word_in, output = word_out, typmod_in = varchartypmodin, typmod_out = varchartypmodout, internallength = variable);
create table w (w word(3));
insert into w values ('abc');
select format_type(atttypid, atttypmod) from pg_attribute where attrelid = 'w'::regclass and attnum = 1;
--> word(3)
create cast (text as word) without function;
select 'x'::text::word;
--> x
create type shell;
drop type shell;
create type shell;
create type shell as enum ('a');
select int4in('12'), textin(int4out(5)), numeric_in('1.25', 0, 196613), array_out(array[1]), inet_send('1.2.3.4'), jsonb_send('1'), record_out(row(1, 'a')), array_send(array[1]);
--> 12|5|1.3|{1}|\x0220000401020304|\x0131|(1,a)|\x00000001000000000000001700000001000000010000000400000001
