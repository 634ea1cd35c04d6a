create table t (id int primary key, note text, price numeric(6, 2) default 1 check (price > 0));
--! copy
--< 1	plain	1.005
--< 2	\N	2
--< 3	a\tb\\c\101\x42	3
--< 4	é	4
copy t from stdin;
--> copied 4
--! copy
--< id,note
--< 5,"say ""hi"", twice"
--< 6,
--< 7,""
copy t (id, note) from stdin (format csv, header match);
--> copied 3
--! copy
--< 8;NA
--< 9;'NA'
copy t (id, note) from stdin (format csv, delimiter ';', quote '''', null 'NA', force_null (note));
--> copied 2
select id, note, note is null, price from t order by id;
--> 1|plain|f|1.01
--> 2|NULL|t|2.00
--> 3|a	b\cAB|f|3.00
--> 4|é|f|4.00
--> 5|say "hi", twice|f|1.00
--> 6|NULL|t|1.00
--> 7||f|1.00
--> 8|NULL|t|1.00
--> 9|NULL|t|1.00

-- Bad data leaves nothing behind.
--! copy
--< 10	short
copy t from stdin;
--> ERROR 22P04
--! copy
--< 10	long	1	1
copy t from stdin;
--> ERROR 22P04
--! copy
--< 10	good	1
--< x	bad	1
copy t from stdin;
--> ERROR 22P02
--! copy
--< 1	again	1
copy t from stdin;
--> ERROR 23505
--! copy
--< 10	free	0
copy t from stdin;
--> ERROR 23514
--! copy
--< 10	\xff	1
copy t from stdin;
--> ERROR 22021
--! copy
--< 10,"open
copy t (id, note) from stdin csv;
--> ERROR 22P04
--! copy
--< x
--< 10
copy t (id) from stdin (on_error ignore);
--> copied 1
select count(*) from t;
--> 10
