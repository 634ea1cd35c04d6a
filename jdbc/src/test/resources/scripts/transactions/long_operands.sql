-- These cannot be cancelled, so their time must not grow with the product of their operands' lengths.
select up @> down, up <@ down, up @> (down || 0), up @> (down || null::int), (up || null::int) && negative, up && (negative || 7)
from (select array_agg(n) up, array_agg(20001 - n) down, array_agg(-n) || null::int negative from generate_series(1, 20000) n) arrays;
--> t|t|f|f|f|t
select btrim(repeat('é', 50000) || 'x😀x' || repeat('😀', 5), repeat('ü', 10000) || '😀é');
--> x😀x
