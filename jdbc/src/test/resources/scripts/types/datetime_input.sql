set timezone = 'America/New_York';
select x, x::date::text from unnest(array['2024-02-29', 'March 5, 2021', '5 mar 2021', '2021-Mar-05', 'Mar-05-21', '05-Mar-2021', '3/5/2021', '3/5/69', '3/5/70', '20210305', '210305', '2021.064', 'J2459279', '0044-03-15 BC', 'Friday 5 March 2021', '5874897-12-31', 'epoch', '-infinity']) x;
--> 2024-02-29|2024-02-29
--> March 5, 2021|2021-03-05
--> 5 mar 2021|2021-03-05
--> 2021-Mar-05|2021-03-05
--> Mar-05-21|2021-03-05
--> 05-Mar-2021|2021-03-05
--> 3/5/2021|2021-03-05
--> 3/5/69|2069-03-05
--> 3/5/70|1970-03-05
--> 20210305|2021-03-05
--> 210305|2021-03-05
--> 2021.064|2021-03-05
--> J2459279|2021-03-05
--> 0044-03-15 BC|0044-03-15 BC
--> Friday 5 March 2021|2021-03-05
--> 5874897-12-31|5874897-12-31
--> epoch|1970-01-01
--> -infinity|-infinity
select x, x::timestamptz::text from unnest(array['2021-03-05 04:05:06.789', '2021-03-05T04:05:06Z', '20210305T040506+0530', '2021-03-05 04:05 pm PST', '2021-03-05 12:00 am', '2021-03-05 24:00', '2021-03-05 23:59:60', '2021-03-05 04:05:06.1234567-03', '2021-07-05 04:05 europe/paris', 'Fri Mar 05 04:05:06 2021 EST', '2021-03-05 040506-08', '2021-03-05 04:05 UTC+3', '2021-03-05 04:05 MET DST', '2026-01-01Z', '1800-01-01 12:00', '2021-03-14 02:30', '2021-11-07 01:30', '2500-07-01', '0001-01-01 00:00+00', 'J2459279.5']) x;
--> 2021-03-05 04:05:06.789|2021-03-05 04:05:06.789-05
--> 2021-03-05T04:05:06Z|2021-03-04 23:05:06-05
--> 20210305T040506+0530|2021-03-04 17:35:06-05
--> 2021-03-05 04:05 pm PST|2021-03-05 19:05:00-05
--> 2021-03-05 12:00 am|2021-03-05 00:00:00-05
--> 2021-03-05 24:00|2021-03-06 00:00:00-05
--> 2021-03-05 23:59:60|2021-03-06 00:00:00-05
--> 2021-03-05 04:05:06.1234567-03|2021-03-05 02:05:06.123457-05
--> 2021-07-05 04:05 europe/paris|2021-07-04 22:05:00-04
--> Fri Mar 05 04:05:06 2021 EST|2021-03-05 04:05:06-05
--> 2021-03-05 040506-08|2021-03-05 07:05:06-05
--> 2021-03-05 04:05 UTC+3|2021-03-05 02:05:00-05
--> 2021-03-05 04:05 MET DST|2021-03-04 21:05:00-05
--> 2026-01-01Z|2025-12-31 19:00:00-05
--> 1800-01-01 12:00|1800-01-01 12:00:00-04:56:02
--> 2021-03-14 02:30|2021-03-14 03:30:00-04
--> 2021-11-07 01:30|2021-11-07 01:30:00-05
--> 2500-07-01|2500-07-01 00:00:00-04
--> 0001-01-01 00:00+00|0001-12-31 19:03:58-04:56:02 BC
--> J2459279.5|2021-03-05 12:00:00-05
select x, x::time::text from unnest(array['4:05', '040506', '0405', '04:05:06.5 pm', '24:00', '04:05-08', 'T040506', '2021-03-05 04:05 America/Denver', 'allballs', '05:06.7']) x;
--> 4:05|04:05:00
--> 040506|04:05:06
--> 0405|04:05:00
--> 04:05:06.5 pm|16:05:06.5
--> 24:00|24:00:00
--> 04:05-08|04:05:00
--> T040506|04:05:06
--> 2021-03-05 04:05 America/Denver|04:05:00
--> allballs|00:00:00
--> 05:06.7|00:05:06.7
--! message
select '2023-02-29'::date;
--> ERROR 22008 date/time field value out of range: "2023-02-29"
select '13/13/2021'::date;
--> ERROR 22008
select '0000-01-01'::date;
--> ERROR 22008
select '5874898-01-01'::date;
--> ERROR 22008
--! message
select 'soon'::timestamptz;
--> ERROR 22007 invalid input syntax for type timestamp with time zone: "soon"
select ''::date;
--> ERROR 22007
select '2021-03'::date;
--> ERROR 22007
select '2021-03-05 25:00'::timestamp;
--> ERROR 22008
select '2021-03-05 13:00 pm'::timestamp;
--> ERROR 22008
select '2021-03-05 04:00+16'::timestamptz;
--> ERROR 22009
select '2021-03-05 04:00 Mars/Base'::timestamptz;
--> ERROR 22023
select '294277-01-01'::timestamp;
--> ERROR 22008
select '04:05 America/Denver'::time;
--> ERROR 22007
select '24:00:01'::time;
--> ERROR 22008
select '294276-12-31 23:59:59'::timestamp::text, '4714-11-24 BC'::timestamp::text, '2021-03-05 04:05:06.555+09'::timestamp(2)::text, '23:59:59.9'::time(0)::text;
--> 294276-12-31 23:59:59|4714-11-24 00:00:00 BC|2021-03-05 04:05:06.56|24:00:00
select 'today'::date = current_date, 'tomorrow'::date - 'yesterday'::date, 'now'::timestamptz = now();
--> t|2|t
select x, x::interval::text from unnest(array['1 year 2 mons 3 days 04:05:06', '1.5 years', '1.5 months', '1.5 weeks', '-1.25 days', '@ 1 hour 30 min ago', '1-2', '-1-2 +3 -4:05', '3 4:05:06', '90', '1d2h', '1 millennium 2 centuries 3 decades', '1.5 ms', '100:00', '2:03.4', 'P1Y2M3W4DT5H6M7.5S', 'P0001-02-03T04:05:06', 'P00010203T040506', 'PT-1.5H', '-infinity', '-9223372036854775808 us']) x;
--> 1 year 2 mons 3 days 04:05:06|1 year 2 mons 3 days 04:05:06
--> 1.5 years|1 year 6 mons
--> 1.5 months|1 mon 15 days
--> 1.5 weeks|10 days 12:00:00
--> -1.25 days|-1 days -06:00:00
--> @ 1 hour 30 min ago|-01:30:00
--> 1-2|1 year 2 mons
--> -1-2 +3 -4:05|-1 years -2 mons +3 days -04:05:00
--> 3 4:05:06|3 days 04:05:06
--> 90|00:01:30
--> 1d2h|1 day 02:00:00
--> 1 millennium 2 centuries 3 decades|1230 years
--> 1.5 ms|00:00:00.0015
--> 100:00|100:00:00
--> 2:03.4|00:02:03.4
--> P1Y2M3W4DT5H6M7.5S|1 year 2 mons 25 days 05:06:07.5
--> P0001-02-03T04:05:06|1 year 2 mons 3 days 04:05:06
--> P00010203T040506|1 year 2 mons 3 days 04:05:06
--> PT-1.5H|-01:30:00
--> -infinity|-infinity
--> -9223372036854775808 us|-2562047788:00:54.775808
select interval '1' year, interval '1 2' day to hour, interval '1:30' minute to second, interval '1 day 2:03:04' hour, interval '14 months 3 days' year, interval(1) '1.26 s';
--> 1 year|1 day 02:00:00|00:01:30|1 day 02:00:00|1 year|00:00:01.3
select '1 day 2 days'::interval;
--> ERROR 22007
select '1 fortnight'::interval;
--> ERROR 22007
select 'day'::interval;
--> ERROR 22007
select '1-12'::interval;
--> ERROR 22015
select '2147483648 days'::interval;
--> ERROR 22015
select '200000000 years'::interval;
--> ERROR 22008
select 'P1X'::interval;
--> ERROR 22007
create table spans (i interval);
insert into spans values ('0'), ('1 year -2 days 3:04:05.6'), ('-14 months'), ('-1 day -0:00:01'), ('0.5 s');
set intervalstyle = sql_standard;
select i::text from spans;
--> 0
--> +1-0 -2 +3:04:05.6
--> -1-2
--> -1 0:00:01
--> 0:00:00.5
select '-1 2:03'::interval::text;
--> -1 2:03:00
set intervalstyle = iso_8601;
select i::text from spans;
--> PT0S
--> P1Y-2DT3H4M5.6S
--> P-1Y-2M
--> P-1DT-1S
--> PT0.5S
set intervalstyle = postgres_verbose;
select i::text from spans;
--> @ 0
--> @ 1 year -2 days 3 hours 4 mins 5.6 secs
--> @ 1 year 2 mons ago
--> @ 1 day 1 sec ago
--> @ 0.5 secs
-- The driver insists on ISO, so the other styles last for one statement only.
create function styled(style text) returns text language plpgsql as $$ declare shown text; begin perform set_config('datestyle', style, true); shown := concat_ws(' | ', '2021-03-05'::text::date, '2021-07-05 04:05:06.5'::text::timestamptz, '0044-03-15 BC'::text::timestamp, ('01/02/03' || left(style, 0))::date); perform set_config('datestyle', 'ISO, MDY', true); return shown; end $$;
select styled(s) from unnest(array['SQL, MDY', 'SQL, DMY', 'German', 'Postgres, MDY', 'Postgres, DMY', 'ISO, YMD']) s;
--> 03/05/2021 | 07/05/2021 04:05:06.5 EDT | 03/15/0044 00:00:00 BC | 01/02/2003
--> 05/03/2021 | 05/07/2021 04:05:06.5 EDT | 15/03/0044 00:00:00 BC | 01/02/2003
--> 05.03.2021 | 05.07.2021 04:05:06.5 EDT | 15.03.0044 00:00:00 BC | 01.02.2003
--> 03-05-2021 | Mon Jul 05 04:05:06.5 2021 EDT | Fri Mar 15 00:00:00 0044 BC | 01-02-2003
--> 05-03-2021 | Mon 05 Jul 04:05:06.5 2021 EDT | Fri 15 Mar 00:00:00 0044 BC | 01-02-2003
--> 2021-03-05 | 2021-07-05 04:05:06.5-04 | 0044-03-15 00:00:00 BC | 2001-02-03
select z, (timestamp '2012-07-01 12:00' at time zone z)::text, (timestamp '2020-01-01 12:00' at time zone z)::text from unnest(array['MSK', 'vet', 'CHADT', 'AAA5BBB', 'CET-1CEST,M3.5.0,M10.5.0/3', '<+11>-11<+12>,M10.1.0,M4.1.0/3', 'X3Y,J60,J300']) z;
--> MSK|2012-07-01 04:00:00-04|2020-01-01 04:00:00-05
--> vet|2012-07-01 12:30:00-04|2020-01-01 11:00:00-05
--> CHADT|2012-06-30 18:15:00-04|2019-12-31 17:15:00-05
--> AAA5BBB|2012-07-01 12:00:00-04|2020-01-01 12:00:00-05
--> CET-1CEST,M3.5.0,M10.5.0/3|2012-07-01 06:00:00-04|2020-01-01 06:00:00-05
--> <+11>-11<+12>,M10.1.0,M4.1.0/3|2012-06-30 21:00:00-04|2019-12-31 19:00:00-05
--> X3Y,J60,J300|2012-07-01 10:00:00-04|2020-01-01 10:00:00-05
select '1850-01-01 LMT'::timestamptz::text;
--> 1850-01-01 00:00:00-04:56:02
set timezone = 'Asia/Shanghai';
select '2021-03-05 04:05 CST'::timestamptz::text;
--> 2021-03-05 04:05:00+08
set timezone = 'CST7CDT,M4.1.0,M10.5.0';
select (timestamptz '2021-04-03 12:00' + interval '24 hours')::text, '2021-07-01 00:00 CDT'::timestamptz::text;
--> 2021-04-04 13:00:00-06|2021-07-01 00:00:00-06
select '049506'::time;
--> ERROR 22008
