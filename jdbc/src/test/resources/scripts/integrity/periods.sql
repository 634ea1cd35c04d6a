-- Keys WITHOUT OVERLAPS, and foreign keys with a PERIOD.
create table bad (valid daterange, primary key (valid without overlaps));
--> ERROR 42601
create table bad (id int4range, valid text, primary key (id, valid without overlaps));
--> ERROR 42804
create table lease (id int4range, valid daterange, primary key (id, valid without overlaps));
select pg_get_constraintdef(oid), contype, conperiod, pg_get_indexdef(conindid) from pg_constraint where conname = 'lease_pkey';
--> PRIMARY KEY (id, valid WITHOUT OVERLAPS)|p|t|CREATE UNIQUE INDEX lease_pkey ON public.lease USING gist (id, valid)
insert into lease values ('[1,2)', '[2020-01-01,2020-06-01)'), ('[1,2)', '[2020-06-01,2021-01-01)'), ('[2,3)', '[2020-01-01,)');
insert into lease values ('[1,2)', '[2020-12-31,2022-01-01)');
--> ERROR 23P01
insert into lease values ('[1,2)', 'empty');
--> ERROR 23514
insert into lease values ('[1,2)', '[2020-12-31,2022-01-01)') on conflict do nothing;
create table bad (id int4range, valid daterange, foreign key (id, valid) references lease);
--> ERROR 42830
create table bad (id int4range, valid daterange, foreign key (id, valid) references lease (id, valid));
--> ERROR 42830
create table bad (id int4range, valid daterange, foreign key (id, period valid) references lease (id, valid));
--> ERROR 42830
create table bad (id int4range, valid daterange, foreign key (id, period valid) references lease on delete cascade);
--> ERROR 0A000
create table stay (id int4range, valid daterange, foreign key (id, period valid) references lease);
select pg_get_constraintdef(oid) from pg_constraint where conrelid = 'stay'::regclass;
--> FOREIGN KEY (id, PERIOD valid) REFERENCES lease(id, PERIOD valid)
insert into stay values ('[1,2)', '[2020-05-01,2020-07-01)');
insert into stay values ('[1,2)', '[2020-05-01,2021-07-01)');
--> ERROR 23503
insert into stay values ('[1,2)', 'empty');
--> ERROR 23503
delete from lease where lower(valid) = '2020-06-01';
--> ERROR 23503
update lease set valid = '[2020-06-01,2020-06-15)' where lower(valid) = '2020-06-01';
--> ERROR 23503
update lease set valid = '[2020-06-01,2020-07-01)' where lower(valid) = '2020-06-01';
--> changed 1
delete from lease where id = '[2,3)';
--> changed 1
select * from lease order by 1, 2;
--> [1,2)|[2020-01-01,2020-06-01)
--> [1,2)|[2020-06-01,2020-07-01)
