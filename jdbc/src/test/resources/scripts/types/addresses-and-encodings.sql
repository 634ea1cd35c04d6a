select '0800.2b01.0203'::macaddr, '8-0-2b-1-2-3'::macaddr, '08002b:010203'::macaddr8, ' ff00.2b01.0203.0405 '::macaddr8;
--> 08:00:2b:01:02:03|08:00:2b:01:02:03|08:00:2b:ff:fe:01:02:03|ff:00:2b:01:02:03:04:05
select '0800:2b01:0203'::macaddr;
--> ERROR 22P02
select '108:0:2b:1:2:3'::macaddr;
--> ERROR 22003
select '08:00-2b:01:02:03'::macaddr8;
--> ERROR 22P02
create table cards (a macaddr primary key, b macaddr8);
insert into cards values ('ff:00:2b:01:02:03', 'ff:00:2b:01:02:03'), ('08:00:2b:01:02:03', '08:00:2b:01:02:03:04:05');
select trunc(a), trunc(b), ~a, ~b, a & '00:00:00:ff:ff:ff', macaddr8_set7bit(b), a::macaddr8, macaddr_send(a) from cards order by b;
--> 08:00:2b:00:00:00|08:00:2b:00:00:00:00:00|f7:ff:d4:fe:fd:fc|f7:ff:d4:fe:fd:fc:fb:fa|00:00:00:01:02:03|0a:00:2b:01:02:03:04:05|08:00:2b:ff:fe:01:02:03|\x08002b010203
--> ff:00:2b:00:00:00|ff:00:2b:00:00:00:00:00|00:ff:d4:fe:fd:fc|00:ff:d4:00:01:fe:fd:fc|00:00:00:01:02:03|ff:00:2b:ff:fe:01:02:03|ff:00:2b:ff:fe:01:02:03|\xff002b010203
select b::macaddr from cards;
--> ERROR 22003
select convert_to('é€', 'win1252'), convert_to('日本', 'sjis'), convert_from('\xc6fccbdc', 'euc_jp'), convert('\xc1', 'koi8r', 'win1251'), length('\x93fa'::bytea, 'sjis');
--> \xe980|\x93fa967b|日本|\xe0|1
select convert_to('€', 'latin1');
--> ERROR 22P05
select convert_from('\x93', 'sjis');
--> ERROR 22021
select convert_to('a', 'nothing');
--> ERROR 22023
select pg_char_to_encoding('Shift_JIS'), pg_encoding_to_char(24), pg_encoding_max_length(6);
--> 35|WIN1252|4
select btint4cmp(1, 2), date_cmp_timestamp('2000-01-02', '2000-01-01'), text_lt('a', 'b'), array_larger(array[1], array[2]), int8smaller(1, 2);
--> -1|1|t|{2}|1
select setseed(0.5);
-->
select random(-1e30, 1e30), random(0, 0.999999);
--> -634797194891563240852051237054|0.679077
select to_char(12, '99.S'), current_time = current_time(7);
--> NOTICE 22023 TIME(7) WITH TIME ZONE precision reduced to maximum allowed, 6
--> 12|t
set standard_conforming_strings = off;
select 'a\\b', 'c\td' = E'c\td';
--> NOTICE 22P06 nonstandard use of \\ in a string literal
--> NOTICE 22P06 nonstandard use of escape in a string literal
--> a\b|t
do $$ begin raise notice 'x\101'; end $$;
--> NOTICE 22P06 nonstandard use of escape in a string literal
--> NOTICE 00000 xA
reset standard_conforming_strings;
set vacuum_cost_delay = 80.1;
show vacuum_cost_delay;
--> 80100us
set time zone interval '-08:30' hour to minute;
show timezone;
--> <-08:30>+08:30
create function keeps() returns text language plpgsql set work_mem = '1MB' as $$ begin set work_mem = '2MB'; return 'x'; end $$;
select keeps(), current_setting('work_mem');
--> x|2MB
set timezone = 'America/New_York';
select to_char(timestamptz '1943-06-01', 'TZ'), to_char(timestamptz '1945-09-01', 'TZ'), to_char(timestamptz '2020-06-01', 'TZ'), timestamptz '1943-06-01 00:00 EWT';
--> EWT|EPT|EDT|1943-06-01 00:00:00-04
set timezone = 'Asia/Dubai';
select to_char(timestamptz '2020-06-01', 'TZ'), timestamptz '2011-03-27 02:30 MSK';
--> +04|2011-03-27 02:30:00+04
select '00:1:82:1:2xxx:3'::macaddr;
--> ERROR 22P02
select 'xxxxxx:xxxxxx'::macaddr;
--> ERROR 22P02
