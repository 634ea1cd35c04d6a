-- A name and a point are arrays of a fixed length.
select n[0], n[2], n[3], n[63], n[64], n[-1], pg_typeof(n[0]), n[0][0], n[1] = '_' from (select 'a_c'::name n) t;
--> a|c|||NULL|NULL|"char"|NULL|t
select ('abc'::name)[0:1];
--> ERROR 0A000
create table spots (p point);
insert into spots values ('(1,2)'), (null);
update spots set p[0] = 7, p[1] = null returning p;
--> (7,2)
--> NULL
update spots set p[2] = 7;
--> ERROR 2202E
-- A vector is an element, not a dimension.
select array['1 2'::int2vector], array(select '3 4'::oidvector), pg_typeof(array['1'::oidvector]);
--> {"1 2"}|{"3 4"}|oidvector[]
select array[1, 2]::int2vector;
--> 1 2
create table lists (a int[]);
insert into lists values ('{1,2,3}');
update lists set a[:2] = '{8,9}' returning a;
--> {8,9,3}
update lists set a[2147483646:2147483647] = '{8,9}';
--> ERROR 54000
-- Arrays that extend the same one keep their own elements.
create function branches() returns text language plpgsql as $$
declare
  a int[] := '{}'; b int[]; c int[]; d int[];
begin
  for i in 1..20 loop a := a || i; end loop;
  b := a || 100;
  c := a || 200;
  a[21] := 300;
  d := a;
  a[22] := 1;
  a[1] := -1;
  a[23] := 2;
  a[2] := -2;
  d[25] := 4;
  return concat_ws(' ', a, b, c, d, b || c[20:]);
end $$;
select branches();
--> {-1,-2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,300,1,2} {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,100} {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,200} {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,300,NULL,NULL,NULL,4} {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,100,20,200}
do $$
declare
  a int[] := '{}'; b text[]; c int[];
begin
  for i in 1..5000 loop
    a := array_append(a, i); b := b || i::text; c[i] := a[i]; c[1] := i;
  end loop;
  raise notice '% % % %', cardinality(a), b[5000], c[1], (select sum(x) from unnest(c) x);
end $$;
--> NOTICE 00000 5000 5000 5000 12507499
