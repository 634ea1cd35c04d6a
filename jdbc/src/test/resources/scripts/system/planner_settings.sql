set random_page_cost = 1.10;
set jit_above_cost = 1e7;
set cpu_operator_cost = 0.00001;
set enable_mergejoin = off;
set min_parallel_table_scan_size = '1MB';
set debug_parallel_query = true;
select name, setting, vartype, min_val, max_val, current_setting(name) from pg_settings
where name in ('random_page_cost', 'jit_above_cost', 'cpu_operator_cost', 'enable_mergejoin',
    'min_parallel_table_scan_size', 'debug_parallel_query')
order by 1;
--> cpu_operator_cost|1e-05|real|0|1.79769e+308|1e-05
--> debug_parallel_query|on|enum|NULL|NULL|on
--> enable_mergejoin|off|bool|NULL|NULL|off
--> jit_above_cost|1e+07|real|-1|1.79769e+308|1e+07
--> min_parallel_table_scan_size|128|integer|0|715827882|1MB
--> random_page_cost|1.1|real|0|1.79769e+308|1.1
set random_page_cost = -1;
--> ERROR 22023
set cursor_tuple_fraction = 'half';
--> ERROR 22023
set max_parallel_workers_per_gather = 2000;
--> ERROR 22023
