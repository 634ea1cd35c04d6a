set timezone = 'America/St_Johns';
create table moments (t timestamptz);
insert into moments values ('2021-01-03 00:05:09.012345'), ('1999-09-22 23:59:00.5'), ('2024-12-30 12:00'), ('infinity');
select to_char(t, 'Y,YYY YYYY YY IYYY-IW-ID IDDD CC Q WW W DDD D J RM|rm Month MON Day dy FMMonth FMDDth TMDay') from moments order by t;
--> 1,999 1999 99 1999-38-3 262 20 3 38 4 265 4 2451444 IX  |ix   September SEP Wednesday wed September 22nd Wednesday
--> 2,021 2021 21 2020-53-7 371 21 1 01 1 003 1 2459218 I   |i    January   JAN Sunday    sun January 3rd Sunday
--> 2,024 2024 24 2025-01-1 001 21 4 53 5 365 2 2460675 XII |xii  December  DEC Monday    mon December 30th Monday
--> NULL
select to_char(t, 'HH HH24:MI:SS.MS US FF2 SSSS a.m. PM bc TZ tz OF TZH:TZM "Y\"q" \"FMHH24') from moments order by t;
--> 11 23:59:00.500 500000 50 86340 p.m. PM ad NDT ndt -02:30 -02:30 Y"q "23
--> 12 00:05:09.012 012345 01 309 a.m. AM ad NST nst -03:30 -03:30 Y"q "0
--> 12 12:00:00.000 000000 00 43200 p.m. PM ad NST nst -03:30 -03:30 Y"q "12
--> NULL
select to_char(timestamp '0044-03-15 BC', 'YYYY B.C. CC TZ|OF'), to_char(now(), ''), to_char(time '15:04', 'HH12:MI am');
--> 0044 B.C. -01 |+00|NULL|03:04 pm
select to_char(interval '-1 year -2 mons -3 days -27:04:05.6', 'YYYY MM DD HH24 HH MI SS MS DDD RM SSSS');
--> -0001 -02 -3 -27 -03 -04 -05 -600 -423 XI   -97445
select to_char(interval '1 day', 'Day');
--> ERROR 22007
select to_timestamp(v, f)::text from (values ('05 Dec 2000', 'DD Mon YYYY'), ('20240229 1:02 pm', 'YYYYMMDD HH:MI AM'), (' 2001//  jun', 'YYYY/MON'), ('99 45', 'YY DDD'), ('2020 53 7', 'IYYY IW ID'), ('2000 -10', 'YYYY TZH'), ('2011-12-18 11:38 +05:30', 'YYYY-MM-DD HH24:MI OF'), ('2011 EST 3', 'YYYY TZ MM'), ('2001 12.3', 'YYYY SS.MS'), ('2001 1.126', 'YYYY SS.FF2'), ('2,010 3rd XI', 'Y,YYY DDth RM'), ('21 07', 'CC YY'), ('2454337', 'J'), ('2000y6m', 'YYYY"y"MM"m"')) t (v, f);
--> ERROR 22007
select to_date('44 BC 3', 'YYYY BC MM')::text, to_date('', 'YYYY')::text;
--> 0044-03-01 BC|0001-01-01 BC
select to_date('2023-02-29', 'YYYY-MM-DD');
--> ERROR 22008
select to_date('2023 1', 'YYYY IW');
--> ERROR 22007
select to_date('2023 Smarch', 'YYYY Month');
--> ERROR 22007
select to_timestamp('13', 'HH');
--> ERROR 22007
select f, string_agg(to_char(v, f), '|' order by v) from (values (0), (0.5), (-0.05), (7), (-12.345), (1234.5), (123456)) n (v), (values ('9999'), ('9,999.99'), ('FM9G999D99'), ('0999.9'), ('FM90.099'), ('S9999.9'), ('9999.9S'), ('FM9999S'), ('9999PR'), ('FM9999.9PR'), ('MI9999'), ('9999MI'), ('PL9999'), ('9SG999'), ('L9999th'), ('9999V99'), ('9.99EEEE'), ('RN'), ('FMrn'), ('"n="99 99'), ('.99'), ('FM.99'), ('99.'), ('')) t (f) group by f order by f;
--> |||||||
--> "n="99 99|n=   -12|n=     0|n=     0|n=     1|n=     7|n= 12 35|n= ## ##
--> .99|-.##|-.##| .##| .##| .##| .##| .##
--> 0999.9|-0012.3|-0000.1| 0000.0| 0000.5| 0007.0| 1234.5| ####.#
--> 9,999.99|   -12.35|     -.05|      .00|      .50|     7.00| 1,234.50| #,###.##
--> 9.99EEEE|-1.23e+01|-5.00e-02| 0.00e+00| 5.00e-01| 7.00e+00| 1.23e+03| 1.23e+05
--> 99.|-12|  0|  0|  1|  7| ##.| ##.
--> 9999|  -12|    0|    0|    1|    7| 1235| ####
--> 9999.9S|  12.3-|    .1-|    .0+|    .5+|   7.0+|1234.5+|####.#+
--> 9999MI|  12-|   0 |   0 |   1 |   7 |1235 |####
--> 9999PR|  <12>|    0 |    0 |    1 |    7 | 1235 | ####
--> 9999V99|  -1235|     -5|      0|     50|    700| 123450| ######
--> 9SG999| - 12| +  0| +  0| +  1| +  7|1+235|#+###
--> FM.99|-.##|-.##|.##|.##|.##|.##|.##
--> FM90.099|-12.345|-0.05|0.0|0.5|7.0|##.###|##.###
--> FM9999.9PR|<12.3>|<.1>|0.|.5|7.|1234.5|####.#
--> FM9999S|12-|0+|0+|1+|7+|1235+|####+
--> FM9G999D99|-12.35|-.05|0.|.5|7.|1,234.5|#,###.##
--> FMrn|###############|###############|###############|i|vii|mccxxxv|###############
--> L9999th|   -12|     0th|     0th|     1st|     7th|  1235th|  ####
--> MI9999|-  12|    0|    0|    1|    7| 1235| ####
--> PL9999|   -12|+    0|+    0|+    1|+    7|+ 1235|+ ####
--> RN|###############|###############|###############|              I|            VII|        MCCXXXV|###############
--> S9999.9|  -12.3|    -.1|    +.0|    +.5|   +7.0|+1234.5|+####.#
select to_char(1 / 3::float8, '9.99999999999999999999'), to_char(2.5::float8, '9'), to_char(1234.5678::float4, '9999.9999'), to_char('nan'::numeric, '999'), to_char(-9223372036854775807, 'FM9999999999999999999');
-->   .33333333333333| 2| 1234.57| NaN|-9223372036854775807
select to_char(1, '9.9.9');
--> ERROR 42601
select to_char(1, 'S9MI');
--> ERROR 42601
select to_number(v, f) from (values ('12,454.8-', '99G999D9S'), ('<5>', '9PR'), (' -1.239', '999.99'), ('$1,234', 'L9,999'), ('5-', '9MI'), ('42nd', '99th'), ('1234', '99V99'), ('mcmxciv', 'RN'), ('1 2', '9 9'), ('.5', '9.9')) t (v, f);
--> -12454.8
--> -5
--> -1.23
--> 1234
--> -5
--> 42
--> 12.340000000000000000
--> 1994
--> 12
--> 0.5
select to_number('x', '9');
--> ERROR 22P02
select to_number('IIII', 'RN');
--> ERROR 22P02
