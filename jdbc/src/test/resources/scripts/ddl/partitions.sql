create table herd (id int primary key);
insert into herd values (1), (2);
create table sighting (
    gone int,
    id int generated always as identity,
    day date not null,
    herd int references herd on delete cascade,
    size int default 1 check (size > 0),
    primary key (id, day)
) partition by range (day);
alter table sighting drop gone;
create table broken (a int) partition by list (a, a);
--> ERROR 42P17
create table broken (a int) partition by range ((1));
--> ERROR 42P17
create table broken (a int, b int unique) partition by range (a);
--> ERROR 0A000
create table broken (a int) partition by range (a) with (fillfactor = 50);
--> ERROR 42809
create table broken partition of herd default;
--> ERROR 42P17
create table broken partition of sighting for values in ('2020-01-01');
--> ERROR 42P16
create table broken partition of sighting for values from ('2021-01-01') to ('2020-01-01');
--> ERROR 42P17
create table broken partition of sighting for values from (null) to (maxvalue);
--> ERROR 42P17
create table broken () inherits (sighting);
--> ERROR 42809

create table early partition of sighting (size default 5) for values from (minvalue) to ('2020-01-01');
create table broken partition of sighting for values from ('2019-01-01') to ('2021-01-01');
--> ERROR 42P17
create table rest partition of sighting default;
insert into sighting (day, herd) values ('2019-05-05', 1), ('2020-05-05', 2), ('2021-05-05', 1);
insert into early (day) values ('2018-01-01');
insert into early (day) values ('2022-01-01');
--> ERROR 23514
insert into sighting (day, herd) values ('2019-01-01', 9);
--> ERROR 23503
create table broken partition of sighting for values from ('2020-01-01') to ('2021-01-01');
--> ERROR 23514
select tableoid::regclass, * from sighting order by id;
--> early|1|2019-05-05|1|1
--> rest|2|2020-05-05|2|1
--> rest|3|2021-05-05|1|1
--> early|4|2018-01-01|NULL|5

-- Attaching tests the table, and gives it what the others have.
create index on sighting (size);
create function tell() returns trigger language plpgsql as $$
begin raise notice 'row in %', tg_table_name; return new; end $$;
create trigger told after insert on sighting for each row when (new.size > 9) execute function tell();
create table late (size int, herd int, day date not null, id int not null);
create index late_sizes on late (size);
insert into late values (3, 2, '2029-01-01', 50);
alter table sighting attach partition late for values from ('2030-01-01') to (maxvalue);
--> ERROR 42804
alter table late add constraint sighting_size_check check (size > 0);
alter table sighting attach partition late for values from ('2030-01-01') to (maxvalue);
--> ERROR 23514
alter table sighting attach partition late for values from ('2025-01-01') to (maxvalue);
alter table sighting attach partition late default;
--> ERROR 42809
insert into sighting (day, size) values ('2026-01-01', 10);
--> NOTICE 00000 row in late
select inhrelid::regclass::text, inhparent::regclass from pg_inherits order by 1;
--> early|sighting
--> early_pkey|sighting_pkey
--> early_size_idx|sighting_size_idx
--> late|sighting
--> late_pkey|sighting_pkey
--> late_sizes|sighting_size_idx
--> rest|sighting
--> rest_pkey|sighting_pkey
--> rest_size_idx|sighting_size_idx
select relname, relkind, pg_get_expr(relpartbound, oid), pg_get_partkeydef(oid), pg_get_partition_constraintdef(oid)
from pg_class where relname in ('sighting', 'early', 'late') order by 1;
--> early|r|FOR VALUES FROM (MINVALUE) TO ('2020-01-01')|NULL|((day IS NOT NULL) AND (day < '2020-01-01'::date))
--> late|r|FOR VALUES FROM ('2025-01-01') TO (MAXVALUE)|NULL|((day IS NOT NULL) AND (day >= '2025-01-01'::date))
--> sighting|p|NULL|RANGE (day)|NULL
select * from pg_partition_tree('sighting');
--> sighting|NULL|f|0
--> early|sighting|t|1
--> rest|sighting|t|1
--> late|sighting|t|1

-- A partition keeps its parent's shape.
alter table late add extra int;
--> ERROR 42809
alter table late drop size;
--> ERROR 42P16
alter table late drop constraint late_pkey;
--> ERROR 42P16
alter table late drop constraint sighting_herd_fkey;
--> ERROR 42P16
alter table late alter id drop identity;
--> ERROR 42P16
drop index late_sizes;
--> ERROR 2BP01
drop trigger told on late;
--> ERROR 2BP01
alter table sighting drop day;
--> ERROR 42P16
alter table sighting alter day type timestamp;
--> ERROR 42P16
truncate only sighting;
--> ERROR 42809
alter table sighting add note text default 'none', alter size type bigint using size * 2;
--> ERROR 0A000
drop trigger told on sighting;
alter table sighting add note text default 'none', alter size type bigint using size * 2;
alter table sighting rename day to seen;
delete from herd where id = 1;
--> changed 1
select tableoid::regclass, * from sighting order by id;
--> rest|2|2020-05-05|2|2|none
--> early|4|2018-01-01|NULL|10|none
--> late|7|2026-01-01|NULL|20|none
--> late|50|2029-01-01|2|6|none

alter table sighting detach partition late;
alter table sighting detach partition late;
--> ERROR 42P01
insert into late (seen) values ('2000-01-01');
--> ERROR 23502
insert into late (id, seen, herd) values (1, '2000-01-01', 9);
--> ERROR 23503
insert into late (id, seen) values (1, '2000-01-01');
drop table early;
select id from sighting order by id;
--> 2

-- Several levels, and an index that is attached by hand, as a dump does it.
create table word (text text, lang text) partition by list (lower(lang));
create table latin partition of word for values in ('en', 'fr', null) partition by hash (text);
create table latin0 partition of latin for values with (modulus 2, remainder 0);
create table broken partition of latin for values with (modulus 3, remainder 1);
--> ERROR 42P17
create table broken partition of latin for values with (modulus 4, remainder 2);
--> ERROR 42P17
create table broken partition of latin default;
--> ERROR 42P16
create table latin1 partition of latin for values with (modulus 2, remainder 1);
create index words on only word (text);
create index latin_words on latin (text);
select indisvalid from pg_index where indexrelid = 'words'::regclass;
--> f
alter index words attach partition latin_words;
select indisvalid from pg_index where indexrelid = 'words'::regclass;
--> t
alter table word rename lang to language;
insert into word values ('tusk', 'EN'), ('trompe', 'fr'), ('gajah', null);
insert into word values ('gajah', 'id');
--> ERROR 23514
select pg_get_partkeydef('word'::regclass), pg_get_partition_constraintdef('latin'::regclass), pg_partition_root('latin1');
--> LIST (lower(language))|((lower(language) IS NULL) OR (lower(language) = ANY (ARRAY['en'::text, 'fr'::text])))|word
reindex table word;
drop index words;
select count(*) from pg_indexes where tablename like 'latin%';
--> 0
select count(*) from word;
--> 3
drop table word;
select to_regclass('latin1');
--> NULL
