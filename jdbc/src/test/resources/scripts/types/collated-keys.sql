-- Collations in index keys, ON CONFLICT and the order and hash functions.
create collation plain from "C";
create collation caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
create table words (word text);
create unique index on words (word collate plain);
insert into words values ('a'), ('a') on conflict (word) do nothing;
insert into words values ('a') on conflict (word collate plain) do nothing;
insert into words values ('a') on conflict (word collate "POSIX") do nothing;
--> ERROR 42P10
drop collation plain;
--> ERROR 2BP01
drop collation plain cascade;
--> NOTICE 00000 drop cascades to index words_word_idx
select count(*) from pg_index where indrelid = 'words'::regclass;
--> 0
create unique index on words (word collate caseless);
insert into words values ('A') on conflict (word) do nothing;
select * from words;
--> a
create index on words (word collate caseless text_pattern_ops);
--> ERROR 0A000
select hashtext('a' collate caseless) = hashtext('A' collate caseless), bttextcmp('a' collate caseless, 'A'), text_larger('a' collate "en-x-icu", 'B');
--> t|0|B
select substring('abc' collate caseless from 'b');
--> ERROR 0A000
select casefold('ıİẞﬁ' collate pg_unicode_fast);
--> ıi̇ssfi
create table spread (word char(3) collate caseless) partition by hash (word);
create table spread_0 partition of spread for values with (modulus 2, remainder 0);
create table spread_1 partition of spread for values with (modulus 2, remainder 1);
insert into spread values ('abc'), ('ABC'), ('Abc'), ('aBc'), ('abC'), ('ABc');
select count(distinct tableoid) from spread;
--> 1
set icu_validation_level = error;
create collation nowhere (provider = icu, locale = 'nonsense');
--> ERROR 22023
select hashtid('(70000,2)'), hashxid8('5000000000'), hashxid('7'), hashmacaddr('08:00:2b:01:02:03'), hashmacaddr8('08:00:2b:01:02:03:04:05');
--> -179335486|-694934712|-978793473|294987870|-445665214
select '1 2'::oidvector = '1 2', '1 2'::oidvector < '1 3', array[1::oid] = '{1}';
--> t|t|t
select float8_var_pop('{2,3,0.5}'), float8_stddev_samp('{2,3,0.5}'), int2int4_sum(int4_avg_accum_inv('{2,5}', 1)), int4inc(1);
--> 0.25|0.7071067811865476|4|2
create extension citext;
select citext_cmp('a', 'B'), citext_larger('a', 'B'), citext_hash('a') = citext_hash('A'), 'a'::citext ~<~ 'B', '1.1.1.1'::inet::citext;
--> -1|B|t|t|1.1.1.1/32

select 'a'::char(3) = 'a ' collate "C", 'a ' collate "C" > 'a'::char(3), 'a'::citext = 'A' collate "C", 'a'::char(2) like 'a ' collate "C";
--> t|f|t|t
select pg_input_is_valid('no_such_type', 'regtype'), detail from pg_input_error_info('{[1,2]', 'int4multirange');
--> f|Unexpected end of input.
select pg_input_is_valid('numeric(1,2,3)', 'regtype');
--> ERROR 22023
