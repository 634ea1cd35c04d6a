-- Conditions and aggregates that reach an index by a detour.
create function steps(query text, pattern text) returns int language plpgsql as $$
declare line text; n int := 0;
begin
    for line in execute 'explain (costs off) ' || query loop n := n + (line ~ pattern)::int; end loop;
    return n;
end $$;
create table herd (id int primary key, born date, seen timestamptz, tonnes numeric);
insert into herd select n, date '2000-01-01' + n, timestamptz '2000-01-01Z' + n * interval '1 hour', n / 10.0 from generate_series(1, 5000) n;
insert into herd values (-2147483648, '-infinity', '-infinity', '-Infinity'), (2147483647, 'infinity', 'infinity', 'NaN'), (0, null, null, null);
create index on herd (born);
create index on herd (seen);
create index on herd (tonnes);
create table calves (id int primary key, born date);
insert into calves select n, date '1990-01-01' + n from generate_series(4000, 9000) n;
analyze herd, calves;
-- A value in a range.
select steps('select * from herd where id <@ int4range(5, 10)', 'Seq Scan'), steps($$select * from herd where daterange('2000-01-05', '2000-01-09') @> born$$, 'Seq Scan');
--> 0|0
select array_agg(id order by id) from herd where id <@ int4range(5, 8);
--> {5,6,7}
select array_agg(id order by id) from herd where id <@ int4range(null, 2);
--> {-2147483648,0,1}
select array_agg(id order by id) from herd where id <@ int4range(4999, null);
--> {4999,5000,2147483647}
select count(*) from herd where id <@ 'empty'::int4range;
--> 0
select count(*) from herd where id <@ null::int4range;
--> 0
select count(*) from herd where not id <@ int4range(5, 8);
--> 5000
select array_agg(id order by id) from herd where id <@ '{[2,4),[7,8]}'::int4multirange;
--> {2,3,7,8}
select count(*) from herd where born <@ '(,)'::daterange and id <> 0;
--> 5002
select array_agg(id order by id) from herd where seen <@ tstzrange('2000-01-01 01:00Z', '2000-01-01 03:00Z', '(]');
--> {2,3}
select array_agg(id order by id) from herd where seen <@ tstzrange('2000-07-27 07:00Z', 'infinity');
--> {4999,5000}
select array_agg(id order by id) from herd where tonnes <@ numrange(499.9, null, '()');
--> {5000,2147483647}
select r, count(id) from (values (int4range(1, 4)), ('empty'), (null), ('(,0]')) v (r) left join herd on id <@ r group by r order by r;
--> empty|0
--> (,1)|2
--> [1,4)|3
--> NULL|0
-- The ends of subqueries and unions.
create view everyone as select id, born from herd union all select id, born from calves;
select steps('select max(id) from (select * from herd) s', 'Seq Scan'), steps('select min(id), max(id) from everyone', 'Seq Scan');
--> 0|0
select min(id), max(id), min(born), max(born) from everyone;
--> -2147483648|2147483647|-infinity|infinity
select min(id), max(id) from everyone where id between 10 and 8000;
--> 10|8000
select max(id) from everyone where id between -9 and -5;
--> NULL
select max(id) from (select id from herd order by id limit 4) s;
--> 2
select max(c) from (select calves.id c from herd left join calves using (id)) s;
--> 5000
select id, (select max(e.id) from everyone e where e.id < herd.id) from herd where id in (0, 7) order by id;
--> 0|-2147483648
--> 7|6
-- Later keys are tested in the index, and its rows come in batches.
create table walks (day int, leg bigint, hour smallint, km int, note text);
insert into walks select n / 20, nullif(n % 20 - 10, 3), n % 7, nullif(n % 13, 0), repeat('x', case when n % 900 = 0 then 30000 else n % 5 end) from generate_series(1, 30000) n;
create index on walks (day, leg desc, hour);
alter table walks add column kind text default 'old';
update walks set kind = 'new' where day = 50;
--> changed 20
analyze walks;
set enable_seqscan = off;
set enable_bitmapscan = off;
select count(*), sum(km), sum(length(note)), min(kind) from walks where day < 300 and leg = -10;
--> 299|1794|180000|new
select count(*), sum(km), max(length(note)) from walks where day < 300 and leg > -2 and 4 >= leg and hour < 3;
--> 644|3856|4
select count(*), sum(km) from walks where day < 300 and leg > 9223372036854775807;
--> 0|NULL
select count(*), sum(km) from walks where day < 300 and hour = 6;
--> 857|5136
select kind, count(km), sum(length(note)) from walks where day between 40 and 400 group by kind order by kind;
--> new|18|40
--> old|6647|254400
select day, leg from walks where day < 300 and leg <= -9 and hour = 0 order by day desc, leg limit 3;
--> 295|-9
--> 294|-10
--> 288|-9
