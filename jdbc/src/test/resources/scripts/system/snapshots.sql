select '12:20:13,15,15'::pg_snapshot, '12:13:'::txid_snapshot;
--> 12:20:13,15|12:13:
select '31:12:'::pg_snapshot;
--> ERROR 22P02
select '12:16:14,13'::pg_snapshot;
--> ERROR 22P02
select '0:1:'::txid_snapshot;
--> ERROR 22P02
select pg_snapshot_xmin(s), pg_snapshot_xmax(s), pg_snapshot_xip(s) from (values ('12:20:13,15'::pg_snapshot)) v(s);
--> 12|20|13
--> 12|20|15
select id, txid_visible_in_snapshot(id, '12:15:13') from generate_series(11, 15) id;
--> 11|t
--> 12|t
--> 13|f
--> 14|t
--> 15|f

create table ids (name text, id xid8);
insert into ids values ('done', pg_current_xact_id());
begin;
insert into ids values ('own', pg_current_xact_id());
select name, pg_xact_status(id), pg_visible_in_snapshot(id, pg_current_snapshot()) from ids order by 1;
--> done|committed|t
--> own|in progress|f
rollback;
select txid_status(txid_current() + 10000);
--> ERROR 22023
select txid_status(0);
--> NULL
