create schema "Shop";
create table "Shop".items (id int primary key, code text, "Size" int default 1 + 2, during int4range,
    unique nulls not distinct (code) include ("Size") deferrable initially deferred,
    exclude using gist (during with &&) where (id > 0));
create table lines (item int, note text, constraint known foreign key (item) references "Shop".items match full
    on update restrict on delete set null (item));
alter table lines add constraint short check (length(note) < 9 and item > 0) not valid;
create unique index by_note on lines (lower(note) desc nulls last, (item + 1), note text_pattern_ops)
    with (fillfactor = 70) where item > 0;
create view big as select id, code from "Shop".items where id > 5;
create function touch() returns trigger language plpgsql as 'begin return new; end';
create trigger touched before update of note or insert on lines for each row when (new.item > 1)
    execute function touch('it''s', 2);
create trigger audited after update on lines referencing old table as gone new table as come execute function touch();
create constraint trigger late after delete on lines deferrable for each row execute function touch();
create function many(variadic n int[]) returns table (x int, y text) language sql stable rows 5 as $$ select 1, 'a' $$;
create function tuned(a text default 'x') returns int language sql strict security definer cost 2
    set search_path = public, "Shop" as 'select length(''x'')';
create procedure bump(inout x int, y int) language plpgsql as 'begin x := x + y; end';

select conname, pg_get_constraintdef(oid), pg_get_constraintdef(oid, true) from pg_constraint
where conrelid in ('lines'::regclass, '"Shop".items'::regclass) order by 1;
--> items_code_Size_key|UNIQUE NULLS NOT DISTINCT (code) INCLUDE ("Size") DEFERRABLE INITIALLY DEFERRED|UNIQUE NULLS NOT DISTINCT (code) INCLUDE ("Size") DEFERRABLE INITIALLY DEFERRED
--> items_during_excl|EXCLUDE USING gist (during WITH &&) WHERE ((id > 0))|EXCLUDE USING gist (during WITH &&) WHERE (id > 0)
--> items_id_not_null|NOT NULL id|NOT NULL id
--> items_pkey|PRIMARY KEY (id)|PRIMARY KEY (id)
--> known|FOREIGN KEY (item) REFERENCES "Shop".items(id) MATCH FULL ON UPDATE RESTRICT ON DELETE SET NULL (item)|FOREIGN KEY (item) REFERENCES "Shop".items(id) MATCH FULL ON UPDATE RESTRICT ON DELETE SET NULL (item)
--> late|TRIGGER DEFERRABLE|TRIGGER DEFERRABLE
--> short|CHECK (((length(note) < 9) AND (item > 0))) NOT VALID|CHECK (length(note) < 9 AND item > 0) NOT VALID
select indexdef from pg_indexes where schemaname in ('public', 'Shop') order by indexname;
--> CREATE UNIQUE INDEX by_note ON public.lines USING btree (lower(note) DESC NULLS LAST, ((item + 1)), note text_pattern_ops) WITH (fillfactor='70') WHERE (item > 0)
--> CREATE UNIQUE INDEX "items_code_Size_key" ON "Shop".items USING btree (code) INCLUDE ("Size") NULLS NOT DISTINCT
--> CREATE INDEX items_during_excl ON "Shop".items USING gist (during) WHERE (id > 0)
--> CREATE UNIQUE INDEX items_pkey ON "Shop".items USING btree (id)
select n, pg_get_indexdef('by_note'::regclass, n, true) from generate_series(0, 4) n;
--> 0|CREATE UNIQUE INDEX by_note ON lines USING btree (lower(note) DESC NULLS LAST, (item + 1), note text_pattern_ops) WITH (fillfactor='70') WHERE item > 0
--> 1|lower(note)
--> 2|(item + 1)
--> 3|note
--> 4|
select pg_get_expr(indexprs, indrelid), pg_get_expr(indpred, indrelid, true) from pg_index where indrelid = 'lines'::regclass;
--> lower(note), (item + 1)|item > 0
select pg_get_expr(adbin, adrelid), pg_get_expr(adbin, adrelid, true) from pg_attrdef;
--> (1 + 2)|1 + 2
select pg_get_triggerdef(oid), pg_get_triggerdef(oid, true) from pg_trigger where not tgisinternal order by tgname;
--> CREATE TRIGGER audited AFTER UPDATE ON public.lines REFERENCING OLD TABLE AS gone NEW TABLE AS come FOR EACH STATEMENT EXECUTE FUNCTION touch()|CREATE TRIGGER audited AFTER UPDATE ON lines REFERENCING OLD TABLE AS gone NEW TABLE AS come FOR EACH STATEMENT EXECUTE FUNCTION touch()
--> CREATE CONSTRAINT TRIGGER late AFTER DELETE ON public.lines DEFERRABLE INITIALLY IMMEDIATE FOR EACH ROW EXECUTE FUNCTION touch()|CREATE CONSTRAINT TRIGGER late AFTER DELETE ON lines DEFERRABLE INITIALLY IMMEDIATE FOR EACH ROW EXECUTE FUNCTION touch()
--> CREATE TRIGGER touched BEFORE INSERT OR UPDATE OF note ON public.lines FOR EACH ROW WHEN ((new.item > 1)) EXECUTE FUNCTION touch('it''s', '2')|CREATE TRIGGER touched BEFORE INSERT OR UPDATE OF note ON lines FOR EACH ROW WHEN (new.item > 1) EXECUTE FUNCTION touch('it''s', '2')
select pg_get_viewdef('big'), pg_get_viewdef('big'::regclass, true);
-->  SELECT id,\n    code\n   FROM "Shop".items\n  WHERE (id > 5);| SELECT id,\n    code\n   FROM "Shop".items\n  WHERE id > 5;
select pg_get_function_arguments(oid), pg_get_function_identity_arguments(oid), pg_get_function_result(oid),
    pg_get_functiondef(oid)
from pg_proc where pronamespace = 2200 order by proname;
--> INOUT x integer, IN y integer|INOUT x integer, IN y integer|NULL|CREATE OR REPLACE PROCEDURE public.bump(INOUT x integer, IN y integer)\n LANGUAGE plpgsql\nAS $procedure$begin x := x + y; end$procedure$\n
--> VARIADIC n integer[]|VARIADIC n integer[]|TABLE(x integer, y text)|CREATE OR REPLACE FUNCTION public.many(VARIADIC n integer[])\n RETURNS TABLE(x integer, y text)\n LANGUAGE sql\n STABLE ROWS 5\nAS $function$ select 1, 'a' $function$\n
--> ||trigger|CREATE OR REPLACE FUNCTION public.touch()\n RETURNS trigger\n LANGUAGE plpgsql\nAS $function$begin return new; end$function$\n
--> a text DEFAULT 'x'::text|a text|integer|CREATE OR REPLACE FUNCTION public.tuned(a text DEFAULT 'x'::text)\n RETURNS integer\n LANGUAGE sql\n STRICT SECURITY DEFINER COST 2\n SET search_path TO 'public', 'Shop'\nAS $function$select length('x')$function$\n

-- Names are qualified only where the search path needs it.
select definition from pg_views where viewname = 'big';
-->  SELECT id,\n    code\n   FROM "Shop".items\n  WHERE (id > 5);
set search_path = "Shop";
select definition from pg_views where viewname = 'big';
-->  SELECT id,\n    code\n   FROM items\n  WHERE (id > 5);
select pg_get_constraintdef(oid) from pg_constraint where conname = 'known';
--> FOREIGN KEY (item) REFERENCES items(id) MATCH FULL ON UPDATE RESTRICT ON DELETE SET NULL (item)

select pg_get_indexdef(0), pg_get_constraintdef(0), pg_get_triggerdef(0), pg_get_viewdef(0), pg_get_functiondef(0);
--> NULL|NULL|NULL|NULL|NULL
select 'x'::pg_node_tree;
--> ERROR 0A000
