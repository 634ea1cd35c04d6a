prepare one(int) as select $1;
execute one(max(1));
--> ERROR 42803
execute one(row_number() over ());
--> ERROR 42P20
execute one(generate_series(1, 2));
--> ERROR 0A000
execute one((select 1));
--> ERROR 0A000
select hash_numeric(0.00012), hash_numeric(-123456.7890), hash_numeric(1e20), hash_numeric_extended(5.5, 3), hash_numeric(3::numeric ^ 5000);
--> 1267246686|-1449977329|1324868429|7810358541362559343|2075473254

select 'a'::text::anyarray <> 'b';
--> ERROR 42846
select null::anyarray <> '9';
--> ERROR 42804
