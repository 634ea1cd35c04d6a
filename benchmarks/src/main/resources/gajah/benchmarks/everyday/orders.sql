create table warehouse as
select w w_id, 'warehouse ' || w w_name, 0.07 w_tax, 300000::numeric(14, 2) w_ytd from generate_series(1, $warehouses) w;
create table district as
select w_id d_w, d d_id, 'district ' || d d_name, 0.05 d_tax, 30000::numeric(14, 2) d_ytd, 3001 d_next
from warehouse, generate_series(1, 10) d;
create table customer as
select d_w c_w, d_id c_d, c c_id, left(md5(c::text), 12) c_first, 'name ' || c % 1000 c_last,
       case when c % 10 = 0 then 'BC' else 'GC' end c_credit, c % 50 * 0.01 c_discount, -10::numeric(14, 2) c_balance,
       1 c_payments, repeat(md5((c + d_id)::text), 12) c_data
from district, generate_series(1, 3000) c order by 1, 2, 3;
create table history as
select c_w h_w, c_d h_d, c_id h_c, now() h_at, 10::numeric(8, 2) h_amount, 'first' h_data from customer;
create table item as
select i i_id, left(md5(i::text), 20) i_name, (1 + i % 9900 * 0.01)::numeric(5, 2) i_price, md5((-i)::text) i_data
from generate_series(1, 100000) i;
create table stock as
select w_id s_w, i_id s_i, 10 + i_id * 7 % 91 s_quantity, 0 s_ytd, 0 s_orders, left(i_data, 24) s_info,
       repeat(i_data, 8) s_data
from warehouse, item order by 1, 2;
create table orders as
select c_w o_w, c_d o_d, c_id o_id, 1 + c_id * 7 % 3000 o_c, now() o_entered,
       case when c_id <= 2100 then 1 + c_id % 10 end o_carrier, 5 + c_id % 11 o_lines
from customer;
create table new_order as select o_w n_w, o_d n_d, o_id n_o from orders where o_carrier is null;
create table order_line as
select o_w l_w, o_d l_d, o_id l_o, n l_number, 1 + (o_id * 7919 + n * 613 + o_d * 31) % 100000 l_i, o_w l_supplier,
       case when o_carrier is not null then o_entered end l_delivered, 5 l_quantity, (n * 9.5)::numeric(6, 2) l_amount,
       repeat('x', 24) l_info
from orders, generate_series(1, o_lines) n;

alter table warehouse add primary key (w_id);
alter table district add primary key (d_w, d_id), add foreign key (d_w) references warehouse;
alter table customer add primary key (c_w, c_d, c_id), add foreign key (c_w, c_d) references district;
alter table history add foreign key (h_w, h_d, h_c) references customer, add foreign key (h_w, h_d) references district;
alter table item add primary key (i_id);
alter table stock add primary key (s_w, s_i), add foreign key (s_w) references warehouse, add foreign key (s_i) references item;
alter table orders add primary key (o_w, o_d, o_id), add foreign key (o_w, o_d, o_c) references customer;
alter table new_order add primary key (n_w, n_d, n_o), add foreign key (n_w, n_d, n_o) references orders;
alter table order_line add primary key (l_w, l_d, l_o, l_number), add foreign key (l_w, l_d, l_o) references orders,
    add foreign key (l_supplier, l_i) references stock;
create index on customer (c_w, c_d, c_last, c_first);
create index on orders (o_w, o_d, o_c, o_id);
