create function seen(text) returns bool language plpgsql stable cost 0.0001 as $$ begin raise notice 'saw %', $1; return true; end $$;
create table t (id int primary key, secret bool, v text);
insert into t values (1, false, 'one'), (2, true, 'two'), (3, false, 'three');
create table u (id int, shown bool);
insert into u values (1, true), (2, false), (3, true);
create function is_open(bool) returns bool language plpgsql stable cost 10000 as 'begin return not $1; end';
create view plain with (security_barrier) as select id, v from t where is_open(secret);
create view nested with (security_barrier) as select id, v from plain where seen('inner ' || v) and id < 3;
create view joined with (security_barrier) as select id, v from t join u using (id) where shown;
create view grouped with (security_barrier) as select v from t group by v having is_open(bool_or(secret));
create view listed with (security_barrier) as select id, v from t where id in (select id from u where shown);
create view unioned with (security_barrier) as select v from (select v, secret from t where id = 1 union all select v, secret from t where id > 1) s where is_open(secret);
select id from plain where seen(v);
--> NOTICE 00000 saw one
--> NOTICE 00000 saw three
--> 1
--> 3
select id from plain where 1 / (id - 2) <> 0;
--> 1
--> 3
select id from plain where id = 2 and seen(v);
select id from plain where id = 3 and seen(v);
--> NOTICE 00000 saw three
--> 3
select id from joined where seen(v) and id < 3;
--> NOTICE 00000 saw one
--> 1
select v from grouped where seen(v) and v > 'p';
--> NOTICE 00000 saw three
--> three
select id from listed where seen(v) and id < 3;
--> NOTICE 00000 saw one
--> 1
select v from unioned where seen(v);
--> NOTICE 00000 saw one
--> NOTICE 00000 saw three
--> one
--> three
select count(*) from nested where v > 'p' and seen(v) and id = 2;
--> 0
select u.id, p.v from u left join plain p on p.id = u.id and seen(p.v) where u.id = 2;
--> 2|NULL
update plain set v = v where seen(v) returning id;
--> NOTICE 00000 saw one
--> NOTICE 00000 saw three
--> 1
--> 3
delete from listed where seen(v) and id = 2;
--> changed 0
update nested set v = v where id = 2 and seen(v);
--> changed 0
merge into plain p using (values (2)) s (id) on p.id = s.id and seen(p.v) and p.id = 2 when matched then delete;
