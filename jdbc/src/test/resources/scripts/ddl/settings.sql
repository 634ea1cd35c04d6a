set work_mem = '2048kB';
--! columns
show work_mem;
--> work_mem text
--> 2MB
set work_mem = 1500;
select current_setting('WORK_MEM'), setting, unit, source from pg_settings where name = 'work_mem';
--> 1500kB|1500|kB|session
set work_mem = '1.5GB';
show work_mem;
--> 1536MB
--! message
set work_mem = 1;
--> ERROR 22023 1 kB is outside the valid range for parameter "work_mem" (64 kB .. 2147483647 kB)
set work_mem = '1 mb';
--> ERROR 22023
set work_mem = 1, 2;
--> ERROR 22023
set lock_timeout = 120000;
show lock_timeout;
--> 2min
set check_function_bodies = maybe;
--> ERROR 22023
set bytea_output = 'ESCAPE';
show bytea_output;
--> escape
set synchronous_commit = false;
show synchronous_commit;
--> off
set shared_buffers = '1GB';
--> ERROR 55P02
set fsync = off;
--> ERROR 55P02
set server_version = '1';
--> ERROR 55P02
set nothing = 1;
--> ERROR 42704
show nothing;
--> ERROR 42704
reset all;
show work_mem;
--> 4MB

set datestyle = european;
--! columns
show datestyle;
--> DateStyle text
--> ISO, DMY
set datestyle = iso, mdy;
set datestyle = 'iso, sql';
--> ERROR 22023
set time zone 'europe/amsterdam';
show timezone;
--> Europe/Amsterdam
set time zone -3.5;
show timezone;
--> <-03:30>+03:30
set time zone 'Mars/Olympus';
--> ERROR 22023
set search_path = "Mixed", 'a b', public;
show search_path;
--> "Mixed", "a b", public
reset search_path;

-- Transactions and savepoints.
begin;
set work_mem = '1MB';
set local work_mem = '2MB';
savepoint s;
set work_mem = '3MB';
rollback to s;
show work_mem;
--> 2MB
commit;
show work_mem;
--> 1MB
begin;
set work_mem = '5MB';
rollback;
show work_mem;
--> 1MB
begin;
set local work_mem = '6MB';
set work_mem = '7MB';
commit;
show work_mem;
--> 7MB
select set_config('work_mem', '8MB', true);
--> 8MB
show work_mem;
--> 7MB
begin;
set transaction_isolation = 'repeatable read';
show transaction_isolation;
--> repeatable read
commit;
show transaction_isolation;
--> read committed

-- Custom names.
select current_setting('app.tenant', true) is null;
--> t
begin;
set app.tenant = 'acme';
select current_setting('App.Tenant');
--> acme
rollback;
select current_setting('app.tenant') = '';
--> t
select set_config('app.1st', 'x', false);
--> ERROR 42602
