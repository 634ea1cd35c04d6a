-- Large values are fetched after filters, joins, sorts and limits.
create table docs (id int primary key, kind int, title text, body text, extra bytea);
insert into docs select n, n % 4, 't' || n, case when n % 5 > 0 then (select string_agg(md5((n * m)::text), '') from generate_series(1, 400) m) end
from generate_series(1, 40) n;
create view digests as select id, kind, title, md5(body) body from docs;
select id, title, md5(body), extra from docs where kind = 1 and id < 12;
--> 1|t1|5aab6daca5301c31e936b37da6b3b7d2|NULL
--> 5|t5|NULL|NULL
--> 9|t9|8f708e1790bfc0cef667d36e20e0e710|NULL
select * from digests order by kind desc, id limit 3 offset 1;
--> 7|3|t7|5e10455eece331896bd895f90bf66a7e
--> 11|3|t11|40f07701e7f122ae94e014c120da29b6
--> 15|3|t15|NULL
select id, md5(body) from docs order by body desc nulls last limit 2;
--> 3|1460e437af54efece9d8da8187987efa
--> 34|655a179c2771dcccaa4f2be105ce17d7
select n, title, md5(body) from generate_series(38, 42) n left join docs on id = n order by n desc limit 4;
--> 42|NULL|NULL
--> 41|NULL|NULL
--> 40|t40|NULL
--> 39|t39|024c7361ec9ace627f4d12dc7e86e122
select n, title, md5(body) from docs full join generate_series(3, 41, 38) n on id = n order by n, id limit 3;
--> 3|t3|1460e437af54efece9d8da8187987efa
--> 41|NULL|NULL
--> NULL|t1|5aab6daca5301c31e936b37da6b3b7d2
select md5(a.body), md5(b.body) from docs a join docs b on b.id = a.kind order by a.title, b.title limit 2;
--> 5aab6daca5301c31e936b37da6b3b7d2|5aab6daca5301c31e936b37da6b3b7d2
--> NULL|b149a256a5d702dc749e47a014b69f30
select distinct on (kind) kind, md5(body) from docs order by kind, id desc;
--> 0|NULL
--> 1|2536de9f981c093cf5ef52647bbea90f
--> 2|70a617419db71235d0854af34b8b12f4
--> 3|024c7361ec9ace627f4d12dc7e86e122
select id, (select length(d.body) + id from docs where id = d.kind) from docs d order by title limit 2;
--> 1|12801
--> 10|NULL
select id, md5(body) from docs where kind = 2 order by title limit 1 for update;
--> 10|NULL
update docs set body = body || title where kind = 3 and title < 't2' returning id, md5(body);
--> 11|854e6581a974b1ae88f1a606768a9d86
--> 15|NULL
--> 19|feba7d61459205cb126d8a74cf7f1468
begin;
declare c cursor for select id, md5(body) from docs where kind < 3 order by title;
fetch c;
--> 1|5aab6daca5301c31e936b37da6b3b7d2
update docs set body = 'short';
--> changed 40
delete from docs where id = 13;
--> changed 1
fetch 3 c;
--> 10|NULL
--> 12|7c492086791e9bbc19a428e7f17f486c
--> 13|3b15fef066898f96c67c03a7737307f9
commit;
select count(*) from (select kind, max(1 / (id - 1)), sum(id) s from docs group by kind) s where s > 195;
--> 3
