-- This first section makes the data. Each later one is a case; its lines that start with ! prepare each run, untimed.
create schema sweep;
set search_path = sweep;
set timezone = 'Europe/Berlin';
create type mood as enum ('calm', 'keen', 'tired', 'cross');
create table t (
    id int primary key, grp int, big bigint, price numeric(12, 2), ratio float8, name text, code char(8), day date,
    at timestamptz, span interval, key uuid, doc jsonb, tags int[], host inet, raw bytea, during int4range, mood mood);
insert into t
select n, n % (1 + $rows / 100), n * 2654435761 % 1000000007, n % 9973 * 0.37, n % 1021 / 8.0,
       'item ' || md5(n::text), left(md5(n::text), 6), date '2020-01-01' + n % 2000,
       timestamptz '2020-01-01Z' + n * interval '1013 s', n * interval '61 s', md5(n::text)::uuid,
       jsonb_build_object('id', n, 'kind', 'k' || n % 50, 'size', jsonb_build_object('w', n % 17, 'h', n % 31),
                          'marks', jsonb_build_array(n % 3, n % 5, n % 7)),
       array[n % 11, n % 101, n % 1009, n % 5, n % 3], '10.0.0.0'::inet + n, decode(md5(n::text), 'hex'),
       int4range(n, n + n % 20 + 1), (enum_range(null::mood))[1 + n % 4]
from generate_series(1, $rows) n;
create index on t (grp);
create index on t (at);
create index on t using gin (doc);
create index on t using gin (tags);
create table texts as
select id, big::text big, price::text price, ratio::text ratio, day::text as day, at::text at, span::text span,
       key::text key, doc::text doc, tags::text tags, host::text host from t;
create table groups as select distinct grp id, 'group ' || grp label from t;
alter table groups add primary key (id);
create table tree as select n id, n / 3 parent from generate_series(1, $rows) n;
create index on tree (parent);
create table parts (id int, day date, price numeric) partition by range (day);
do $$ begin for n in 0..19 loop
    execute format('create table parts_%s partition of parts for values from (%L) to (%L)',
                   n, date '2020-01-01' + 100 * n, date '2020-01-01' + 100 * n + 100);
end loop; end $$;
create table target (id int primary key, total bigint, note text);
create table children (id int, grp int references groups);
create table audited (id int, total bigint, changed int);
create table audit (id int);
create function stamp() returns trigger language plpgsql as $$ begin new.changed := new.id * 2; return new; end $$;
create function note() returns trigger language plpgsql as $$ begin insert into audit values (new.id); return null; end $$;
create trigger stamp before insert on audited for each row execute function stamp();
create trigger note after insert on audited for each row execute function note();
create table bulky (id int, body text);
create table books as
select n id, (select string_agg(md5((n + m % 700)::text), ' ') from generate_series(1, 2000) m) body
from generate_series(1, 1 + $rows / 500) n;
create function twice(int) returns int language sql immutable as 'select $1 * 2';
create function grade(n int) returns text language plpgsql as $$
begin return case when n % 3 = 0 then 'a' else 'b' end || n % 10; end $$;
create function walk() returns bigint language plpgsql as $$
declare r record; total bigint := 0;
begin for r in select id, grp from t loop total := total + r.id - r.grp; end loop; return total; end $$;
create function probe() returns bigint language plpgsql as $$
declare v bigint; total bigint := 0;
begin for n in 1..$rows loop select big into v from t where id = n; total := total + v; end loop; return total; end $$;
do $$ begin for n in 1..$rows / 100 loop
    execute format('create table many_%s (id int primary key, a text not null, b int default 1, c date)', n);
end loop; end $$;
--- integer arithmetic
select sum((id * 3 + grp) % 7 + big / 11) from t
--- float arithmetic
select max(sqrt(ratio) * 2 + ratio / 3), round(sum(ratio)) from t
--- numeric arithmetic
select sum(price * 1.19 - price / 3), max(round(price, 1)) from t
--- numeric functions
select sum(round(sqrt(price), 6)), sum(round(ln(price + 1), 6)) from t where id % 10 = 0
--- numeric grouping
select count(*) from (select price from t group by price) s
--- statistics
select round(stddev(price), 4), percentile_disc(0.9) within group (order by big), mode() within group (order by day) from t
--- text functions
select sum(length(upper(name) || replace(name, 'a', 'xy') || substr(name, 3, 9)) + position('ab' in name)) from t
--- text splitting and formatting
select max(format('%s:%I', split_part(name, ' ', 2), code)), max(lpad(btrim(code), 12, '0')) from t
--- like
select count(*) filter (where name like '%abc%'), count(*) filter (where name ilike 'ITEM A%') from t
--- regular expression test
select count(*) from t where name ~ '[a-f]{3}\d{2}[a-c]'
--- regular expression replace
select max(regexp_replace(name, '(\d+)([a-f])', '\2\1', 'g')) from t
--- hashes and encodings
select max(md5(name)), max(encode(sha256(raw), 'base64')) from t
--- date arithmetic
select count(distinct date_trunc('week', at)), sum(extract(hour from at + span)), max(day + 30) from t
--- date formatting
select max(to_char(at, 'YYYY-MM-DD HH24:MI')), max(to_char(price, '999G999D99')) from t
--- number output
select sum(length(big::text) + length(price::text) + length(ratio::text)) from t
--- number input
select sum(big::bigint), sum(price::numeric), max(ratio::float8) from texts
--- date output
select sum(length(day::text) + length(at::text) + length(span::text)) from t
--- date input
select max(day::date), max(at::timestamptz), max(span::interval) from texts
--- uuid and inet
select count(*) from texts where key::uuid > '80000000-0000-0000-0000-000000000000' and host::inet << '10.0.0.0/17'
--- ranges and enums
select mood, count(*) from t where during && int4range(50, $rows / 2) and not during @> 77 group by 1
--- bytea, bits and booleans
select max(length(raw || raw) + get_byte(raw, 3)), sum(bit_count(id::bit(20) & b'10101010101010101010')), bool_or(raw::text > '\xff') from t
--- intervals and time zones
select max(justify_hours(span * 2)), max(age(at, timestamptz '2019-05-05Z')), max(at at time zone 'Asia/Tokyo') from t
--- rows as values
select count(*) filter (where (grp, big) > (5, 1000)), max(length((id, name, day)::text)) from t
--- jsonb input
select count(doc::jsonb) from texts
--- jsonb output
select sum(length(doc::text)) from t
--- jsonb access
select sum((doc -> 'size' ->> 'w')::int), count(*) filter (where doc ? 'kind') from t
--- jsonb building
select length(jsonb_agg(jsonb_build_object('id', id, 'name', name))::text), max(jsonb_set(doc, '{size,w}', '0')::text) from t
--- jsonpath
select count(*) from t where jsonb_path_exists(doc, '$.marks[*] ? (@ > 5)')
--- json of rows
select length(json_agg(s)::text) from (select id, name, price, at from t) s
--- array input and output
select sum(length(tags::int[]::text)) from texts
--- array operators
select sum(tags[2] + cardinality(tags || id)), count(*) filter (where 7 = any (tags)) from t
--- unnest and array_agg
select sum(cardinality(ids)) from (select array_agg(id) ids from t, unnest(tags) tag group by tag) s
--- GIN search
select (select count(*) from t where doc @> '{"kind": "k7", "size": {"w": 3}}'), (select count(*) from t where tags @> '{100, 7}')
--- GIN build
!drop index if exists extra;
create index extra on t using gin (doc jsonb_path_ops)
--- index build
!drop index if exists extra;
create index extra on t (code, price)
--- index range
select sum(price) from t where at between '2020-01-01' and timestamptz '2020-01-01' + $rows * interval '20 s'
--- rows to the client
select id, big, price, name, at from t
--- hash join
select label, sum(price) from t join groups g on g.id = grp group by 1
--- large join
select count(*), max(a.name) from t a join texts b on b.id = a.id where a.name <> b.key
--- semi and anti joins
select count(*) from t where exists (select from tree where parent = t.id) and id not in (select id * 7 from groups)
--- correlated subquery
select sum((select max(price) from t where grp = g.id)) from groups g
--- lateral top-n
select sum(s.id) from groups g, lateral (select id from t where grp = g.id order by big limit 3) s
--- many groups
select count(*), max(n) from (select name, count(*) n from t group by name) s
--- count distinct
select grp % 10, count(distinct day) from t group by 1
--- grouping sets
select count(*), sum(total) from (select sum(price) total from t group by cube (grp, mood)) s
--- set operations
select count(*) from (select big from t union select id from t except select parent from tree) s
--- sort
select max(n) from (select row_number() over (order by name) n, doc from t) s where doc is not null
--- sort that spills
begin; set local work_mem = '256kB'; select md5(string_agg(code, '')) from (select code from t order by name) s; commit
--- join that spills
begin; set local work_mem = '256kB'; select count(*), max(b.doc) from t a join texts b on b.key = a.key::text; commit
--- ranking windows
select sum(r + l) from (select rank() over w r, lag(id, 1, 0) over w l from t window w as (partition by grp order by big)) s
--- moving windows
select max(s), max(m) from (select sum(price) over w s, max(big) over w m from t window w as (order by id rows 20 preceding)) s
--- recursive CTE
with recursive below as (select 1 id, 0 depth union all select c.id, depth + 1 from below b join tree c on c.parent = b.id)
select count(*), max(depth) from below
--- generate_series
select sum(n) from generate_series(1, $rows * 10) n
--- SQL function
select sum(twice(id)) from t
--- PL/pgSQL function
select max(grade(id)) from t
--- PL/pgSQL loop over rows
select walk()
--- PL/pgSQL statements
select probe()
--- insert
!truncate target;
insert into target select id, big, name from t
--- update
!truncate target; insert into target select id, big, name from t;
update target set total = total + 1
--- delete
!truncate target; insert into target select id, big, name from t;
delete from target where id % 2 = 0
--- upsert
!truncate target; insert into target select id, big, name from t where id % 2 = 0;
insert into target select id, big, name from t on conflict (id) do update set total = target.total + excluded.total
--- merge
!truncate target; insert into target select id, big, name from t where id % 2 = 0;
merge into target using t on t.id = target.id when matched then update set total = 0 when not matched then insert values (t.id, 1, name)
--- triggers
!truncate audited, audit;
insert into audited select id, big from t
--- foreign keys
!truncate children;
insert into children select id, grp from t
--- partition routing
!truncate parts;
insert into parts select id, day, price from t
--- partition scan
select count(*), sum(price) from parts where day < '2021-01-01'
--- large value writes
!truncate bulky;
insert into bulky select id, body || id from books
--- large value reads
select sum(position('ffff' in body)) from books
--- DDL
create table made (id serial primary key, name text unique, grp int references groups);
alter table made add note text default 'none';
drop table made
--- table rewrite
!drop table if exists widened; create table widened as select id, grp, name from t;
alter table widened alter grp type bigint
--- catalog columns
select count(*) from information_schema.columns where table_schema = 'sweep' and table_name like 'many%'
--- catalog lookup
select attname, format_type(atttypid, atttypmod), pg_get_expr(adbin, adrelid)
from pg_attribute left join pg_attrdef on (adrelid, adnum) = (attrelid, attnum) where attrelid = 'many_1'::regclass and attnum > 0
--- catalog keys
select count(*) from pg_class c join pg_namespace n on n.oid = relnamespace join pg_index on indrelid = c.oid
join pg_attribute on attrelid = c.oid and attnum = any (indkey) where nspname = 'sweep' and indisprimary
