select 0.1::float8, 1e15::float8, 123456789012345::float8, 1e-4::float8, 1e-5::float8, 1e23::float8, '5e-324'::float8, '-0'::float8;
--> 0.1|1e+15|123456789012345|0.0001|1e-05|9.999999999999999e+22|5e-324|-0
select 1.7976931348623157e308::float8, 9007199254740994::float8, 1234567::float4, 999999::float4, 0.3::float4, '1e-45'::float4, 3.4028235e38::float4;
--> 1.7976931348623157e+308|9.007199254740994e+15|1.234567e+06|999999|0.3|1e-45|3.4028235e+38
select 33554436::float4, 67108872::float4, 0.1::float4::float8, ' -Infinity'::float4, 'nan'::float8, '.5'::float8, '5.e1'::float8, '0x10'::float8;
--> 3.3554436e+07|6.710887e+07|0.10000000149011612|-Infinity|NaN|0.5|50|16
--! message
select '1e400'::float8;
--> ERROR 22003 "1e400" is out of range for type double precision
select '1e-400'::float8;
--> ERROR 22003
select '1e39'::float4;
--> ERROR 22003
select '1e'::float8;
--> ERROR 22P02
select '1d'::float8;
--> ERROR 22P02
select 1e308::float8 * 10;
--> ERROR 22003
select 1e-308::float8 * 1e-100;
--> ERROR 22003
select 3e38::float4 + 3e38::float4;
--> ERROR 22003
select 1::float8 / 0;
--> ERROR 22012
select 'nan'::float8::int;
--> ERROR 22003
select 'nan'::float8 = 'nan', 'nan'::float8 > 'infinity', '-0'::float8 = 0, 'inf'::float8 - 'inf', 'nan'::float8 / 0, 1::float4 / 3::float4;
--> t|t|t|NaN|NaN|0.33333334
select x from (values ('nan'::float8), (1), ('-inf'), (-1), (0), ('inf')) v (x) order by x;
--> -Infinity
--> -1
--> 0
--> 1
--> Infinity
--> NaN
select round(2.5::float8), trunc(-2.7::float8), ceil(-0.5::float8), floor(2.7::float8), sign(-3::float8), |/ 16, ||/ 8, 2 ^ 10, 1 ^ 'nan'::float8;
--> 2|-2|-0|2|-1|4|2|1024|1
select exp(0::float8), ln(1::float8), log(1000::float8), degrees(pi()), radians(180), sin(0), cos(0), atan2(1, 1), tanh(0);
--> 1|0|3|180|3.141592653589793|0|1|0.7853981633974483|0
select sqrt(-1::float8);
--> ERROR 2201F
select ln(0::float8);
--> ERROR 2201E
select 0 ^ -1;
--> ERROR 2201F
select (-8) ^ 0.5::float8;
--> ERROR 2201F
select exp(1000::float8);
--> ERROR 22003
select asin(2);
--> ERROR 22003
select width_bucket(5.35::float8, 0, 10, 5), width_bucket(10::float8, 0, 10, 5), width_bucket(3, 10, 0.0, 5), width_bucket(-1.0, 0, 10, 5);
--> 3|6|4|0
set extra_float_digits = 0;
select 0.1::float8 + 0.2::float8, 1::float4 / 3::float4, 1e15::float8, 0::float8;
--> 0.3|0.333333|1e+15|0
