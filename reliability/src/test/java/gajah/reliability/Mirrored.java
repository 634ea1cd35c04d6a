package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.server.Engines;
import gajah.sql.session.Engine;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * Work in other databases that has no model of its own: an engine in memory, which never crashes, runs each transaction that
 * committed, and the two must hold the same. That covers partitions, foreign keys, upserts, schema changes, large objects and
 * roles, and copies of the whole database.
 */
final class Mirrored implements AutoCloseable {
    private static final String DATABASE = "mirrored";
    private static final int COPIES = 2;

    private static final String SCHEMA = """
            create table progress as select 0 as step;
            create type kind as enum ('a', 'b');
            create function folded(text) returns text language sql immutable return upper(left($1, 300));
            create table parent (id int primary key, kind kind, name text, amount numeric);
            create index on parent (folded(name), kind);
            create table child (id int, parent int references parent on delete cascade on update cascade, pad text, facts jsonb)
                partition by range (id);
            create table child_low partition of child for values from (minvalue) to (500);
            create table child_high partition of child default;
            create index on child (parent);
            create index on child using gin (facts);
            create table queue (id int primary key, pad text);
            create materialized view totals as select kind, sum(amount) from parent group by 1;
            select lo_create(1)""";

    /** The arguments are a number below 1000, a small count, and the step. */
    private static final List<String> TRANSACTIONS = List.of(
            "insert into parent select i, 'a', repeat(md5(i::text), %2$d), i from generate_series(%1$d, %1$d + %2$d) i"
                    + " on conflict (id) do update set amount = parent.amount + 1, name = md5(parent.name)",
            "insert into child select (id * 7 + %1$d) %% 1000, id, repeat(name, 9), jsonb_build_object('k' || id %% 9, %3$d)"
                    + " from parent order by md5(id || '%1$d') limit %2$d",
            "update child set id = 999 - id where id %% 5 = %1$d %% 5",
            "delete from parent where id %% 1000 between %1$d and %1$d + 5 * %2$d",
            "update parent set id = id + 2000 * %3$d where id between %1$d and %1$d + 5 * %2$d and id < 2000",
            "merge into parent using generate_series(%1$d, %1$d + %2$d) i on id = i when matched and i %% 3 = 0 then delete"
                    + " when matched then update set kind = 'b' when not matched then insert values (i, 'b', 'merged', 0)",
            "insert into queue select i, repeat(md5(i::text), 40) from generate_series(1, 3 * %2$d) i on conflict do nothing",
            "delete from queue where id > %2$d / 4",
            "do $$ begin for i in 1..%2$d loop begin insert into queue values (-i, 'in a block'); perform 1 / (i %% 3);"
                    + " exception when others then null; end; end loop; end $$",
            "refresh materialized view totals",
            "alter table child alter pad type text using left(pad, 5 * %1$d)",
            "alter table queue set unlogged; alter table queue set logged",
            "alter table child detach partition child_low; truncate child_low;"
                    + " alter table child attach partition child_low for values from (minvalue) to (500)",
            "alter type kind add value 'k%3$d'",
            "select lo_put(1, 20 * %1$d, repeat(md5('%3$d'), 9 * %2$d)::bytea)",
            "drop role if exists clerk; create role clerk connection limit %1$d");

    /** These change nothing that a query can see. */
    private static final List<String> UPKEEP = List.of(
            "vacuum queue",
            "vacuum analyze",
            "cluster parent using parent_pkey",
            "reindex table concurrently queue",
            "create index concurrently if not exists by_amount on parent (amount)",
            "drop index concurrently if exists by_amount");

    private static final String DUMP = """
            table progress;
            select id, kind, md5(name), amount from parent order by 1;
            select tableoid::regclass, id, parent, md5(pad), facts from child order by 2, 3, 4, 5;
            select id, md5(pad) from queue order by 1;
            select * from totals order by 1;
            select enum_range(null::kind), md5(lo_get(1))""";

    private static final String ROLES = "select rolname, rolconnlimit from pg_roles order by 1";

    private final Random random;
    private final Engine mirror = Engines.inMemory(Map.of());

    /** What each copy of the database must hold. */
    private final Map<String, List<String>> copies = new TreeMap<>();

    private int step;

    // What was under way when the disk failed.
    private String doubtfulTransaction;
    private String doubtfulCopy;

    Mirrored(Random random, Engine engine) {
        this.random = random;
        for (Engine each : List.of(engine, mirror)) {
            run(each, "postgres", "create database " + DATABASE);
            run(each, DATABASE, SCHEMA);
        }
    }

    private static List<String> run(Engine engine, String database, String sql) {
        try (Client client = new Client(engine, database)) {
            return client.run(sql);
        }
    }

    void step(Engine engine) {
        try {
            switch (random.nextInt(12)) {
                case 0 -> copyOrDrop(engine, "copy_" + random.nextInt(COPIES));
                case 1, 2 -> run(engine, DATABASE, UPKEEP.get(random.nextInt(UPKEEP.size())));
                default -> transact(engine);
            }
        } catch (DatabaseException e) {
            if (!e.isFatal() && e.is(SqlState.DISK_FULL)) {
                doubtfulTransaction = null;
                doubtfulCopy = null;
            }
            throw e;
        }
    }

    private void transact(Engine engine) {
        doubtfulTransaction = "update progress set step = step + 1;"
                + TRANSACTIONS
                        .get(random.nextInt(TRANSACTIONS.size()))
                        .formatted(random.nextInt(1000), 1 + random.nextInt(30), step + 1);
        run(engine, DATABASE, doubtfulTransaction);
        confirmTransaction();
    }

    private void confirmTransaction() {
        run(mirror, DATABASE, doubtfulTransaction);
        doubtfulTransaction = null;
        step++;
    }

    private void copyOrDrop(Engine engine, String name) {
        doubtfulCopy = name;
        run(
                engine,
                "postgres",
                copies.containsKey(name)
                        ? "drop database " + name
                        : "create database " + name + " template " + DATABASE);
        confirmCopyOrDrop();
    }

    private void confirmCopyOrDrop() {
        if (copies.remove(doubtfulCopy) == null) {
            copies.put(doubtfulCopy, run(mirror, DATABASE, DUMP));
        }
        doubtfulCopy = null;
    }

    /** Finds out how what was under way ended, and then compares all. */
    void verify(Engine engine) {
        if (doubtfulTransaction != null
                && !run(engine, DATABASE, "table progress").equals(List.of("" + step))) {
            confirmTransaction();
        }
        List<String> existing = run(engine, "postgres", "select datname from pg_database where datname ~ '^copy'");
        if (doubtfulCopy != null && existing.contains(doubtfulCopy) != copies.containsKey(doubtfulCopy)) {
            confirmCopyOrDrop();
        }
        doubtfulTransaction = null;
        doubtfulCopy = null;
        assertThat(existing).as("copies").containsExactlyInAnyOrderElementsOf(copies.keySet());
        assertThat(run(engine, DATABASE, ROLES)).isEqualTo(run(mirror, DATABASE, ROLES));
        verify(engine, DATABASE, run(mirror, DATABASE, DUMP));
        copies.forEach((name, dump) -> verify(engine, name, dump));
    }

    private void verify(Engine engine, String database, List<String> dump) {
        try (Client client = new Client(engine, database)) {
            assertThat(client.run(DUMP)).as(database).isEqualTo(dump);
            if (random.nextInt(3) == 0) {
                assertThat(client.problems()).as(database).isEmpty();
            }
        }
    }

    @Override
    public void close() {
        mirror.close();
    }
}
