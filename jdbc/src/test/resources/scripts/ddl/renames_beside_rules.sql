-- A rename that a rule's text does not mention leaves the rule working.
create table orders (id int, note text, spare int);
create table audit (id int, unused int);
create rule log_order as on insert to orders do also insert into audit (id) values (new.id);
alter table orders rename column spare to extra;
alter table audit rename column unused to idle;
alter table orders rename to purchases;
insert into purchases values (1, 'first', 2);
select * from audit;
--> 1|NULL
select extra from purchases;
--> 2
