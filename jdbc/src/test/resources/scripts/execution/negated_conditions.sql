create table t (id int, done bool, note text);
insert into t values (1, true, 'a'), (2, false, null), (3, null, 'c'), (null, false, 'd');
create index on t (id);
create index on t (done);
create index on t (note) where not done;
set enable_seqscan = off;
select id from t where not (id > 1);
--> 1
select id from t where not (id <> 2 or done);
--> 2
select id from t where not (id > 1 and done) order by 1;
--> 1
--> 2
--> NULL
select id from t where done;
--> 1
select id from t where done = false order by 1;
--> 2
--> NULL
select id from t where done is false and note > 'a';
--> NULL
select id from t where done is not true and note > 'a' order by 1;
--> 3
--> NULL
select id from t where not (done is true) order by 1;
--> 2
--> 3
--> NULL
select id from t where (id >= 2) is false;
--> 1
select id from t where (id = 2) = true;
--> 2
select id, done = true, done = false, not (done or id = 3), not (note is null), not (row(id, note) is null), not (done is not false) from t order by 1;
--> 1|t|f|f|t|t|f
--> 2|f|t|t|f|t|t
--> 3|NULL|NULL|f|t|t|f
--> NULL|f|t|NULL|t|t|t
