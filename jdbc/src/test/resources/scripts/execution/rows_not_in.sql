-- NOT IN for rows, where a NULL leaves a row undecided unless another column differs.
create table pairs (a bigint, b varchar(5));
insert into pairs select nullif(n, 50), nullif('k' || n % 5, 'k4') from generate_series(1, 100) n;
select count(*), sum(a) from pairs where (a, b) not in ((1, 'k1'), (2, 'k2'), (3, 'k3'), (4, 'k0'), (5, 'k1'), (6, 'k2'), (7, 'k3'), (8, 'k0'), (9, 'k1'), (10, 'k2'), (11, 'k3'), (12, 'k0'), (13, 'k1'), (14, 'k2'), (15, 'k3'), (16, 'k0'), (17, 'k1'), (18, 'k2'), (19, 'k3'), (20, 'k0'), (21, 'k1'), (22, 'k2'), (23, 'k3'), (24, 'k0'), (25, 'k1'), (26, 'k2'), (27, 'k3'), (28, 'k0'), (29, 'k1'), (30, 'k2'), (31, 'k3'), (32, 'k0'), (33, 'k1'), (34, 'k2'), (35, 'k3'), (36, 'k0'), (37, 'k1'), (38, 'k2'), (39, 'k3'), (40, 'k0'));
--> 83|4696
select count(*), sum(a) from pairs where a > 9 and (a, b) not in ((1, 'k1'), (2, 'k2'), (3, 'k3'), (4, 'k0'), (5, 'k1'), (6, 'k2'), (7, 'k3'), (8, 'k0'), (9, 'k1'), (10, 'k2'), (11, 'k3'), (12, 'k0'), (13, 'k1'), (14, 'k2'), (15, 'k3'), (16, 'k0'), (17, 'k1'), (18, 'k2'), (19, 'k3'), (20, 'k0'), (21, 'k1'), (22, 'k2'), (23, 'k3'), (24, 'k0'), (25, 'k1'), (26, 'k2'), (27, 'k3'), (28, 'k0'), (29, 'k1'), (30, 'k2'), (31, 'k3'), (32, 'k0'), (33, 'k1'), (34, 'k2'), (35, 'k3'), (36, 'k0'), (37, 'k1'), (38, 'k2'), (39, 'k3'), (40, 'k0'), (60, null), (null, 'k1'));
--> 49|2810
select count(*), count(q.a) from pairs p left join pairs q on q.a = p.a and (p.a, q.b) not in ((1, 'k1'), (2, 'k2'), (3, 'k3'), (4, 'k0'), (5, 'k1'), (6, 'k2'), (7, 'k3'), (8, 'k0'), (9, 'k1'), (10, 'k2'), (11, 'k3'), (12, 'k0'), (13, 'k1'), (14, 'k2'), (15, 'k3'), (16, 'k0'), (17, 'k1'), (18, 'k2'), (19, 'k3'), (20, 'k0'), (21, 'k1'), (22, 'k2'), (23, 'k3'), (24, 'k0'), (25, 'k1'), (26, 'k2'), (27, 'k3'), (28, 'k0'), (29, 'k1'), (30, 'k2'), (31, 'k3'), (32, 'k0'), (33, 'k1'), (34, 'k2'), (35, 'k3'), (36, 'k0'), (37, 'k1'), (38, 'k2'), (39, 'k3'), (40, 'k0'));
--> 100|83
delete from pairs where a > 95 and (a, b) not in ((1, 'k1'), (2, 'k2'), (3, 'k3'), (4, 'k0'), (5, 'k1'), (6, 'k2'), (7, 'k3'), (8, 'k0'), (9, 'k1'), (10, 'k2'), (11, 'k3'), (12, 'k0'), (13, 'k1'), (14, 'k2'), (15, 'k3'), (16, 'k0'), (17, 'k1'), (18, 'k2'), (19, 'k3'), (20, 'k0'), (21, 'k1'), (22, 'k2'), (23, 'k3'), (24, 'k0'), (25, 'k1'), (26, 'k2'), (27, 'k3'), (28, 'k0'), (29, 'k1'), (30, 'k2'), (31, 'k3'), (32, 'k0'), (33, 'k1'), (34, 'k2'), (35, 'k3'), (36, 'k0'), (37, 'k1'), (38, 'k2'), (39, 'k3'), (40, 'k0'));
--> changed 5
select (a, b) not in (select a + 5, b from pairs where a < 30), count(*) from pairs group by 1 order by 1;
--> f|23
--> t|65
--> NULL|7
select (a, b) in (select a, b from pairs where a > 60 or a is null), count(*) from pairs group by 1 order by 1;
--> f|36
--> t|28
--> NULL|31
select n, (select count(*) from pairs where (a, b) not in (select a, b from pairs where a < n)) from generate_series(0, 20, 10) n;
--> 0|95
--> 10|85
--> 20|75
