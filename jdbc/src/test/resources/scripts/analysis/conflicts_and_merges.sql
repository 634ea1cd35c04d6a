-- Which indexes ON CONFLICT means, and what each part of it and of MERGE can see.
create table t (id int primary key, a int, b text, live bool, unique (a, id));
create unique index on t (lower(b)) where live and a > 0;
insert into t values (1, 1, 'x', true);
insert into t values (1, 2) on conflict (id) do update set a = t.a + excluded.a returning a, old.a, old is null;
--> 3|1|f
insert into t as z values (2, 2) on conflict on constraint t_pkey do update set a = z.a returning a, old;
--> 2|NULL
insert into t values (2, 2) on conflict (id, a) do nothing;
insert into t values (3, 1, 'X', true) on conflict (lower(b)) where a > 0 and live do update set (a, b) = (excluded.a, excluded.b) where t.live returning *;
--> 1|1|X|t
--! message
insert into t values (1) on conflict (lower(b)) do nothing;
--> ERROR 42P10 there is no unique or exclusion constraint matching the ON CONFLICT specification
--! message
insert into t values (1) on conflict (a) do nothing;
--> ERROR 42P10 there is no unique or exclusion constraint matching the ON CONFLICT specification
--! message
insert into t values (1) on conflict (nope) do nothing;
--> ERROR 42703 column "nope" does not exist
--! message
insert into t values (1) on conflict on constraint nope do nothing;
--> ERROR 42704 constraint "nope" for table "t" does not exist
--! message
insert into t values (1) on conflict do update set a = 1;
--> ERROR 42601 ON CONFLICT DO UPDATE requires inference specification or constraint name
--! message
insert into t values (1) on conflict (id) do update set a = a;
--> ERROR 42702 column reference "a" is ambiguous
--! message
insert into t values (1) on conflict (id) do update set a = 1 returning excluded.a;
--> ERROR 42P01 invalid reference to FROM-clause entry for table "excluded"
merge into t using (values (1, 5), (7, 7)) v(id, n) on t.id = v.id
    when matched and n > 0 then update set a = n when not matched then insert (id, a) values (id, n)
    when not matched by source then delete returning merge_action(), *, old.a, new.a, v;
--> DELETE|NULL|NULL|2|2|NULL|NULL|2|NULL|NULL
--> UPDATE|1|5|1|5|X|t|1|5|(1,5)
--> INSERT|7|7|7|7|NULL|NULL|NULL|7|(7,7)
--! message
merge into t using t on true when matched then delete;
--> ERROR 42712 name "t" specified more than once
--! message
merge into t using t u on true when matched then delete when matched then do nothing;
--> ERROR 42601 unreachable WHEN clause specified after unconditional WHEN clause
--! message
merge into t using t u on true when not matched then insert values (t.id);
--> ERROR 42P01 invalid reference to FROM-clause entry for table "t"
--! message
merge into t using t u on true when not matched by source then update set a = u.a;
--> ERROR 42P01 invalid reference to FROM-clause entry for table "u"
--! message
merge into t using t u on true when matched and count(*) > 0 then delete;
--> ERROR 42803 aggregate functions are not allowed in MERGE WHEN conditions
--! message
select merge_action();
--> ERROR 42601 MERGE_ACTION() can only be used in the RETURNING list of a MERGE command
insert into t values (8, 1, 'X', true) on conflict (lower(b)) where a > 1 and live do nothing;
