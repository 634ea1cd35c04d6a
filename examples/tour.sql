-- A short tour: import rows with an exception block each, undo some, and read the change stream.
-- Run it with: ./gajah sql -f examples/tour.sql

create table incoming (line int, name text, tonnes text);
insert into incoming values
    (1, 'Ayu', '2.7'), (2, 'Bima', 'heavy'), (3, 'Citra', '3.1'), (4, 'Ayu', '2.9'), (5, 'Dewa', '-4'), (6, 'Eka', '4.25');

create table elephants (name text primary key, tonnes numeric(4, 2) not null check (tonnes > 0));

-- From here on, the slot sees every committed change.
select slot_name from pg_create_logical_replication_slot('tour', 'test_decoding');

-- A bad row undoes only its own block.
do $$
declare
    entry record;
begin
    for entry in select * from incoming order by line loop
        begin
            insert into elephants values (entry.name, entry.tonnes::numeric);
        exception when data_exception or integrity_constraint_violation then
            raise notice 'line % skipped: %', entry.line, sqlerrm;
        end;
    end loop;
end $$;

begin;
update elephants set tonnes = tonnes + 0.1 where name = 'Ayu';
savepoint before_mistake;
delete from elephants;
rollback to before_mistake;
delete from elephants where name = 'Eka';
commit;

select * from elephants order by name;

-- Nothing that was rolled back is in the stream.
select data from pg_logical_slot_get_changes('tour', null, null, 'include-xids', '0');

select pg_drop_replication_slot('tour');
