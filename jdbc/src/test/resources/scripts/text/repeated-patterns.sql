-- A pattern that is tested against much text gives the same answers, also once it needs more steps than are remembered.
create table many_texts as select n, translate(left(md5(n::text), n % 33), '0123', E'é\n€a') collate pg_c_utf8 t from generate_series(1, 1500) n;
select p, (select count(*) || ' ' || coalesce(sum(n), 0) from many_texts where t ~ p) from unnest(array['^a', 'a$', '^$', '$', '^', '$^', 'a^', '^(a|é)+.€', '(^|b)c($|d)', '(?i)É[A-C]', '(?n)^a', '(?p)a.b', '[a-f].{9}[4-9]$', '\ma', 'a(?=b)']) p;
--> ^a|195 144022
--> a$|195 143567
--> ^$|45 34155
--> $|1500 1125750
--> ^|1500 1125750
--> $^|45 34155
--> a^|0 0
--> ^(a|é)+.€|19 16493
--> (^|b)c($|d)|22 15703
--> (?i)É[A-C]|299 217757
--> (?n)^a|359 263727
--> (?p)a.b|158 113090
--> [a-f].{9}[4-9]$|153 122167
--> \ma|469 346453
--> a(?=b)|171 124362
select count(*), sum(n) from many_texts where t similar to '%(ab|c€)_%';
--> 235|169994
select count(*) from generate_series(256, 6000) n where 'x' || chr(n) ~ '^x[\u0400-\u1400]$';
--> 4097
select repeat('aé', 50000) || 'b' ~ '^(aé)*b$', repeat('aé', 50000) || 'ab' ~ '^(aé)*b$';
--> t|f
