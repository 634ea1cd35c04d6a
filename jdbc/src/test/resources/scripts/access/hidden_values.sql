create user roles_u;
grant create on schema public to roles_u;
create function shows(q text) returns text language plpgsql as $$
declare d text;
begin
  execute q;
  return 'ok';
exception when others then
  get stacked diagnostics d = pg_exception_detail;
  return sqlstate || ' ' || (d || sqlerrm like '%hidden%');
end $$;
create table c (id int primary key, pub text, sec text unique, n int check (n < 10), nn int not null default 1);
insert into c values (1, 'a', 'hidden', 1), (2, 'b', 'hidden too', 2);
grant select (id, pub), update (pub, n, nn, id) on c to roles_u;
create view checked as select id, pub from c where pub = 'a' with check option;
create table r (id int, owner text, v text) partition by range (id);
create table r1 partition of r for values from (0) to (10);
create unique index on r (id);
insert into r values (1, 'roles_u', '1'), (2, 'other', 'hidden');
alter table r enable row level security;
create policy own on r using (owner = current_user);
grant all on checked, r to roles_u;
analyze c, r;
set role roles_u;
select shows($$update checked set pub = 'z'$$);
--> 44000 false
select shows('update c set n = 20');
--> 23514 false
select shows('update c set nn = null');
--> 23502 false
select shows('select from r where id = 2 and v::int = 1');
--> ok
select shows('select from generate_series(2, 2) g, lateral (select from r where id = g and v::int = g) s');
--> ok
select shows('insert into r values (2, current_user) on conflict (id) do update set id = r.v::int');
--> 42501 false
select shows('merge into r using (values (2)) s (i) on id = i and v::int = 1 when matched then delete');
--> ok
select tablename, attname from pg_stats where schemaname = 'public' order by 1, 2;
--> c|id
--> c|pub
copy r to stdout;
create function who(int) returns int language plpgsql immutable as $$ begin raise notice '%', current_user; return $1; end $$;
create table mine as select 1 as k;
reset role;
create index concurrently mine_who on mine (who(k));
--> NOTICE 00000 roles_u
reindex index concurrently mine_who;
--> NOTICE 00000 roles_u
drop owned by roles_u;
drop role roles_u;
