select b'101', x'1F', '101'::bit(5), '10111'::varbit(2), 5::bit(4), (-2)::bit(34), 1::bit, b'1011'::int, x'FFFFFFFF'::int, x'FFFFFFFF'::int8;
--> 101|00011111|10100|10|0101|1111111111111111111111111111111110|1|11|-1|4294967295
select '102'::varbit;
--> ERROR 22P02
select b'1100' & b'1010', b'1100' | b'1010', b'1100' # b'1010', ~b'10', b'1011' << 1, b'1011' >> 2, b'10' || b'011', b'1' < b'10', length(b'101'), octet_length(x'FFF'), bit_count(b'1011');
--> 1000|1110|0110|01|0110|0010|10011|t|3|2|3
select b'1' & b'10';
--> ERROR 22026
select substring(b'110011' from 2 for 3), position(b'01' in b'1101'), overlay(b'0000' placing b'11' from 2), get_bit(b'010', 1), set_bit(b'000', 2, 1);
--> 100|3|0110|1|001
create table flags (f bit(3), v varbit(11) unique);
insert into flags values (b'101', b'10000000001'), (b'110', b''), (b'100', b'10000'), (b'111', b'1');
insert into flags (f) values (b'10');
--> ERROR 22026
insert into flags (v) values (x'FFF');
--> ERROR 22001
select * from flags order by v;
--> 110|
--> 111|1
--> 100|10000
--> 101|10000000001
select bit_and(f), bit_or(f), bit_xor(f) from flags;
--> 100|111|000
select x::money::text from unnest(array['1234567.891', '$-1,000.005', '(5)', '5-', ' $ 0.1 ', '-92233720368547758.08']) x;
--> $1,234,567.89
--> -$1,000.01
--> -$5.00
--> -$5.00
--> $0.10
--> -$92,233,720,368,547,758.08
select '92233720368547758.08'::money;
--> ERROR 22003
select '1a'::money;
--> ERROR 22P02
select (m + m)::text, (m * 3)::text, (1.5::float8 * m)::text, (m / 7)::text, (m / 7::float8)::text, m / '2'::money, m::numeric, 12.345::money::text, 7::money > m, cash_words(m * 11113) from (values ('10.01'::money)) v (m);
--> $20.02|$30.03|$15.02|$1.43|$1.43|5.005|10.01|$12.35|f|One hundred and eleven thousand two hundred forty one dollars and thirteen cents
select '92233720368547758.07'::money + '0.01'::money;
--> ERROR 22003
select sum(n::money)::text, max(n::money)::text from generate_series(1, 4) n;
--> $10.00|$4.00
select ' ( 1.5 , -2 ) '::point::text, '1e300,NaN'::point::text, (p + q)::text, (p * q)::text, (p / q)::text, p <-> q, p ~= '(1.0000001,2)', p << q, p |>> q, p ?- q, slope(p, q) from (values (point(1, 2), point(4, 6))) v (p, q);
--> (1.5,-2)|(1e+300,NaN)|(5,8)|(-8,14)|(0.3076923076923077,0.038461538461538464)|5|t|t|f|f|1.3333333333333333
select '(1,2'::point;
--> ERROR 22P02
select point(1, 2) / point(0, 0);
--> ERROR 22012
set timezone = 'Asia/Kolkata';
select '04:05:06.7-08'::timetz::text, '04:05 pm'::timetz::text, '2024-07-01 12:00 America/New_York'::timetz::text, '23:59:59.9+01'::timetz(0)::text, (time '01:00')::timetz::text, (timestamptz '2024-01-01 20:00Z')::timetz::text;
--> 04:05:06.7-08|16:05:00+05:30|12:00:00-04|24:00:00+01|01:00:00+05:30|01:30:00+05:30
select (t + interval '22 hours')::text, (t at time zone 'UTC')::text, (t at time zone interval '-10:00')::text, (date '2024-01-01' + t)::text, t::time, t = '01:00+00', t < '01:00+00', extract(epoch from t), extract(timezone_hour from t) from (values (timetz '03:00+02')) v (t);
--> 01:00:00+02|01:00:00+00|15:00:00-10|2024-01-01 06:30:00+05:30|03:00:00|f|t|3600.000000|2
select (date '2024-01-01', date '2024-02-01') overlaps (date '2024-02-01', date '2024-03-01'), (time '01:00', interval '2 h') overlaps (time '02:00', time '02:00'), (timestamp '2024-01-05', timestamp '2024-01-01') overlaps (timestamp '2024-01-02', null::timestamp), (time '01:00', null::time) overlaps (time '02:00', time '03:00');
--> f|t|t|NULL
select pg_input_is_valid('12', 'int2'), pg_input_is_valid('99999', 'int2'), pg_input_is_valid('abcd', 'varchar(3)'), pg_input_is_valid('{1,x}', 'int[]');
--> t|f|f|f
select * from pg_input_error_info('1234.5', 'numeric(3,1)');
--> numeric field overflow|A field with precision 3, scale 1 must round to an absolute value less than 10^2.|NULL|22003
select pg_input_is_valid('1', 'no_such_type');
--> ERROR 42704
