-- The whole match is the longest, or the shortest, whatever the order of the branches.
select regexp_match('abcabc', '(a|ab|abc)(c|bc)?\1'), regexp_substr('aaaa', '(a|aa)\1'), regexp_substr('aaaaa', '(a+?)\1+');
--> {abc,NULL}|aaaa|aa
select regexp_match('aa', '(?:(a{0,2}))+(?:(\1))+?'), regexp_match('xabab', '(?<=x+)(ab)\1');
--> {"",""}|{ab}
select 'aA' ~* '(a)\1', 'aA' ~ '(a)\1', 'b' ~ '(a)?\1b', 'abc abc abd' ~ '^(\w+)( \1)+$', 'abc abc abc' ~ '^(\w+)( \1)+$';
--> t|f|f|f|t
select regexp_replace('the the cat sat sat', '(\m\w+) \1\M', '\1', 'g');
--> the cat sat
select length(regexp_replace(repeat('the the cat ', 200), '(\m\w+) \1\M', '\1', 'g')), repeat('ab', 1000) ~ '(.)\1';
--> 1600|f
select 'abcdef' ~ '^(.)\1|\1.';
--> f
