-- Long index scans take integers and times from the entries, where a page's rows are known to be visible.
create table t (id int primary key, a bigint, b smallint, day date, at timestamp, note text);
insert into t select n, (n - 200) * 9007199254740 + n % 3, nullif(n % 300 - 150, 7), date '2000-01-01' + (n - 100) * 40,
  timestamp '2000-01-01' + (n - 100) * interval '9 days 1 s', 'x' from generate_series(1, 400) n;
insert into t values (401, -9223372036854775808, -1, 'infinity', '-infinity'), (402, 9223372036854775807, 0, null, null);
create index on t (b desc, a);
create index on t (day, at desc);
select count(*) from t;
--> 402
set enable_seqscan = off;
set enable_bitmapscan = off;
select md5(string_agg(concat(b, ' ', a), ',')) from (select b, a from t order by b desc, a) s;
--> b9adf5780b53684f02befe9ff1fce012
select md5(string_agg(concat(day, ' ', at), ',')) from (select day, at from t order by day, at desc) s;
--> 124f4ae6c80a8583bcf0165a91b51414
select sum(a), count(*) from t where b < 0;
--> -9254672054264997058|251
select id, note from t order by id offset 398;
--> 399|x
--> 400|x
--> 401|NULL
--> 402|NULL
--! session other
begin isolation level repeatable read;
set enable_seqscan = off;
select count(*), sum(b) from t where b > -100;
--> 300|2492
--! session main
update t set note = 'y' where id % 7 = 0;
--> changed 57
update t set b = b + 1 where id % 5 = 0;
--> changed 80
delete from t where id % 11 = 0;
--> changed 36
select count(*), sum(b) from t where b > -100;
--> 274|2129
select count(*), sum(b) from t where b > -100;
--> 274|2129
select id, note from t order by id offset 360;
--> 397|x
--> 398|x
--> 399|y
--> 400|x
--> 401|NULL
--> 402|NULL
--! session other
select count(*), sum(b) from t where b > -100;
--> 300|2492
delete from t where id = 1 or id = 101;
--> changed 2
select count(*), sum(b) from t where b > -100;
--> 299|2541
--! session main
select count(*), sum(b) from t where b > -100;
--> 274|2129
--! session other
commit;
--! session main
select count(*), sum(b) from t where b > -100;
--> 273|2178
