set password_encryption = 'md5';
create role roles_a password 'one';
--> NOTICE 01P01 setting an MD5-encrypted password
select rolpassword from pg_authid where rolname = 'roles_a';
--> md510a8141ece50a940da53ad2c2f6844b0
alter role roles_a rename to roles_b;
--> NOTICE 00000 MD5 password cleared because of role rename
select rolpassword from pg_authid where rolname = 'roles_b';
--> NULL
reset password_encryption;
-- What is hashed already is kept, and what only looks so is hashed.
alter role roles_b password 'md50123456789abcdef0123456789abcdef';
--> NOTICE 01P01 setting an MD5-encrypted password
select rolpassword from pg_authid where rolname = 'roles_b';
--> md50123456789abcdef0123456789abcdef
alter role roles_b password 'md50123456789abcdef0123456789abcdeX';
select left(rolpassword, 19) from pg_authid where rolname = 'roles_b';
--> SCRAM-SHA-256$4096:
alter role roles_b password 'SCRAM-SHA-256$4096:short';
select length(rolpassword) from pg_authid where rolname = 'roles_b';
--> 133
do $$ begin execute format('alter role roles_b password %L', 'md5' || md5('roles_b')); end $$;
--> NOTICE 00000 empty string is not a valid password, clearing password
select rolpassword from pg_authid where rolname = 'roles_b';
--> NULL
set password_encryption = 'plain';
--> ERROR 22023
drop role roles_b;
