select digest('a', 'md5');
--> ERROR 42883
create extension pgcrypto;
create extension pgcrypto;
--> ERROR 42710
create extension if not exists pgcrypto;
--> NOTICE 42710 extension "pgcrypto" already exists, skipping
create extension if not exists plpgsql;
--> NOTICE 42710 extension "plpgsql" already exists, skipping
create extension no_such_extension;
--> ERROR 0A000
create schema tools;
create extension "uuid-ossp" with schema tools version '1.1';
select extname, extversion, extnamespace::regnamespace from pg_extension order by 1;
--> pgcrypto|1.4|public
--> plpgsql|1.0|pg_catalog
--> uuid-ossp|1.1|tools
select installed_version from pg_available_extensions where name in ('citext', 'pgcrypto') order by name;
--> NULL
--> 1.4

select encode(digest('abc', 'SHA1'), 'hex'), encode(digest('\x00'::bytea, 'sha512'), 'hex'), encode(hmac('data', 'key', 'sha256'), 'hex'), encode(hmac('', '', 'md5'), 'hex'), digest(null::text, 'md5');
--> a9993e364706816aba3e25717850c26c9cd0d89d|b8244d028981d693af7b456af8efa4cad63d282e19ff14942c246e50d9351d22704a802a71c3580b6370de4ceb293c324a8423342557d4e5c38438f0e36910ee|5031fe3d989c6d1537a013fa6e739da23463fdaec3b70137d828e36ace221bd0|74e6f7298a9c2d168935f58c001bad88|NULL
select digest('abc', 'crc');
--> ERROR 22023
select length(gen_random_bytes(16)), uuid_extract_version(public.gen_random_uuid());
--> 16|4
select gen_random_bytes(2000);
--> ERROR 39000
select p, crypt(p, '$2a$04$abcdefghijklmnopqrstuv'), crypt(p, '$1$saltsaltsalt'), crypt(p, '$5$pepper'), crypt(p, '$6$rounds=1001$0123456789abcdefXYZ$old') from unnest(array['', 'pässword', repeat('long ', 20)]) p;
--> |$2a$04$abcdefghijklmnopqrstuubyCG3zY1GIXMyxfivm.ClDiInHzxjiq|$1$saltsalt$5Jhcit4zN9UlGiA0txPkO0|$5$pepper$LggumTBv3ySA/PCm0WgonMMmnaDLwY/zrkYJftIZ5g5|$6$rounds=1001$0123456789abcdef$.hVA5UF88nIIMTfxmUPnm5Gp/6G806GCWtHDBDgBqOgaXV/HDE/p.Z8fpdEzpDdpjuI1DA9Jq6FMU4zA/ymWk.
--> pässword|$2a$04$abcdefghijklmnopqrstuum174eFeoTj0DHmtuueFaS3Wde4P7wHG|$1$saltsalt$QgbQ7EUpcKNQTLgSVL4qr/|$5$pepper$KqVmEkjc4wKKKfmvRisO0Pf32vI5sZoL8WmsUz8lglA|$6$rounds=1001$0123456789abcdef$rBOh12uxGk3hQobRkTo.80d.DvNid4eQsok46H/LC3RsFzi5bWtAAE5BtvWOuOl6.rqr.B7bDJC22ejP/1jMQ0
--> long long long long long long long long long long long long long long long long long long long long |$2a$04$abcdefghijklmnopqrstuuIAle5L4ue5XyAG2HTzAX6K2n8ZK1yhi|$1$saltsalt$tS1Ki62YYCrErKyBmKqkx.|$5$pepper$DZlFR.90UyE9dkBrIOlXRRF8odBDp7wwJwdlnQ7L/sC|$6$rounds=1001$0123456789abcdef$E0RVY6IpIDwNWBy3CJh.SKZZtSACo1IR/ds4y.B3XDF1hJ9/CZZ75cTEtI1gSfZcW2KthlcJCCbaGx3u130yk0
select m, crypt('secret', h) = h, crypt('wrong', h) = h, length(h) from unnest(array['bf', 'md5', 'sha256crypt', 'sha512crypt']) m, crypt('secret', gen_salt(m)) h;
--> bf|t|f|60
--> md5|t|f|34
--> sha256crypt|t|f|75
--> sha512crypt|t|f|118
select gen_salt('bf', 3);
--> ERROR 22023
select crypt('a', '$2a$04$short');
--> ERROR 22023
set statement_timeout = '50ms';
select crypt('a', gen_salt('bf', 25));
--> ERROR 57014
reset statement_timeout;
select c, encode(encrypt_iv('sixteen byte msg', 'key', 'iv', c), 'hex'), convert_from(decrypt(encrypt('sixteen byte msg', 'a key of more than 16', c), 'a key of more than 16', c), 'UTF8') from unnest(array['aes', 'aes-ecb/pad:none', 'aes-cfb']) c;
--> aes|ab6888fbcf0e9815c1e012c2412cb074eb5062a83afd603782d772d0059922ff|sixteen byte msg
--> aes-ecb/pad:none|42a84f3ee1de9921b13aba31f4170e91|sixteen byte msg
--> aes-cfb|7f20e75747fdd4d12cef370152ec6a4e|sixteen byte msg
select decrypt('\x00', 'key', 'aes');
--> ERROR 39000

select uuid_generate_v4();
--> ERROR 42883
select tools.uuid_nil(), tools.uuid_ns_x500(), tools.uuid_generate_v3(tools.uuid_ns_url(), 'é'), tools.uuid_generate_v5(tools.uuid_ns_dns(), 'example.org');
--> 00000000-0000-0000-0000-000000000000|6ba7b814-9dad-11d1-80b4-00c04fd430c8|cf43a1a7-73ba-3f29-a1f8-6a00e2deece6|aad03681-8b63-5304-89e0-8ca8f49461b5
select uuid_extract_version(tools.uuid_generate_v1mc()), uuid_extract_timestamp(tools.uuid_generate_v1()) between now() - interval '1 min' and now() + interval '1 min';
--> 1|t
do $$ begin perform tools.uuid_generate_v4(); raise notice '%', tools.uuid_ns_oid(); end $$;
--> NOTICE 00000 6ba7b812-9dad-11d1-80b4-00c04fd430c8
create table things (id uuid default tools.uuid_generate_v4(), n int);
insert into things (n) values (1), (2);
select count(distinct id) from things;
--> 2
--! message
drop function tools.uuid_nil();
--> ERROR 2BP01 cannot drop function tools.uuid_nil() because extension uuid-ossp requires it
drop extension "uuid-ossp";
--> ERROR 2BP01
drop extension "uuid-ossp" cascade;
--> NOTICE 00000 drop cascades to default value for column id of table things
select tools.uuid_nil();
--> ERROR 42883
drop extension if exists "uuid-ossp";
--> NOTICE 00000 extension "uuid-ossp" does not exist, skipping

select 'a'::citext;
--> ERROR 42704
begin;
create extension citext;
rollback;
create extension citext;
comment on extension citext is 'for addresses';
create table people (email citext primary key, aliases citext[] check (aliases[1] <> 'ROOT'));
insert into people values ('Bob@Example.org', '{Rob}'), ('alice@example.org', null), ('ÉVA@example.org', '{}');
insert into people values ('BOB@example.ORG');
--> ERROR 23505
insert into people values ('x', '{root}');
--> ERROR 23514
select email from people where email = 'bob@example.org' and 'ROB' = any (aliases);
--> Bob@Example.org
select count(*) from people where email = 'bob@example.org'::text;
--> 0
select email, email like '%EXAMPLE%', email ~ '^b', length(email), strpos(email, 'EX'), replace(email, 'EXAMPLE', 'x'), split_part(email, '@E', 1), regexp_replace(email, 'ORG', 'net') from people order by email;
--> alice@example.org|t|f|17|7|alice@x.org|alice|alice@example.net
--> Bob@Example.org|t|t|15|5|Bob@x.org|Bob|Bob@Example.net
--> ÉVA@example.org|t|f|15|5|ÉVA@x.org|ÉVA|ÉVA@example.net
select min(email), max(email), count(distinct left(email, 0)::citext || 'a') from people;
--> alice@example.org|ÉVA@example.org|1
select count(distinct x::citext) from unnest(array['a', 'A', 'b']) x;
--> 2
create table nicknames (name text unique);
insert into nicknames values ('Al'), ('AL');
alter table nicknames alter name type citext;
--> ERROR 23505
create view shouting as select email from people where email = 'ALICE@EXAMPLE.ORG';
select * from shouting;
--> alice@example.org
drop type citext;
--> ERROR 2BP01
drop extension citext;
--> ERROR 2BP01
drop view shouting;
alter table people drop aliases;
drop extension citext cascade;
--> NOTICE 00000 drop cascades to column email of table people
select 'a'::citext;
--> ERROR 42704
create extension citext schema tools;
select 'a'::tools.citext::text;
--> a
drop schema tools cascade;
--> NOTICE 00000 drop cascades to extension citext
select extname from pg_extension order by 1;
--> pgcrypto
--> plpgsql
