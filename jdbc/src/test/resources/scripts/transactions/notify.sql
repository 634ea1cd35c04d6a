-- LISTEN takes effect at commit, and follows savepoints.
begin;
listen kept;
savepoint s;
listen undone;
rollback to s;
listen "Second";
select pg_listening_channels();
commit;
select pg_listening_channels();
--> kept
--> Second
begin;
unlisten kept;
rollback;
unlisten "Second";
unlisten unknown;
select pg_listening_channels();
--> kept
discard all;
select pg_listening_channels();
notify quiet;
notify quiet, 'payload';
select pg_notify('quiet', null), pg_notify(repeat('c', 63), repeat('p', 7999));
--> |
--! message
select pg_notify('', 'x');
--> ERROR 22023 channel name cannot be empty
select pg_notify(null, 'x');
--> ERROR 22023
--! message
select pg_notify(repeat('é', 32), 'x');
--> ERROR 22023 channel name too long
--! message
select pg_notify('c', repeat('p', 8000));
--> ERROR 22023 payload string too long
notify quiet, 1;
--> ERROR 42601
begin read only;
notify quiet;
listen other;
commit;
do $$ begin unlisten *; notify inner_block; end $$;
select pg_listening_channels();
