create table herd(id int primary key, kg int);
create table log(id int, note text);
create schema zoo;
create procedure feed(n int) language sql begin atomic select count(*) from herd; insert into herd(id, kg) values (n, 1) on conflict (id) do update set kg = herd.kg + excluded.kg; update herd h set kg = kg * 2 where h.id = n and 'é' <> ''; delete from log using herd where log.id = herd.id and kg > 50; merge into log using herd on log.id = herd.id when not matched then insert (id, note) values (herd.id, kg); end;
create rule gone as on delete to herd where old.kg > 0 do also insert into log(id, note) select old.id, 'gone ' || old.kg from herd where herd.id = old.id;
call feed(1);
alter table herd rename kg to "Weight";
call feed(1);
alter table log rename to diary;
alter table diary rename id to who;
alter table diary set schema zoo;
call feed(2);
create rule noted as on delete to herd do also update zoo.diary set note = 'gone ' || old."Weight" where who = old.id;
alter table herd rename to elephants;
alter table elephants rename id to number;
alter table elephants rename "Weight" to kg;
call feed(2);
delete from elephants where number = 1;
--> changed 1
select * from elephants;
--> 2|6
select * from zoo.diary order by 1;
--> 1|gone 6
--> 1|gone 6
--> 2|2
