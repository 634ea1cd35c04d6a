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
select x, sind(x), cosd(x), tand(x), cotd(x) from unnest(array[-390, 0, 30, 45, 90, 135, 180, 200, 270]::float8[]) x;
--> -390|-0.5|0.866025403784439|-0.577350269189626|-1.73205080756888
--> 0|0|1|0|Infinity
--> 30|0.5|0.866025403784439|0.577350269189626|1.73205080756888
--> 45|0.707106781186547|0.707106781186547|1|1
--> 90|1|0|Infinity|0
--> 135|0.707106781186547|-0.707106781186547|-1|-1
--> 180|0|-1|0|-Infinity
--> 200|-0.342020143325669|-0.939692620785908|0.363970234266202|2.74747741945462
--> 270|-1|0|-Infinity|0
select asind(0.5), acosd(-0.5), asind(-1), acosd(0.8), atand(1), atan2d(-1, -1), asinh(-2), acosh(3), atanh(0.25), atanh(1);
--> 30|120|-90|36.869897645844|45|-135|-1.44363547517881|1.76274717403909|0.255412811882995|Infinity
select acosh(0.5);
--> ERROR 22003
select sind('infinity');
--> ERROR 22003
set extra_float_digits = -1;
select x, erf(x), erfc(x), gamma(x), lgamma(x) from unnest(array[-50.5, -2.5, 1e-10, 0.7, 1, 3.3, 10, 25]::float8[]) x;
--> -50.5|-1|2|-1.4499543939077e-65|-149.29649894115
--> -2.5|-0.99959304798255|1.9995930479826|-0.94530872048294|-0.056243716497674
--> 1e-10|1.1283791670955e-10|0.99999999988716|9999999999.4228|23.025850929883
--> 0.7|0.67780119383742|0.32219880616258|1.2980553326476|0.26086724653167
--> 1|0.84270079294971|0.15729920705029|1|0
--> 3.3|0.9999969422902|3.0577097964382e-06|2.6834373819558|0.98709857789473
--> 10|1|2.0884875837625e-45|362880|12.801827480081
--> 25|1|8.3001725711965e-274|6.2044840173324e+23|54.784729398112
select gamma(-2);
--> ERROR 22003
select gamma(200);
--> ERROR 22003
select float4send(1.5), width_bucket(5, array[1, 5, 9]);
--> \x3fc00000|2
select setseed(0.25);
-->
select random(), random(1, 1000000), random_normal(), array_sort(array_shuffle(array[1, 2, 3, 4, 5]))::text, array_dims(array_sample('[0:3]={a,b,c,d}'::text[], 2));
--> 0.19726358498439|220760|-0.48015517352416|{1,2,3,4,5}|[1:2]
select uuidv7() < uuidv7(), uuid_extract_version(uuidv7()), uuid_extract_timestamp(uuidv7('-1 day')) < now(), extract(epoch from uuid_extract_timestamp('1b4e28ba-2fa1-11d2-883f-b9a761bde3fb'));
--> t|7|t|902678014.151289
