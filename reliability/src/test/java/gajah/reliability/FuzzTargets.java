package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.server.Engines;
import gajah.server.auth.Authentication;
import gajah.server.wire.Endpoint;
import gajah.sql.session.Engine;
import gajah.sql.syntax.ParsedStatement;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.TransactionControl;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.file.FaultyFileSystem;
import gajah.storage.file.RandomFile;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The parsers, each behind a method that takes any bytes and throws only if the engine misbehaves. The sessions have
 * roles with no right to anything outside the database.
 */
final class FuzzTargets implements AutoCloseable {
    static final List<String> NAMES = List.of("sql", "wire", "type", "copy", "log");

    private static final List<String> COPY_OPTIONS = List.of(
            "format text",
            "format csv",
            "format binary",
            "format csv, header match, escape '\\', force_null *",
            "format text, on_error ignore, default 'D', encoding 'latin1'");

    private static final Map<String, String> LOG_SETTINGS = Map.of("max_wal_size", "2MB", "shared_buffers", "1MB");
    private static final String SEGMENT = "wal/0000000000000000";
    private static final int LOGGED_COMMITS = 8;

    private final Engine engine = Engines.inMemory(Map.of());
    private final Endpoint trusting = new Endpoint(engine, Authentication.TRUST);
    private final Endpoint asking = new Endpoint(engine, Authentication.SCRAM);
    private final Set<String> types = new HashSet<>();
    private final FaultyFileSystem crashed = new FaultyFileSystem();

    FuzzTargets() {
        try (Client client = new Client(engine)) {
            client.run("""
                    create role maker login; create role guest login; grant create on schema public to maker;
                    create type mood as enum ('sad', 'ok'); create type pair as (a int, b text[]);
                    create table t (a int, b text, c numeric, d timestamptz, e int[], j jsonb);
                    insert into t values (1, 'one', 1.5, '2020-01-01', '{1,2}', '{"a": [1]}'), (2, null, null, null, null, null);
                    create index on t (a); alter table t owner to maker; grant select on t to guest""");
            types.addAll(client.run(
                    "select typname from pg_type where typtype <> 'p' and (typrelid = 0 or typname = 'pair')"));
        }
        try (Engine logged = Client.open(crashed, LOG_SETTINGS);
                Client client = new Client(logged)) {
            client.run("create table t (id int primary key)");
            for (int id = 1; id <= LOGGED_COMMITS; id++) {
                client.run("insert into t values (" + id + ")");
            }
            logged.storage().abandon();
        }
    }

    void run(String target, byte[] input) {
        switch (target) {
            case "sql" -> sql(new String(input, StandardCharsets.UTF_8).replace('\0', ' '));
            case "wire" -> wire(input);
            case "type" -> type(input);
            case "copy" -> copy(input);
            case "log" -> log(input);
            default -> throw new IllegalArgumentException(target + " is none of " + NAMES);
        }
    }

    /** Whatever parses is run too, and rolled back. */
    private void sql(String text) {
        assertThat(Parser.statementEnd(text, Parser.statementStart(text, 0), true))
                .isBetween(0, text.length());
        List<ParsedStatement> parsed;
        try {
            parsed = Parser.parseScript(text);
        } catch (DatabaseException refused) {
            return;
        }
        if (parsed.stream().noneMatch(one -> one.statement() instanceof TransactionControl)
                && !text.contains("_timeout")) {
            try (Peer peer = new Peer(trusting).logInBriefly("maker")) {
                peer.query("begin");
                peer.query(text);
            }
        }
    }

    /** After a zero byte, what a stranger sends first; else messages, each with one byte of length unless that is 255. */
    private void wire(byte[] input) {
        if (input.length == 0 || input[0] == 0) {
            try (Peer peer = new Peer(asking)) {
                peer.send(input);
            }
            return;
        }
        try (Peer peer = new Peer(trusting).logInBriefly("guest")) {
            for (int at = 0; at + 1 < input.length; at += 2 + (input[at + 1] & 0xFF)) {
                if (input[at + 1] == -1) {
                    peer.send(Arrays.copyOfRange(input, at + 2, input.length));
                    return;
                }
                peer.send(
                        input[at],
                        Arrays.copyOfRange(input, at + 2, Math.min(input.length, at + 2 + (input[at + 1] & 0xFF))));
            }
        }
    }

    /** A type's name, then a colon and a value's text, or an equals sign and its binary form. */
    private void type(byte[] input) {
        int split = 0;
        while (split < input.length && input[split] != ':' && input[split] != '=') {
            split++;
        }
        String name = new String(input, 0, split, StandardCharsets.UTF_8);
        if (split == input.length || !types.contains(name)) {
            return;
        }
        int format = input[split] == ':' ? 0 : 1;
        try (Peer peer = new Peer(trusting).logInBriefly("guest")) {
            peer.send(
                    'P',
                    new ByteSink()
                            .putUtf8("\0select $1::\"" + name + "\", $1\0")
                            .putShort(0)
                            .toByteArray());
            ByteSink bind = new ByteSink()
                    .putShort(0)
                    .putShortBigEndian(1)
                    .putShortBigEndian(format)
                    .putShortBigEndian(1);
            bind.putIntBigEndian(input.length - split - 1).put(input, split + 1, input.length - split - 1);
            peer.send(
                    'B',
                    bind.putShortBigEndian(2)
                            .putShortBigEndian(0)
                            .putShortBigEndian(1)
                            .toByteArray());
            peer.send('E', new byte[5]);
            peer.send('S', new byte[0]);
        }
    }

    /** A digit that picks the options, then the data, which is sent in two pieces. */
    private void copy(byte[] input) {
        if (input.length > 0) {
            try (Peer peer = new Peer(trusting).logInBriefly("maker")) {
                peer.query("begin");
                peer.query("copy t (a, b, c) from stdin ("
                        + COPY_OPTIONS.get(Math.floorMod(input[0] - '0', COPY_OPTIONS.size())) + ")");
                peer.send('d', Arrays.copyOfRange(input, 1, 1 + input.length / 2));
                peer.send('d', Arrays.copyOfRange(input, 1 + input.length / 2, input.length));
                peer.send('c', new byte[0]);
                peer.query("copy t to stdout");
            }
        }
    }

    /** Two bytes of position, then what to write over the log there. Recovery refuses it, or keeps the first commits. */
    private void log(byte[] input) {
        if (input.length < 2) {
            return;
        }
        FaultyFileSystem disk = crashed.copy();
        try (RandomFile segment = disk.open(SEGMENT)) {
            int position = Bytes.getUnsignedShort(input, 0) % 4096;
            if (input.length == 2) {
                segment.truncate(position);
            }
            segment.write(position, input, 2, input.length - 2);
        }
        try (Engine recovered = Client.open(disk, LOG_SETTINGS);
                Client client = new Client(recovered)) {
            // One record at the very end has no later one to show that it was flushed, but any before it has.
            if (!client.run("select from pg_tables where tablename = 't'").isEmpty()) {
                assertThat(client.value("select count(*) = coalesce(max(id), 0) from t"))
                        .isEqualTo("t");
                assertThat(client.problems()).isEmpty();
            }
        } catch (DatabaseException e) {
            assertThat(e).hasMessageStartingWith("invalid WAL record");
        }
    }

    @Override
    public void close() {
        engine.close();
    }
}
