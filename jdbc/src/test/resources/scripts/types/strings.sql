select length('añb日本語 😀 tail'), octet_length('é'), bit_length('é'), length('ab  '::char(4)), octet_length('ab'::char(4));
--> 13|2|16|2|4
select substring('héllo wörld, again' from 2 for 9), substr('hello', 0, 3), substr('hello', -5, 2), substr('hello', 4), substr('hello', 2, 2147483647);
--> éllo wörl|he||lo|ello
select substr('hello', 1, -1);
--> ERROR 22011
select left('héllo', 2), left('héllo', -2), right('héllo', 4), right('héllo', -1), right('abc', 9), left('abc', -9), reverse('a😀é');
--> hé|hél|éllo|éllo|abc||é😀a
select position('l' in 'héllo'), strpos('abc', ''), strpos('abc', 'x'), overlay('héllo' placing 'EE' from 2 for 3), starts_with('abc', 'ab');
--> 3|1|0|hEEo|t
select trim('  a '), trim(leading 'éx' from 'xéaé'), rtrim('aéé', 'é'), lpad('é', 4, 'ab'), rpad('hello', 2), rpad('a', 3, ''), lpad('a', -1) = '';
--> a|aé|a|abaé|he|a|t
select replace('aaa', 'aa', 'b'), replace('abc', '', 'x'), translate('héllo', 'él', 'E'), repeat('ab', 3), repeat('a', -1) = '', repeat('', 5) = '';
--> ba|abc|hEo|ababab|t|t
select repeat('abc', 1000000000);
--> ERROR 54000
select split_part('a,b,,c', ',', 2), split_part('a,b,,c', ',', -1), split_part('a', ',', 2) = '', split_part('a', '', 1);
--> b|c|t|a
select upper('straße é'), lower('ÀB'), initcap('élan o''neil 2nd'), ascii('é'), chr(8364), md5('abc'), crc32('abc'), sha224('');
--> STRAßE É|àb|Élan O'Neil 2nd|233|€|900150983cd24fb0d6963f7d28e17f72|891568578|\xd14a028c2a3a2bc9476102bb288234c415a2b01f828ea62ac5b3e42f
select chr(0);
--> ERROR 54000
select 'a' || 1 || true || 1.50, 2 || 'b'::char(3) || 'c', concat(1, null, true, 'x'), concat_ws('-', null, 1, 2), concat_ws(null, 1);
--> a1true1.50|2bc|1tx|1-2|NULL
select format('%s|%I|%L|%%|%L', 1, 'A b', 'it''s', null), format('%2$s %s %1$5s|%-5s|', 'a', 'b', 'c'), format('%*s|%*2$s|', -3, 4, 'x', 'y');
--> 1|"A b"|'it''s'|%|NULL|b c     a|b    ||4  |   x|
select format('%s %s', 1);
--> ERROR 22023
select format('%d', 1);
--> ERROR 22023
select format('%I', null);
--> ERROR 22004
select quote_ident('select'), quote_ident('a"b'), quote_ident('plain'), quote_literal('a\b'''), quote_literal(1.5), quote_nullable(null::int);
--> "select"|"a""b"|plain|E'a\\b'''|'1.5'|NULL
select 'abc' like 'a%', 'abc' like '_b_', 'é' like '_', 'abc' like '%c%c', 'a%' like 'a\%', '' like '%', 'abab' like '%ab', 'abc' like '%_', 'a' like '%__';
--> t|t|t|f|t|t|t|t|f
select 'ÉA' ilike 'é%', 'a_' like 'a#_' escape '#', 'a\' like 'a\' escape '', 'ab'::char(3) like 'ab', 'x' not like 'x%', '0123456789ff' like '%ff%';
--> t|t|t|f|f|t
select repeat('a', 200) like repeat('%a', 100) || '%b';
--> f
select 'ab' like 'a\';
--> ERROR 22025
-- Lengths and padding.
select 'abcdef'::varchar(3), 'éé'::char(3) || '|', 'a '::char(2) = 'a'::char(5), 'a '::varchar = 'a', length(repeat('é', 40)::name), 'xyz'::"char", 65::"char";
--> abc|éé||t|f|31|x|A
create table labels (v varchar(3), c char(3));
insert into labels values ('éé    ', 'a'), ('abc', 'abc  ');
--! message
insert into labels (v) values ('abcd');
--> ERROR 22001 value too long for type character varying(3)
insert into labels (c) values ('abcd');
--> ERROR 22001
select v, c, length(v), c::text from labels order by v;
--> abc|abc|3|abc
--> éé |a  |3|a
-- Binary strings.
select '\x00 Ff'::bytea, 'a\\\001'::bytea, '\x01'::bytea || '\x02', substr('\x010203'::bytea, 2, 1), get_byte('\xff', 0), set_bit('\x00'::bytea, 1, 1), btrim('\x000100'::bytea, '\x00');
--> \x00ff|\x615c01|\x0102|\x02|255|\x02|\x01
select '\x0'::bytea;
--> ERROR 22023
select '\9'::bytea;
--> ERROR 22P02
select encode('a\000\377', 'escape'), encode('abcd', 'base64'), decode('YWJj ZA==', 'base64'), decode('6a', 'hex'), length(encode(repeat('a', 114)::bytea, 'base64'));
--> a\000\377|YWJjZA==|\x61626364|\x6a|154
select decode('YWJjZA', 'base64');
--> ERROR 22023
--! message
select convert_from('\x61c328', 'UTF8');
--> ERROR 22021 invalid byte sequence for encoding "UTF8": 0xc3 0x28
set bytea_output = escape;
select '\x615c0a80'::bytea::text;
--> a\\\012\200
reset bytea_output;
select convert_to('é€', 'WIN1252')::text, convert_from('\xe9', 'latin1'), convert('\xa4', 'ISO-8859-15', 'utf-8')::text, length('\xc3a9'::bytea, 'UTF8');
--> \xe980|é|\xe282ac|1
select convert_to('€', 'LATIN1');
--> ERROR 22P05
select n, hashtext(left('the quick brown fox jumps', n)), hashtextextended(left('the quick brown fox jumps', n), n * -7) from unnest(array[0, 3, 9, 11, 12, 25]) n;
--> 0|-1477818771|-6939563903564495251
--> 3|600074762|8258407303099502987
--> 9|-1729394027|5685491791239368362
--> 11|-1908858520|6910624405566216022
--> 12|1889281494|-7846791135971996844
--> 25|84238858|3812599243453476443
select hashint4(-1), hashint8(-1), hashint8(5000000000), hashint8extended(-5000000000, 3), hashint2(7::int2);
--> 385747274|385747274|-694934712|5112412090131384660|-978793473
