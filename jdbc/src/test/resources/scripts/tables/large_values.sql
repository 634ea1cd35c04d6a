create table documents (id int primary key, title text, body text, extra text);
create function noise(seed int, blocks int) returns text language plpgsql as $$
declare result text := '';
begin
    for n in 1..blocks loop result := result || md5(seed || ':' || n); end loop;
    return result;
end $$;
insert into documents values (1, 'compressed', repeat('abc', 5000), null);
insert into documents values (2, 'out of line', noise(2, 1000), 'x');
insert into documents values (3, 'both', repeat(noise(3, 200), 100), noise(4, 50));
insert into documents values (4, repeat('t', 251), repeat('b', 252), repeat('e', 253));
select id, length(title), length(body), md5(body), md5(extra) from documents order by id;
--> 1|10|15000|8c7ee1d9428db8b7241382a53778ce31|NULL
--> 2|11|32000|0ff51637eb86eee3be4974a9c4a2231d|9dd4e461268c8034f5c8564e155c67a6
--> 3|4|640000|142c680763350bcd4d090e9b3bee50dd|a081471979049da9fb2b6898cec650ea
--> 4|251|252|f7c397bfbc75746dc97ddfd001aab2d9|6e1f87fe8455d742dd749d37f4352493
update documents set title = 'renamed' where id = 2;
--> changed 1
update documents set body = body || 'tail', id = 30 where id = 3;
--> changed 1
update documents set extra = noise(5, 400), body = null where id = 1;
--> changed 1
vacuum documents;
select id, length(title), length(body), md5(body), md5(extra) from documents order by id;
--> 1|10|NULL|NULL|625834de8190d9b3c4c39c3931ce592a
--> 2|7|32000|0ff51637eb86eee3be4974a9c4a2231d|9dd4e461268c8034f5c8564e155c67a6
--> 4|251|252|f7c397bfbc75746dc97ddfd001aab2d9|6e1f87fe8455d742dd749d37f4352493
--> 30|4|640004|ba0b5370d68e6e4ceb2ab00428e791a4|a081471979049da9fb2b6898cec650ea
begin;
savepoint before;
update documents set body = noise(6, 300) where id = 2;
--> changed 1
delete from documents where id = 30;
--> changed 1
rollback to before;
commit;
vacuum documents;
select id, md5(body) from documents where id in (2, 30) order by id;
--> 2|0ff51637eb86eee3be4974a9c4a2231d
--> 30|ba0b5370d68e6e4ceb2ab00428e791a4
--! session old
begin isolation level repeatable read;
select count(*) from documents;
--> 4
--! session writer
update documents set body = noise(7, 300) where id = 2;
--> changed 1
delete from documents where id = 30;
--> changed 1
vacuum documents;
insert into documents select n, 'filler', noise(n, 300) from generate_series(100, 120) n;
--! session old
select id, md5(body) from documents where id in (2, 30) order by id;
--> 2|0ff51637eb86eee3be4974a9c4a2231d
--> 30|ba0b5370d68e6e4ceb2ab00428e791a4
commit;
vacuum full documents;
select count(*), sum(length(body)), min(md5(body)) from documents;
--> 24|211452|0c630779e60b5387c8ac37b72603293a
-- More large values on one page than one batch holds.
create table blobs (id int, body text);
insert into blobs select n, repeat(noise(n, 100), 150) from generate_series(1, 12) n;
delete from blobs where length(body) > 0 and id % 5 = 0;
--> changed 2
select id, md5(body) from blobs order by id;
--> 1|f081993ddda148f3e441f275e34f58a8
--> 2|20a1c1c9375672018d05d878acecc5ce
--> 3|366b7a29f2cd702cf631747915a56436
--> 4|77637641a0ad7e3f7e49e0ea1f75153b
--> 6|8ae8e3442dd9b5ca099c7a42ed9ab9c8
--> 7|914d65ae4d65181fe7d4ed72b0a0030b
--> 8|7d0ddac2d8984f070fe150f4bdc56508
--> 9|38793c47424fa05e3e382a4fbde83648
--> 11|0e3d265d47b10d3ca5e3b8fde21498b1
--> 12|3155985911a87da8ea31ecd135b44838
-- A writer that waited replaces the value that the other one stored.
--! session writer
begin;
update documents set body = noise(8, 300) where id = 2;
--> changed 1
--! session old
--! blocks
update documents set body = body || noise(9, 300) where id = 2;
--! session writer
commit;
--! await old
--> changed 1
select length(body), md5(body) from documents where id = 2;
--> 19200|e038d698a8d8eb8fd80190bef6094b95
