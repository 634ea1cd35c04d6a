select 'elephant' ~ 'ph.n', 'elephant' !~ '^l', 'GAJAH' ~* 'a[i-k]a', 'Émile' ~* '^é', 'ß' ~* 'ss', 'x'::name ~ 'x', 'a '::char(3) ~ 'a  $';
--> t|t|t|t|f|t|t
select substring('herds' from 'he|her|herd'), substring('ab' from 'a?(?:ab)?'), substring('trunk 1234' from 'k*?\s(\d{1,3})'), substring('xy' from '(z)?y');
--> herd|ab|1|NULL
select regexp_match('weeknights', '(week|wee)(night|knights)')::text, regexp_match('abc01234xyz', '(.*?)(\d+)(.*)')::text, regexp_match('abc01234xyz', '(?:(.*?)(\d+)(.*)){1,1}')::text;
--> {wee,knights}|{abc,0,""}|{abc,01234,xyz}
select substring('aXbXc' from 'a+.*?X'), substring('aXbXc' from 'a.*?X'), substring('ééXéX' from 'é+?.*X'), substring('abcd' from 'a.*?(?:bcd|b)');
--> aXbX|aX|ééX|ab
select regexp_matches('a1 b22 é333', '(\w)(\d+)', 'g')::text;
--> {a,1}
--> {b,22}
--> {é,333}
select regexp_matches(E'a\n\nb\n', '^.*$', 'gn')::text;
--> {a}
--> {""}
--> {b}
--> {""}
select E'a\nb' ~ 'a.b', E'a\nb' ~ '(?n)a.b', E'a\nb' ~ '(?p)a[^x]b', E'a\n' ~ 'a$', E'a\nb' ~ '(?w)^b', 'a.c' ~ '***=a.c', 'ab' ~ '(?x) a  b # note';
--> t|f|f|f|t|t|t
select 'abab' ~ '^(ab)\1$', 'aA' ~* '(a)\1', 'a+' ~ '(?b)^a+$', 'aa' ~ '(?b)\(a\)\{1\}\1', 'd' ~ '(?e)\d', 'A' ~ '\101', 'é' ~ '\u00e9', '-' ~ '[[.hyphen.]]', ']' ~ '[]a]', '$' ~ '[[:punct:]]', '&' ~ '[a&&b]', 'a{,2}' ~ 'a{,2}';
--> t|t|t|t|t|t|t|t|t|t|t|t
select regexp_replace('one two', '\m', '<', 'g'), regexp_replace('one two', '\M', '>', 'g'), regexp_replace('é b', '\y', '|', 'g'), regexp_replace('abc', '(?<=a)b(?!d)', '[\&\\\x]'), regexp_replace('ab', '(a)(b)', '\2\1\3');
--> <one <two|one> two>||é| |b||a[b\\x]c|ba
select regexp_replace('banana', 'a', 'X', 3), regexp_replace('banana', 'a', 'X', 1, 2), regexp_replace('banana', 'A', 'X', 3, 0, 'i'), regexp_replace('baac', 'a*', '-', 'g');
--> banXna|banXna|banXnX|-b--c-
select regexp_count('banana', 'an'), regexp_count('banana', '', 3), regexp_count('a', '', 9), regexp_instr('éabab', 'a(b)', 1, 2, 1, '', 1), regexp_substr('k=1,j=2', '(\w)=(\d)', 1, 2, '', 2), regexp_like('A', 'a', 'i');
--> 2|5|0|6|2|t
select regexp_split_to_array(' a  b ', '\s+')::text, regexp_split_to_array('aé c', '\s*')::text, regexp_split_to_array('', ',')::text;
--> {"",a,b,""}|{a,é,c}|{""}
select regexp_split_to_table('1,2;3', '[,;]');
--> 1
--> 2
--> 3
select 'abc' similar to 'a_c', 'abc' similar to '%(b|d)%', 'abc' similar to 'a', 'a.c' similar to 'a.c', 'a%' similar to 'a#%' escape '#', '_' similar to '[]_]', substring('foobar' similar '%#"o_b#"%' escape '#');
--> t|t|f|t|t|t|oob
select similar_to_escape('a[^]%][[:alpha:]_]%(x)$');
--> ^(?:a[^]%][[:alpha:]_].*(?:x)\$)$
select 'a' ~ '(';
--> ERROR 2201B
select 'a' ~ 'a**';
--> ERROR 2201B
select 'a' ~ '[b-a]';
--> ERROR 2201B
select 'a' ~ 'a{256}';
--> ERROR 2201B
select 'a' ~ '\1';
--> ERROR 2201B
select 'a' ~ '\q';
--> ERROR 2201B
select 'a' ~ '[[:nope:]]';
--> ERROR 2201B
select regexp_match('a', 'a', 'g');
--> ERROR 22023
select regexp_instr('a', 'a', 0);
--> ERROR 22023
select regexp_like('a', 'a', 'z');
--> ERROR 22023
select 'a' similar to 'a' escape 'xy';
--> ERROR 22025
select unistr('d\0061t\+000061 \u00e9 \D83D\DE00 \\'), normalize(U&'e\0301') = 'é', 'é' is nfd normalized, parse_ident(' "A""b" . Cd')::text, parse_ident('f(x)', false)::text;
--> data é 😀 \|t|f|{"A\"b",cd}|{f}
select unistr('\D83Dx');
--> ERROR 42601
select parse_ident('a.');
--> ERROR 22023
select substring('tusks' from '(?:..)*'), substring('abcx' from 'a|abc|ab'), substring('aab' similar 'a*#"%#"' escape '#');
--> tusk|abc|aab
select repeat('a', 5000) || '!' ~ '^(a+\s*)+$', 'one  x' ~ '(?<=e\s+)x', substring('aabb' from 'c?|(a*b)+'), regexp_match('ca', '(a*b*c?)*')::text, regexp_match('bbéab', '([ab]?b)+')::text, regexp_match('xxyy', '^(x*){1,1}?(.*)$')::text;
--> f|t|b|{a}|{b}|{"",xxyy}
select 'aé' ~ 'b?$', regexp_replace('bé', 'a?\Z', '!');
--> t|bé!
select repeat('a', 30000) ~ '.*a.*a.*b', regexp_match(repeat('ab', 5000) || '12', '([a-z]+?)([0-9]+?)')::text = format('{%s,1}', repeat('ab', 5000));
--> f|t
