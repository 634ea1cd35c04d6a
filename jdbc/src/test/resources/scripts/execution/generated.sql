create table doubled (n int primary key, twice int generated always as (n * 2) stored check (twice < 50));
insert into doubled values (1), (2) returning *;
--> 1|2
--> 2|4
update doubled set n = n + 10 returning old.twice, new.twice;
--> 2|22
--> 4|24
update doubled set n = n + 20;
--> ERROR 23514
insert into doubled values (11) on conflict (n) do update set n = excluded.twice returning *;
--> 22|44
