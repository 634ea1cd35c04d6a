-- Queries of the kinds that applications and ORMs send, in the format of sweep.sql. Half of the orders are one tenant's.
create schema sweep;
set search_path = sweep;
set timezone = 'Europe/Berlin';
create table customers (id int primary key, email varchar(80) not null unique, name text, country text, active boolean, profile jsonb);
insert into customers
select n, left(md5(n::text), 10) || '@example.com', 'Name ' || md5(n::text), 'c' || n % 23, n % 10 <> 0,
       jsonb_build_object('plan', 'p' || n % 4, 'age', 18 + n % 60, 'tags', jsonb_build_array('t' || n % 13, 'u' || n % 97))
from generate_series(1, $rows / 10) n;
create index on customers (lower(email));
create index on customers (name text_pattern_ops);
create index on customers using gin (profile);
create table products (id int primary key, title text, category int, price numeric(10, 2));
insert into products select n, 'Product ' || n, n % 12, 1 + n % 499 * 0.25 from generate_series(1, 5 + $rows / 100) n;
create table orders (
    id bigint primary key, tenant int not null, customer int not null, status text not null,
    total numeric(10, 2), placed timestamptz not null, reference uuid, note text);
insert into orders
select n, case when n % 2 = 0 then 0 else n % 199 end, 1 + n * 7919 % ($rows / 10),
       case when n % 500 = 7 then 'new' when n % 20 = 3 then 'cancelled' else 'done' end, n % 9973 * 0.13,
       timestamptz '2024-01-01Z' + n * interval '311 s', md5(n::text)::uuid, case when n % 4 = 0 then repeat(md5(n::text), 3) end
from generate_series(1::bigint, $rows) n;
create index on orders (customer, placed);
create index on orders (tenant, placed);
create index on orders (placed, id);
create index on orders (status);
create unique index on orders (reference);
create table lines (purchase bigint, position int, product int, quantity int, primary key (purchase, position));
insert into lines select n / 2, n % 2, 1 + n * 31 % (5 + $rows / 100), 1 + n % 5 from generate_series(2, 2 * $rows + 1) n;
create index on lines (product);
alter table orders add foreign key (customer) references customers on delete cascade;
alter table lines add foreign key (purchase) references orders on delete cascade, add foreign key (product) references products;
create view order_details as
select o.*, c.email, c.country from orders o left join customers c on c.id = o.customer;
create table events (id bigint, day date, kind int, primary key (day, id)) partition by range (day);
do $$ begin for n in 0..199 loop
    execute format('create table events_%s partition of events for values from (%L) to (%L)',
                   n, date '2024-01-01' + n, date '2024-01-02' + n);
end loop; end $$;
insert into events select n, date '2024-01-01' + n % 200, n % 7 from generate_series(1, $rows) n;
create table counters (key text primary key, hits bigint);
create function spent(who int) returns numeric language sql stable as 'select sum(total) from orders where customer = who';
create function latest(who int) returns setof orders language plpgsql stable as $$
begin return query select * from orders where customer = who order by placed desc limit 3; end $$;
create function tally(count int) returns void language plpgsql as $$
begin for n in 1..count loop
    update counters set hits = hits + 1 where key = 'k' || n % 100;
    if not found then insert into counters values ('k' || n % 100, 1); end if;
end loop; end $$;
--- page by offset
select * from orders order by placed desc, id desc limit 20 offset $rows / 10
--- page by key
select * from orders where (placed, id) < (timestamptz '2024-01-01 08:00Z', 90) order by placed desc, id desc limit 20
--- page with a join
select * from order_details where tenant = 0 order by placed desc limit 20
--- page with its total
select id, count(*) over () from orders where tenant = 7 order by placed limit 20
--- count by an index
select count(*) from orders where tenant = 0
--- count through a view
select count(*) from order_details
--- second column of an index
select count(*), max(quantity) from lines where position = 1 and purchase < $rows / 10
--- least and greatest
select min(placed), max(placed), (select max(id) from orders) from orders where tenant = 0
--- distinct values of an index
select distinct tenant from orders
--- rare value
select id, total from orders where status = 'new' order by id limit 50
--- IN list
select * from lines where purchase in (3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987, 1597, 2584, 4181, 6765)
--- ANY of an array
select sum(total) from orders where customer = any (array(select id from customers where country = 'c3'))
--- OR of two indexes
select id from orders where customer = 3 or reference = md5('77')::uuid or status = 'new'
--- EXISTS
select count(*) from customers c where exists (select 1 from orders o where o.customer = c.id and o.status = 'new')
--- NOT EXISTS
select id from customers c where not exists (select 1 from orders o where o.customer = c.id and o.status = 'cancelled') order by id limit 20
--- prefix and expression indexes
select id from customers where name like 'Name c4%' union all select id from customers where lower(email) = 'c4ca4238a0@example.com'
--- latest of each, DISTINCT ON
select sum(id) from (select distinct on (customer) id from orders order by customer, placed desc) s
--- latest of each, LATERAL
select sum(o.id) from customers c, lateral (select id from orders where customer = c.id order by placed desc limit 2) o
--- latest of each, row_number
select sum(id) from (select id, row_number() over (partition by customer order by placed desc) n from orders) s where n <= 2
--- one customer in five tables
select c.name, o.id, p.title, l.quantity, other.id from customers c join orders o on o.customer = c.id join lines l on l.purchase = o.id
join products p on p.id = l.product left join orders other on other.id = o.id + 1 where c.email = 'c4ca4238a0@example.com'
--- nested JSON
select json_build_object('id', c.id, 'orders', (
    select json_agg(json_build_object('id', o.id, 'at', o.placed, 'lines', (
        select json_agg(l order by position) from lines l where purchase = o.id)) order by o.id)
    from orders o where customer = c.id))
from customers c order by id limit 20
--- jsonb containment
select id, profile ->> 'age' from customers where profile @> '{"plan": "p1", "tags": ["t5"]}'
--- string_agg
select product, length(string_agg(purchase::text, ',' order by purchase)) from lines group by 1
--- totals by day
select date_trunc('day', placed), count(*), sum(total) filter (where status = 'done'), avg(total) from orders group by 1 order by 1
--- best sellers
select p.id, p.title, sum(quantity * price) from lines join products p on p.id = product group by p.id order by 3 desc, 1 limit 10
--- SQL function with a query
select sum(spent(id)) from customers
--- set-returning PL/pgSQL
select sum(o.id) from customers c, latest(c.id) o
--- PL/pgSQL writes
!truncate counters;
select tally($rows / 10)
--- UPDATE FROM
begin; update orders o set total = total * 0.9 from customers c where c.id = o.customer and c.country = 'c3'; rollback
--- cascading delete
begin; delete from customers where country = 'c3'; rollback
--- upsert batch
insert into counters select 'key ' || n, 1 from generate_series(1, $rows / 100) n on conflict (key) do update set hits = counters.hits + 1
--- temporary table
begin; create temp table picked on commit drop as select id from customers where country = 'c3';
select count(*), sum(total) from picked p join orders o on o.customer = p.id; commit
--- tables never analyzed
!drop table if exists fresh; create table fresh with (autovacuum_enabled = off) as select id, customer, status from orders;
select count(*) from fresh a join fresh b on b.id = a.id + 1 join customers c on c.id = b.customer where a.status = 'done' and c.active
--- one of 200 partitions
select count(*) from events where day = '2024-01-05' and kind = 4
--- latest of 200 partitions
select * from events order by day desc, id desc limit 10
--- all of 200 partitions
select kind, count(*) from events group by 1
