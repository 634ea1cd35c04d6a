create role roles_a;
create role roles_b;
grant create on schema public to roles_a;
set role roles_a;
create function who(int) returns text language plpgsql immutable as $$ begin raise notice '% with %', current_user, current_setting('search_path'); perform set_config('work_mem', '77MB', false); return $1; end $$;
create table t (a int);
insert into t values (1);
create materialized view m as select who(a) from t with no data;
reset role;
-- An owner's code runs as the owner, on a safe path, and sets nothing that lasts.
create index i on t (who(a));
--> NOTICE 00000 roles_a with pg_catalog, pg_temp
reindex index i;
--> NOTICE 00000 roles_a with pg_catalog, pg_temp
refresh materialized view m;
--> NOTICE 00000 roles_a with pg_catalog, pg_temp
select current_setting('work_mem') <> '77MB', current_user, current_setting('search_path');
--> t|postgres|"$user", public
set role roles_a;
create function act() returns int language plpgsql as $$ begin execute current_setting('app.act'); return 1; end $$;
create table d (a int unique deferrable initially deferred);
create function tell() returns trigger language plpgsql as $$ begin raise notice '% runs as %', tg_name, current_user; return null; end $$;
create constraint trigger later after insert on d deferrable initially deferred for each row execute function tell();
create materialized view acts as select act() with no data;
reset role;
set app.act = 'select 1';
refresh materialized view acts;
set app.act = 'set role postgres';
refresh materialized view acts;
--> ERROR 42501
set app.act = 'create temporary table x ()';
refresh materialized view acts;
--> ERROR 42501
set app.act = 'prepare p as select 1';
refresh materialized view acts;
--> ERROR 42501
set app.act = 'declare c cursor with hold for select 1';
refresh materialized view acts;
--> ERROR 42501
set app.act = 'insert into public.d values (1)';
refresh materialized view acts;
--> ERROR 42501
-- An AFTER trigger runs as the role that set it off.
grant insert on d to roles_b;
begin;
set role roles_b;
insert into d values (1);
reset role;
commit;
--> NOTICE 00000 later runs as roles_b
set role roles_a;
create table p (a int primary key);
create table c (a int references p on delete cascade);
create trigger gone after delete on c for each row execute function tell();
insert into p values (1);
insert into c values (1);
reset role;
delete from p;
--> NOTICE 00000 gone runs as roles_a
--> changed 1
drop owned by roles_a, roles_b;
drop role roles_a, roles_b;
