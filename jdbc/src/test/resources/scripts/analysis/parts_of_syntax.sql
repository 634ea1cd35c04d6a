select array_slice(array[1], true);
--> ERROR 42883
select jsonb_subscript('{}'::jsonb, point(0, 0));
--> ERROR 42883
create function array_slice(a anyarray, n int) returns anyarray language sql as 'select a[1:n]';
select array_slice(array[1, 2, 3], 2);
--> {1,2}
create type pair as (x int, y int);
create table t (a int[], c pair, j jsonb, p point);
create table source (n int);
insert into t values ('{1,2,3}', '(1,2)', '{}', '(0,0)');
create function change() returns void begin atomic update t set a[1] = 7, a[2:3] = '{8,9}', c.x = 5, j['k'] = '1', p[0] = 2; end;
create rule fill as on insert to source do also insert into t (a[2], c.y) values (new.n, new.n);
create view parts as select a[1], a[2:3] as rest, (c).x, j['k'], p[0] from t;
select change();
--> NULL
insert into source values (4);
table t;
--> {7,8,9}|(5,2)|{"k": 1}|(2,0)
--> [2:2]={4}|(,4)|NULL|NULL
table parts;
--> 7|{8,9}|5|1|2
--> NULL|{4}|NULL|NULL|NULL
