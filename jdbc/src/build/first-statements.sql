-- What applications tend to run first. The build lists the classes that this loads, for the driver's Preloader.
select 1;
create table customers (id bigserial primary key, email text not null unique, since timestamptz default now());
create table orders (
    id int generated always as identity primary key,
    customer bigint references customers,
    total numeric(10, 2) check (total > 0),
    paid boolean default false);
create index on orders (customer);
alter table orders add column remark varchar(80);
insert into customers (email) values ('ada@example.com');
insert into orders (customer, total) values (1, 9.5);
select count(*) from orders;
select email from customers where id = 1;
begin;
update orders set paid = true where id = 1;
delete from orders where id = 1;
commit;
