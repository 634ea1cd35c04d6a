set timezone = 'Europe/Berlin';
--! columns
select date '2024-02-28' + 2, date '2024-03-01' - date '2023-03-01', date '2024-01-31' + interval '1 month', date '2024-01-01' + time '10:00', time '23:00' + interval '2 h', time '01:00' - time '03:00';
--> ?column? date|?column? int4|?column? timestamp|?column? timestamp|?column? time|?column? interval
--> 2024-03-01|366|2024-02-29 00:00:00|2024-01-01 10:00:00|01:00:00|-02:00:00
-- A day follows the calendar, and 24 hours do not.
select (t + interval '1 day')::text, (t + interval '24 hours')::text, t + interval '1 day' - t, (t - interval '6 months')::text from (values (timestamptz '2024-03-30 12:00')) v (t);
--> 2024-03-31 12:00:00+02|2024-03-31 13:00:00+02|23:00:00|2023-09-30 12:00:00+02
select (timestamp '2024-07-01 12:00' at time zone 'Asia/Tokyo')::text, timestamptz '2024-07-01 12:00Z' at time zone 'PST', timestamptz '2024-07-01 12:00Z' at time zone interval '-3:30', timestamptz '2024-07-01 12:00Z' at time zone '+02';
--> 2024-07-01 05:00:00+02|2024-07-01 04:00:00|2024-07-01 08:30:00|2024-07-01 10:00:00
select now() at time zone 'Nowhere';
--> ERROR 22023
select date '2024-01-01' = timestamp '2024-01-01', date '2024-01-01' < timestamptz '2024-01-01 00:00Z', date '3000000-01-01' > timestamp '2024-01-01', date '3000000-01-01' < timestamp 'infinity', date '-infinity' = timestamptz '-infinity';
--> t|t|t|t|t
select date '3000000-01-01'::timestamp;
--> ERROR 22008
select timestamp '294276-12-31' + interval '1 day';
--> ERROR 22008
select timestamp 'infinity' + interval '-infinity';
--> ERROR 22008
select timestamp 'infinity' - timestamp '2000-01-01', (timestamp '2000-01-01' - interval 'infinity')::text, isfinite(date 'infinity' + 1), interval 'infinity' * -2;
--> infinity|-infinity|f|-infinity
select interval '1 mon 1 day 1 hour' * 1.5, interval '1 mon' / 7, -interval '1 day -1 hour', 3 * interval '1 s', interval '1 day' = '24 hours', interval '1 mon' > '29 days';
--> 1 mon 16 days 13:30:00|4 days 06:51:25.6896|-1 days +01:00:00|00:00:03|t|t
select interval '1 day' / 0;
--> ERROR 22012
select interval '2147483647 days' + '1 day';
--> ERROR 22008
select interval 'infinity' * 0;
--> ERROR 22008
select justify_hours('50 hours'), justify_days('-65 days'), justify_interval('1 mon -1 hour'), justify_hours('1 day -1 hour'), justify_days('1 mon -1 day');
--> 2 days 02:00:00|-2 mons -5 days|29 days 23:00:00|23:00:00|29 days
select age(timestamp '2024-03-01', '2023-01-31 12:00'), age(timestamp '2023-01-31 12:00', '2024-03-01'), age(timestamptz '2024-07-01', '2024-01-01');
--> 1 year 1 mon 12:00:00|-1 years -1 mons -12:00:00|6 mons
select make_date(-44, 3, 15)::text, make_time(8, 15, 23.5), make_timestamptz(2024, 7, 1, 0, 0, 0, '+2')::text, make_interval(weeks => 1, secs => 1.5), to_timestamp(1e9 + 0.5)::text;
--> 0044-03-15 BC|08:15:23.5|2024-07-01 00:00:00+02|7 days 00:00:01.5|2001-09-09 03:46:40.5+02
select make_date(2023, 2, 29);
--> ERROR 22008
select date_bin('15 min', timestamp '2024-01-01 10:44', '2030-01-01 00:05');
--> 2024-01-01 10:35:00
select u, extract(year from d), date_part(u, t), pg_catalog.extract(u, t), pg_catalog.extract(u, timestamp '0101-01-01 BC' + interval '0 s' * length(u)) from unnest(array['microseconds', 'milliseconds', 'second', 'hour', 'day', 'week', 'quarter', 'year', 'decade', 'century', 'millennium', 'dow', 'isodow', 'doy', 'isoyear', 'julian', 'epoch']) u, (values (date '2000-01-02', timestamptz '2000-01-02 03:04:05.678')) v (d, t);
--> microseconds|2000|5678000|5678000|0
--> milliseconds|2000|5678|5678.000|0.000
--> second|2000|5.678|5.678000|0.000000
--> hour|2000|3|3|0
--> day|2000|2|2|1
--> week|2000|52|52|1
--> quarter|2000|1|1|1
--> year|2000|2000|2000|-101
--> decade|2000|200|200|-10
--> century|2000|20|20|-2
--> millennium|2000|2|2|-1
--> dow|2000|0|0|1
--> isodow|2000|7|7|1
--> doy|2000|2|2|1
--> isoyear|2000|1999|1999|-101
--> julian|2000|2451546.1278434955|2451546.12784349537037037037|1684536.0000000000000000000000000000
--> epoch|2000|946778645.678|946778645.678000|-65322892800.000000
select u, pg_catalog.extract(u, interval '-25 years -7 mons 17 days 30:04:05.5') from unnest(array['second', 'minute', 'hour', 'day', 'week', 'month', 'quarter', 'year', 'decade', 'epoch']) u;
--> second|5.500000
--> minute|4
--> hour|30
--> day|17
--> week|2
--> month|-7
--> quarter|-3
--> year|-25
--> decade|-2
--> epoch|-805506954.500000
select extract(timezone from timestamptz '2024-07-01'), extract(epoch from date '2024-01-01'), extract(epoch from time '01:00'), extract(year from date 'infinity'), extract(month from timestamp 'infinity');
--> 7200|1704067200|3600.000000|Infinity|NULL
select extract(hour from date '2024-01-01');
--> ERROR 0A000
select extract(fortnight from now());
--> ERROR 22023
select u, date_trunc(u, timestamptz '2024-10-27 01:30:45.678Z')::text, date_trunc(u, timestamp '0055-08-10 03:30 BC')::text from unnest(array['second', 'hour', 'day', 'week', 'quarter', 'decade', 'century', 'millennium']) u;
--> second|2024-10-27 02:30:45+01|0055-08-10 03:30:00 BC
--> hour|2024-10-27 02:00:00+01|0055-08-10 03:00:00 BC
--> day|2024-10-27 00:00:00+02|0055-08-10 00:00:00 BC
--> week|2024-10-21 00:00:00+02|0055-08-05 00:00:00 BC
--> quarter|2024-10-01 00:00:00+02|0055-07-01 00:00:00 BC
--> decade|2020-01-01 00:00:00+01|0061-01-01 00:00:00 BC
--> century|2001-01-01 00:00:00+01|0100-01-01 00:00:00 BC
--> millennium|2001-01-01 00:00:00+01|1000-01-01 00:00:00 BC
select date_trunc('hour', interval '1 year 2 days 03:04'), date_trunc('quarter', interval '17 months 1 day'), date_trunc('day', timestamptz '2024-01-01 20:00Z', 'Asia/Tokyo')::text;
--> 1 year 2 days 03:00:00|1 year 3 mons|2024-01-01 16:00:00+01
select t::text from generate_series(timestamptz '2024-03-30', '2024-04-01', '1 day') t;
--> 2024-03-30 00:00:00+01
--> 2024-03-31 00:00:00+01
--> 2024-04-01 00:00:00+02
select * from generate_series(timestamp '2024-01-31', '2024-04-01', '1 month');
--> 2024-01-31 00:00:00
--> 2024-02-29 00:00:00
--> 2024-03-29 00:00:00
