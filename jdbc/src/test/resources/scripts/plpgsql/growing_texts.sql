create table notes (body text);
create function grown(rounds int, out whole text, out marks text) language plpgsql as $$
declare other varchar := ''; gone text := repeat('g', 5000); seen int;
begin
  whole := ''; marks := '';
  for i in 1..rounds loop
    whole := whole || i || ',';
    other := other || 'é';
    gone := gone || case when i <> 4000 then 'g' end;
    if i % 1700 = 0 then marks := marks || length(whole) || ' '; end if;
    if i % 2300 = 0 then select octet_length(other) into seen; marks := marks || seen || ' '; end if;
    if i = 5000 then other := repeat('o', 9000); whole := whole || left(whole, 3); end if;
    begin
      whole := whole || 1 / (i % 1000);
    exception when division_by_zero then
      whole := whole || '!';
    end;
  end loop;
  insert into notes values (other);
  marks := marks || (gone is null);
  whole := whole || '.';
end $$;
select md5(whole), marks from grown(6000);
--> 7f052a9610ca1e17fd79c56c67ac797a|9092 4600 19292 9200 29495 true
select md5(whole), marks from grown(10);
--> 905271442f6cc58f82cf3bc8b29bf7b7|false
select md5(whole), marks from grown(7000);
--> 573be9036ddec8b8e7f3fdefe6092571|9092 4600 19292 9200 29495 39695 12800 true
select md5(body) from notes;
--> b31e56f42a76ff6099c7f72bc931b951
--> 6c574639e6c102dc66e0c8f46572b961
--> 5d824a4e4b9c207f231dee2ba84a7aa8
create function steps(out so_far text) returns setof text language plpgsql as $$
begin
  so_far := repeat('x', 5000);
  for i in 1..12 loop
    so_far := so_far || 'y';
    if i % 4 = 0 then return next; end if;
  end loop;
  so_far := so_far || 'z';
  so_far := so_far || 'z';
  return query select so_far;
end $$;
select length(so_far) from steps();
--> 5004
--> 5008
--> 5012
--> 5014
create function hot(rounds int) returns text language plpgsql as $$
declare s text := ''; copy text;
begin
  for i in 1..rounds loop
    s := s || i;
    if i % 3000 = 0 then copy := s; end if;
  end loop;
  execute 'select $1 || $2' into s using s, copy;
  return s;
end $$;
select md5(hot(20000)), md5(hot(3000)), hot(5);
--> d520500ba805218920f66df51929c6be|d109728c68fafda8b3c3d3f1c5cc4022|NULL
