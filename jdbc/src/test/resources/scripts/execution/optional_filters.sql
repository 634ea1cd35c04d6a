-- One statement serves every mix of the filters that its parameters turn on.
create table t (id int primary key, grp int);
insert into t select n, n % 1000 from generate_series(1, 12000) n;
create index on t (grp);
prepare search(int, int, text) as select count(*), min(id) from t
where ($1 is null or id = $1) and ($2 = 0 or grp = $2) and case when $3 = 'low' then id < 2000 else true end;
execute search(5, 0, '');
--> 1|5
execute search(null, 7, '');
--> 12|7
execute search(null, null, '');
--> 0|NULL
execute search(null, 0, null);
--> 12000|1
execute search(null, 7, 'low');
--> 2|7
execute search(1007, 7, 'low');
--> 1|1007
execute search(6, 0, '');
--> 1|6
execute search(6, 7, 'high');
--> 0|NULL
execute search(null, 8, '');
--> 12|8
prepare risky(int) as select count(*) from t where 10 / $1 = 5 or id = 1;
execute risky(2);
--> 12000
execute risky(0);
--> ERROR 22012
execute risky(1);
--> 1
select count(*) from t where id = 3 or exists (select from t other where other.id = t.grp * 2 and other.grp < 10);
--> 108
select sum((select other.grp from t other where other.id = t.grp and other.id < 100)) from t;
--> 59400
