-- Large objects through SQL.
select count(*) from pg_largeobject_metadata;
--> 0
select lo_get(70001);
--> ERROR 42704
select lo_create(70001), lo_from_bytea(70002, 'abc'), lo_creat(-1) <> 0;
--> 70001|70002|t
select lo_create(70001);
--> ERROR 23505
select lo_get(70001), lo_get(70002), lo_get(70002, 1, 1), lo_get(70002, 5, 1);
--> \x|\x616263|\x62|\x
select lo_get(70002, -1, 1);
--> ERROR 22023
select lo_get(70002, 0, -1);
--> ERROR 22023
-- A write past the end leaves a hole, and one across pages touches both.
select lo_put(70001, 6000, 'end');
-->
select lo_put(70001, 2046, 'span');
-->
select pageno, length(data) from pg_largeobject where loid = 70001 order by 1;
--> 0|2048
--> 1|2
--> 2|1907
select length(lo_get(70001)), lo_get(70001, 2044, 8), lo_get(70001, 5999, 100);
--> 6003|\x00007370616e0000|\x00656e64
begin;
select lo_open(70001, 393216), lo_open(70001, 262144);
--> 0|1
select lo_lseek(0, -3, 2), loread(0, 10), lo_tell(0), loread(0, 10);
--> 6000|\x656e64|6003|\x
select lowrite(0, '!'), lo_tell64(0), lo_lseek64(0, -4, 1), loread(0, 9);
--> 1|6004|6000|\x656e6421
-- One that only reads goes on seeing what it opened.
select lo_lseek(1, 0, 2);
--> 6003
select lo_truncate(0, 2047), lo_lseek(0, 0, 2), lo_get(70001, 2045, 9);
--> 0|2047|\x007370616e00000000
select lo_truncate64(0, 5000000000), lo_lseek64(0, 0, 2);
--> 0|5000000000
savepoint s;
select lo_tell(0);
--> ERROR 22003
rollback to s;
select lowrite(1, 'x');
--> ERROR 55000
rollback to s;
select lo_lseek(0, 0, 3);
--> ERROR 22023
rollback to s;
select lo_close(0), lo_open(70002, 131072);
--> 0|0
rollback to s;
select lo_tell(0);
--> ERROR 42704
rollback;
select length(lo_get(70001));
--> 6003
select lo_open(70001, 262144);
--> 0
select loread(0, 1);
--> ERROR 42704
select lo_open(70001, 1);
--> ERROR 22023
begin read only;
select lo_get(70002);
--> \x616263
select lo_put(70002, 0, 'x');
--> ERROR 25006
rollback;
-- Others see a change when it commits, and make their own objects meanwhile.
begin;
select lo_put(70002, 0, 'X'), lo_create(70003);
--> |70003
--! session b
select lo_get(70002), lo_create(70004);
--> \x616263|70004
select lo_get(70003);
--> ERROR 42704
--! session a
commit;
--! session b
select lo_get(70002);
--> \x586263
--! session a
comment on large object 70002 is 'three letters';
comment on large object 70009 is 'none';
--> ERROR 42704
select obj_description(70002, 'pg_largeobject'), obj_description(70001, 'pg_largeobject');
--> three letters|NULL
select objoid, classoid::regclass, objsubid from pg_description where description = 'three letters';
--> 70002|pg_largeobject|0
select lo_unlink(70002);
--> 1
select lo_unlink(70002);
--> ERROR 42704
select count(*) from pg_largeobject where loid = 70002;
--> 0
select count(*) from pg_description where description = 'three letters';
--> 0
select oid, lomowner, lomacl from pg_largeobject_metadata where oid between 70001 and 70004 order by 1;
--> 70001|10|NULL
--> 70003|10|NULL
--> 70004|10|NULL
-- Owners and grants.
begin;
create role clients_keeper;
create role clients_visitor;
alter large object 70003 owner to clients_keeper;
grant select on large object 70003, 70004 to clients_visitor;
select oid, lomowner::regrole, lomacl from pg_largeobject_metadata where oid between 70003 and 70004 order by 1;
--> 70003|clients_keeper|{clients_keeper=rw/clients_keeper,clients_visitor=r/clients_keeper}
--> 70004|postgres|{postgres=rw/postgres,clients_visitor=r/postgres}
select has_largeobject_privilege('clients_visitor', 70003, 'select'), has_largeobject_privilege('clients_visitor', 70003, 'update'), has_largeobject_privilege(70009, 'select');
--> t|f|NULL
set local role clients_visitor;
select lo_get(70003), lo_create(70005);
--> \x|70005
savepoint s;
select lo_put(70003, 0, 'x');
--> ERROR 42501
rollback to s;
select lo_get(70001);
--> ERROR 42501
rollback to s;
select lo_unlink(70003);
--> ERROR 42501
rollback to s;
alter large object 70003 owner to clients_visitor;
--> ERROR 42501
rollback to s;
select count(*) from pg_largeobject;
--> ERROR 42501
rollback to s;
reset role;
savepoint s;
drop role clients_keeper;
--> ERROR 2BP01
rollback to s;
reassign owned by clients_keeper to postgres;
drop owned by clients_visitor;
drop role clients_keeper, clients_visitor;
select oid, lomowner::regrole, lomacl from pg_largeobject_metadata where oid between 70003 and 70005 order by 1;
--> 70003|postgres|{postgres=rw/postgres}
--> 70004|postgres|{postgres=rw/postgres}
rollback;
-- They are not decoded.
select from pg_create_logical_replication_slot('clients_large', 'test_decoding', true);
-->
select lo_put(70001, 0, 'x');
-->
select data from pg_logical_slot_get_changes('clients_large', null, null, 'skip-empty-xacts', '1');
