-- A delete tests its condition again on the newest version.
--! session a
create table acc (id text primary key, bal numeric not null, twice numeric generated always as (bal*2) stored);
insert into acc values ('c',600),('s',600);
begin;
update acc set bal = bal + 500 where id = 'c' returning bal;
--> 1100
update acc set bal = bal + 1 where id = 'c';
--> changed 1
--! session b
begin;
--! waits
delete from acc where bal < 1000 returning *;
--! session a
commit;
--! await b
--> s|600|1200
--! session b
commit;

-- Past a concurrent update, a change by a routine of the statement itself is still refused.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table acc (id text primary key, bal numeric not null, twice numeric generated always as (bal*2) stored);
insert into acc values ('c',600),('s',600);
create function upd(int) returns bool language sql as $$ update acc set bal = bal + 1 where id = 'c'; select true $$;
begin;
update acc set bal = bal - 200 where id = 'c';
--> changed 1
--! session b
begin;
--! waits
with d as (update acc set bal = bal + 1100 where id = 'c' returning *, upd(999)) update acc a set bal = d.bal + 100
    from d returning *;
--! session a
commit;
--! await b
--> ERROR 27000
--! session b
commit;

-- A change by the same statement is skipped.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table acc (id text primary key, bal numeric not null, twice numeric generated always as (bal*2) stored);
insert into acc values ('c',600),('s',600);
begin;
update acc set bal = bal - 200 where id = 'c';
--> changed 1
--! session b
begin;
--! waits
with d as (update acc set bal = bal + 1100 where id = 'c' returning *) delete from acc a using d returning *;
--! session a
commit;
--! await b
--> s|600|1200|c|1500|3000
--! session b
commit;

-- Only the locked side of a join is read again.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table acc (id text primary key, bal numeric not null, twice numeric generated always as (bal*2) stored);
insert into acc values ('c',600),('s',600);
begin;
update acc set bal = bal + 450 where id = 'c';
--> changed 1
--! session b
begin;
--! waits
select * from acc a1, acc a2 where a1.id = a2.id for update of a1;
--! session a
commit;
--! await b
--> c|1050|2100|c|600|1200
--> s|600|1200|s|600|1200
--! session b
commit;

-- A writing WITH query rechecks too.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table ta (id int, v text);
create table tb (id int, v text);
insert into ta values (1,'a');
insert into tb values (1,'b');
begin;
update ta set v = 'x' where id = 1;
--> changed 1
--! session b
begin;
--! waits
with c1 as (select id from tb where v = 'b'), c2 as (update ta set v = v || 'y' from c1 where ta.id = c1.id
    returning *) select * from c2;
--! session a
commit;
--! await b
--> 1|xy|1
--! session b
commit;

-- A row that no longer joins is extended with nulls.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table ta (id int, v text);
create table tb (id int, v text);
insert into ta values (1,'a');
insert into tb values (1,'b');
begin;
update ta set id = 2;
--> changed 1
--! session b
begin;
--! waits
select * from ta left join tb on ta.id = tb.id for update of ta;
--! session a
commit;
--! await b
--> 2|a|NULL|NULL
--! session b
commit;

-- A subquery keeps the row that it matched.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table ta (id int, v text);
insert into ta values (1,'a');
create table jt (id int, data int);
insert into jt select x, 0 from generate_series(1,10) x;
create index on jt(id);
begin;
update ta set id = 2;
--> changed 1
--! session b
begin;
--! waits
update ta set v = 'e' where id in (select id from jt where id < 3) returning *;
--! session a
commit;
--! await b
--! session b
commit;

-- Each child is rechecked by itself.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table p (a int, b int, c int);
create table c1 () inherits (p);
create table c2 () inherits (p);
create table c3 () inherits (p);
insert into c1 select 0, a / 3, a % 3 from generate_series(0, 9) a;
insert into c2 select 1, a / 3, a % 3 from generate_series(0, 9) a;
insert into c3 select 2, a / 3, a % 3 from generate_series(0, 9) a;
begin;
update p set b = -1 where a = 1 and b = 1 and c = 0;
--> changed 1
--! session b
begin;
--! waits
update p set c = c + 10 where b in (0, 1) and c = 0 returning tableoid::regclass, *;
--! session a
commit;
--! await b
--> c1|0|0|10
--> c1|0|1|10
--> c2|1|0|10
--> c3|2|0|10
--> c3|2|1|10
--! session b
commit;

-- The newest version decides the partition.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table pt (a int, b int, c int, d int generated always as (a+b) stored) partition by list (a);
create table pt1 partition of pt for values in (1);
create table pt2 partition of pt for values in (2);
insert into pt values (1,1,1),(2,2,2);
begin;
update pt set b = 2 where c = 1;
--> changed 1
--! session b
begin;
--! waits
update pt set a = b where c = 1 returning tableoid::regclass, *;
--! session a
commit;
--! await b
--> pt2|2|2|1|4
--! session b
commit;

-- Repeatable read finds a moved row updated.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table pt (a int, b int, c int, d int generated always as (a+b) stored) partition by list (a);
create table pt1 partition of pt for values in (1);
create table pt2 partition of pt for values in (2);
insert into pt values (1,1,1),(2,2,2);
begin isolation level repeatable read;
update pt set a = 2 where a = 1;
--> changed 1
--! session b
begin isolation level repeatable read;
select 1;
--> 1
--! waits
--! message
update pt set b = 9 where a = 1;
--! session a
commit;
--! await b
--> ERROR 40001 could not serialize access due to concurrent update
--! session b
commit;

-- Read committed cannot follow it.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table pt (a int, b int, c int, d int generated always as (a+b) stored) partition by list (a);
create table pt1 partition of pt for values in (1);
create table pt2 partition of pt for values in (2);
insert into pt values (1,1,1),(2,2,2);
begin;
update pt set b = 5 where a = 1;
--> changed 1
update pt set a = 2 where a = 1;
--> changed 1
--! session b
begin;
--! waits
--! message
update pt set b = 9 where a = 1;
--! session a
commit;
--! await b
--> ERROR 40001 tuple to be locked was already moved to another partition due to concurrent update
--! session b
commit;

-- Nor can a foreign key.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table r (a int, b text) partition by range(a);
create table r1 partition of r for values from (1) to (10);
create table r2 partition of r for values from (10) to (20);
insert into r values (7,'ABC');
create unique index r1u on r1(a);
create table bar (a int references r1(a));
begin;
update r set a = 11 where a = 7;
--> changed 1
--! session b
begin;
--! waits
--! message
insert into bar values (7);
--! session a
commit;
--! await b
--> ERROR 40001 tuple to be locked was already moved to another partition due to concurrent update
--! session b
commit;

-- ON CONFLICT looks again instead.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table k (a int primary key, b text) partition by list(a);
create table k1 partition of k for values in (1);
create table k2 partition of k for values in (2);
insert into k values (1,'i');
begin;
update k set a = 2, b = b || ' moved' where a = 1;
--> changed 1
--! session b
begin;
--! waits
insert into k values (1, 's2') on conflict do nothing;
--! session c
begin;
--! waits
insert into k values (2, 's3') on conflict do nothing;
--! session a
commit;
--! await b
--! await c
--! session b
commit;
--! session c
commit;

-- MERGE chooses its action anew.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table t (key int primary key, bal int, status text, val text);
insert into t values (1,160,'s1','setup');
begin;
update t set bal = bal + 50, status = 's2', val = val || ' u';
--> changed 1
--! session b
begin;
--! waits
merge into t using (select 1 as key) s on s.key = t.key when matched and bal < 100 then update set bal = bal * 2,
    val = t.val || ' w1' when matched and bal < 200 then update set bal = bal * 4, val = t.val || ' w2' when matched and
    bal < 300 then update set bal = bal * 8, val = t.val || ' w3' returning merge_action(), old.*, new.*;
--! session a
commit;
--! await b
--> UPDATE|1|210|s2|setup u|1|1680|s2|setup u w3
--! session b
commit;

-- A deleted target row makes it insert.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table t (key int primary key, bal int, status text, val text);
insert into t values (1,160,'s1','setup');
create table tg (key int primary key, bal int, status text, val text);
insert into tg values (1,160,'s1','setup');
create function tgf() returns trigger language plpgsql as $$ begin raise notice '% % -> %', tg_op, old, new; return coalesce(new, old); end $$;
create trigger tgt before insert or update or delete on tg for each row execute function tgf();
create table tgt (id int primary key, val int);
insert into tgt select x, x from generate_series(1,3) x;
begin;
delete from tg;
--> NOTICE 00000 DELETE (1,160,s1,setup) -> <NULL>
--> changed 1
--! session b
begin;
--! waits
merge into tg t using (select 1 as key) s on s.key = t.key when matched then update set bal = 0 when not matched
    then insert values (1,1,'n','n');
--! session a
commit;
--! await b
--> NOTICE 00000 INSERT <NULL> -> (1,1,n,n)
--! session b
commit;

-- DO NOTHING fails on a row that the snapshot cannot see.
--! session a
set client_min_messages = warning; drop schema public cascade; create schema public; reset client_min_messages;
create table ints (key int primary key, val text);
begin isolation level serializable;
insert into ints values (1, 'a') on conflict do nothing;
--! session b
begin isolation level serializable;
--! waits
--! message
insert into ints values (1, 'b'), (1, 'c') on conflict do nothing;
--! session a
commit;
--! await b
--> ERROR 40001 could not serialize access due to concurrent update
--! session b
select * from ints;
--> ERROR 25P02
commit;
