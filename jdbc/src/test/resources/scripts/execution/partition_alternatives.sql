-- An OR rules out the partitions that none of its arms reaches.
create function steps(query text, pattern text) returns int language plpgsql as $$
declare line text; n int := 0;
begin
    for line in execute 'explain (costs off) ' || query loop n := n + (line ~ pattern)::int; end loop;
    return n;
end $$;
create table days (day int, kind int, at date) partition by range (day);
do $$ begin for n in 0..19 loop
    execute format('create table days_%s partition of days for values from (%s) to (%s)', n, n * 10, n * 10 + 10);
end loop; end $$;
create table days_other partition of days default;
insert into days select nullif(n, -5), n % 3 from generate_series(-5, 210) n;
select steps('select * from days where day = 5 or day between 101 and 115', 'Scan on');
--> 3
select steps('select * from days where (day = 5 and kind = 2) or (day = 55 and kind = 1) or day is null', 'Scan on');
--> 3
select steps('select * from days where day < 100 and (day = 5 or day > 85)', 'Scan on days_[0-9]');
--> 3
select count(*) from days where day = 5 or day between 101 and 115;
--> 16
select count(*) from days where day < 3 or day > 195 or day is null;
--> 23
select count(*) from days where day = 5 or kind = 1;
--> 71
select count(*) from days where day < 100 and (day = 5 or day > 85);
--> 15
prepare either (int, int) as select count(*) from days where day < $1 or day >= $2;
execute either (10, 190);
--> 35
execute either (null, 150);
--> 61
select n, (select count(*) from days where day = n or day > 200 - n) from generate_series(0, 20, 10) n;
--> 0|11
--> 10|21
--> 20|31
update days set kind = 7 where day = 5 or day > 198;
--> changed 13
create table spread (a int, b int) partition by hash (a, b);
create table spread_0 partition of spread for values with (modulus 2, remainder 0);
create table spread_1 partition of spread for values with (modulus 2, remainder 1);
insert into spread select n % 10, n / 10 from generate_series(0, 99) n;
select count(*) from spread where a = 1 and (b = 2 or b > 7);
--> 3
select count(*) from spread where (a, b) in ((1, 2), (3, 4), (5, 6));
--> 3
-- Statements that differ only in their literals keep their own values and errors.
insert into days values (11, 100, '2020-01-01') returning *;
--> 11|100|2020-01-01
insert into days values (21, 200, '2020-01-02') returning *;
--> 21|200|2020-01-02
insert into days values (31, 300, '2020-01-03') returning *;
--> 31|300|2020-01-03
insert into days values (41, 400, '2020-13-45') returning *;
--> ERROR 22008
update days set kind = kind + 1 where day = 11 and at = '2020-01-01' returning kind;
--> 101
update days set kind = kind + 5 where day = 21 and at = '2020-01-02' returning kind;
--> 205
alter table days alter kind type numeric(6, 1);
update days set kind = kind + 5 where day = 21 and at = '2020-01-02' returning kind;
--> 210.0
update days set kind = kind + 9 where day = 31 and at = '2020-01-03' returning kind;
--> 309.0
select day, kind from days where kind > 50 order by 1 desc limit 1;
--> 31|309.0
select day, kind from days where kind > 50 order by 2 desc limit 2;
--> 31|309.0
--> 21|210.0
