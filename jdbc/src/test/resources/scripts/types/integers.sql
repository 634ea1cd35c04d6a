-- Input forms and limits.
select ' 12 '::int2, '+7'::int4, '1_000'::int4, '0x7FFF'::int2, '-0o17'::int4, '0b_101'::int8;
--> 12|7|1000|32767|-15|5
select '-32768'::int2, '-2147483648'::int4, '-9223372036854775808'::int8, '0000000000000000000000042'::int4;
--> -32768|-2147483648|-9223372036854775808|42
--! message
select '32768'::int2;
--> ERROR 22003 value "32768" is out of range for type smallint
select '9223372036854775808'::int8;
--> ERROR 22003
--! message
select '1__0'::int4;
--> ERROR 22P02 invalid input syntax for type integer: "1__0"
select '1_'::int4;
--> ERROR 22P02
select '-'::int4;
--> ERROR 22P02
select '0x'::int4;
--> ERROR 22P02
-- The wider operand decides the result's type.
--! columns
select 1::int2 + 1::int2, 1::int2 * 1, 1 - 1::int8, 7::int2 % 2, 7 / 2::int2, 1 + 1.0, 1 + 1::float4, 2 ^ 3, 1::int2 << 3;
--> ?column? int2|?column? int4|?column? int8|?column? int4|?column? int4|?column? numeric|?column? float8|?column? float8|?column? int2
--> 2|1|0|1|3|2.0|2|8|8
select 32767::int2 + 1::int2;
--> ERROR 22003
select 2147483647 * 2;
--> ERROR 22003
select 4611686018427387904 * 2;
--> ERROR 22003
select (-9223372036854775808)::int8 / -1;
--> ERROR 22003
select (-2147483648)::int4 / -1;
--> ERROR 22003
select abs((-32768)::int2);
--> ERROR 22003
select 1 / 0;
--> ERROR 22012
select 1::int8 % 0;
--> ERROR 22012
select (-2147483648)::int4 % -1, -7 / 2, -7 % 2, 6 & 3, 6 | 3, 6 # 3, ~6, -16 >> 2, 1::int2 << 15, @ -4;
--> 0|-3|-1|2|7|5|-7|-4|-32768|4
select gcd(12, -18), lcm(4, 6), gcd(0, 0), lcm(0::int8, 5), to_hex(-1), to_hex(255::int8), to_oct(8), to_bin(5);
--> 6|12|0|0|ffffffff|ff|10|101
select gcd((-2147483648)::int4, 0);
--> ERROR 22003
select 2.5::int, 3.5::int, 2.5::float8::int, (-2.5)::int2, true::int, 5::bool, 258::int2::bytea, '\xffff'::bytea::int2, '\xffff'::bytea::int4;
--> 3|4|2|-3|1|t|\x0102|-1|65535
-- Booleans and identifiers.
select 'ye'::bool, ' OFF '::bool, 'tr'::bool, true::text, true > false, num_nulls(1, null, 'a'), num_nonnulls(1, null);
--> t|f|t|true|t|1|1
select 'o'::bool;
--> ERROR 22P02
select '4294967295'::oid, '-1'::oid, '010'::oid, (-2)::oid, 4294967295::oid::int4, 7::oid > 6, '12'::xid = 12;
--> 4294967295|4294967295|8|4294967294|-1|t|t
select '4294967296'::oid;
--> ERROR 22003
select '18446744073709551615'::xid8 > '1'::xid8, '(4294967295,65535)'::tid, '(1,2)'::tid < '(1,3)';
--> t|(4294967295,65535)|t
select '(1,65536)'::tid;
--> ERROR 22P02
select 'ff/00a'::pg_lsn, '1/0'::pg_lsn - '0/1'::pg_lsn, '0/FFFFFFFF'::pg_lsn + 1, 'FFFFFFFF/0'::pg_lsn > '1/0';
--> FF/A|4294967295|1/0|t
select '0/0'::pg_lsn - 1;
--> ERROR 22023
select '123456789/0'::pg_lsn;
--> ERROR 22P02
select '{A0EEBC99-9c0b4ef8-bb6d6bb9-bd380a11}'::uuid, 'f0000000000000000000000000000000'::uuid > '10000000000000000000000000000000';
--> a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11|t
select 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a1'::uuid;
--> ERROR 22P02
select uuid_extract_version(gen_random_uuid()), random() between 0 and 1, random(3, 3), random(1.5, 1.5);
--> 4|t|3|1.5
select * from generate_series(9223372036854775805, 9223372036854775807, 2);
--> 9223372036854775805
--> 9223372036854775807
select * from generate_series(3, -3, -3);
--> 3
--> 0
--> -3
select count(*) from generate_series(2, 1);
--> 0
select * from generate_series(1, 2, 0);
--> ERROR 22023
