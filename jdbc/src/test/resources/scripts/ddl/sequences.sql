create sequence s;
select currval('s');
--> ERROR 55000
select lastval();
--> ERROR 55000
select nextval('s'), nextval('s'), currval('s'), lastval();
--> 1|2|2|2
select setval('s', 100), nextval('s');
--> 100|101
select setval('s', 50, false), currval('s'), nextval('s');
--> 50|101|50
select setval('s', 0);
--> ERROR 22003
select count(distinct nextval('s')), currval('s') from generate_series(1, 1000);
--> 1000|1050

create sequence down as smallint increment -2 minvalue -4 cycle;
select nextval('down') from generate_series(1, 4);
--> -1
--> -3
--> -1
--> -3
create sequence edge start 9223372036854775806;
select nextval('edge'), nextval('edge');
--> 9223372036854775806|9223372036854775807
--! message
select nextval('edge');
--> ERROR 2200H nextval: reached maximum value of sequence "edge" (9223372036854775807)

create sequence bad increment 0;
--> ERROR 22023
create sequence bad minvalue 5 maxvalue 5;
--> ERROR 22023
create sequence bad start 0;
--> ERROR 22023
create sequence bad as smallint maxvalue 40000;
--> ERROR 22023
create sequence bad as text;
--> ERROR 22023
create sequence bad cache 1 cache 2;
--> ERROR 42601

-- Values are not rolled back, but a restart is.
begin;
select nextval('s');
--> 1051
alter sequence s restart with 5;
select nextval('s');
--> 5
rollback;
select nextval('s');
--> 1052
alter sequence s increment 10;
select nextval('s');
--> 1062
begin read only;
select nextval('s');
--> ERROR 25006
rollback;

create table holder (n int);
select nextval('holder');
--> ERROR 42809
alter sequence s owned by holder.n;
drop table holder;
select nextval('s');
--> ERROR 42P01
