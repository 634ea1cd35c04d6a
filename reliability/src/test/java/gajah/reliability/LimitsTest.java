package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.server.Engines;
import gajah.server.auth.Authentication;
import gajah.server.wire.Endpoint;
import gajah.sql.session.Engine;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The limits that the manual states, from both sides, in a heap of 256 MB. {@code -Dtables=10000} makes it longer. */
class LimitsTest {
    private static final int MANY = 100_000;

    @Test
    @Timeout(300)
    void inASmallHeap(@TempDir Path directory) throws Exception {
        SmallHeap.run(LimitsTest.class, "G1", directory, Integer.getInteger("tables", 1000));
    }

    public static void main(String[] arguments) {
        try (Engine engine = Engines.open(
                        Path.of(arguments[0]),
                        Map.of("fsync", "off", "shared_buffers", "16MB", "max_connections", "5"));
                Client client = new Client(engine)) {
            pastTheLimits(client);
            lengthFields(engine);
            hugeMessages(engine);
            longChains(client);
            belowTheLimits(client);
            manyTables(client, Integer.parseInt(arguments[1]));
        }
    }

    private static String list(int count, String separator, String format) {
        return IntStream.range(0, count).mapToObj(format::formatted).collect(Collectors.joining(separator));
    }

    private static void refuses(Client client, String state, String sql) {
        assertThatThrownBy(() -> client.run(sql))
                .as(sql.substring(0, 20))
                .isInstanceOfSatisfying(
                        DatabaseException.class,
                        error -> assertThat(error.code()).isEqualTo(state));
    }

    private static void pastTheLimits(Client client) {
        refuses(client, "54001", "select " + "(".repeat(MANY) + "1" + ")".repeat(MANY));
        refuses(client, "54001", "select " + "(select ".repeat(MANY) + "1" + ")".repeat(MANY));
        refuses(client, "54001", "select " + list(MANY, " + ", "%d"));
        refuses(client, "54001", list(MANY, " union all ", "select %d"));
        refuses(client, "54001", list(5000, " except ", "select %d"));
        refuses(client, "54001", "select (repeat('[', 1000000) || repeat(']', 1000000))::jsonb");
        refuses(client, "2201B", "select 'a' ~ (repeat('(', 100000) || repeat(')', 100000))");
        refuses(
                client,
                "54001",
                "create function f() returns int language plpgsql as 'begin return f(); end'; select f()");
        refuses(client, "54000", "select repeat('x', 1100000000)");
        refuses(client, "54000", "select array_fill(1, array[200000000])");
        refuses(client, "54000", "select '{{{{{{{1}}}}}}}'::int[]");
        refuses(client, "22003", "select 10::numeric ^ 200000");
        refuses(client, "54011", "create table wide (" + list(1601, ", ", "c%d int") + ")");
        refuses(client, "54011", "select " + list(1665, ", ", "%d"));
        refuses(client, "54000", "create table wide as select " + list(1100, ", ", "1::int8 as c%d"));
        refuses(
                client,
                "54000",
                "create table keyed (k text primary key); insert into keyed values (repeat('k', 3000))");
    }

    /** Each claims a gigabyte, and sends a few bytes of it. */
    private static void lengthFields(Engine engine) {
        Endpoint endpoint = new Endpoint(engine, Authentication.TRUST);
        byte[] gigabyte = {0x3F, -1, -1, 0};
        List<Peer> peers = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            peers.add(new Peer(endpoint).logIn("postgres"));
        }
        assertThat(new Peer(endpoint).logIn("postgres").query("select")).isEmpty();
        assertThatThrownBy(() -> new Client(engine)).hasMessageContaining("too many clients");
        assertThat(new Peer(endpoint).send(gigabyte)).contains("08P01");
        assertThat(peers.get(0)
                        .send(new ByteSink()
                                .put('Q')
                                .put(gigabyte)
                                .putUtf8("select")
                                .toByteArray()))
                .isEmpty();
        assertThat(peers.get(1).send(new byte[] {'Q', 0x40, 0, 0, 0})).contains("08P01");
        peers.get(2).query("create temp table t (a text); copy t from stdin (format binary)");
        ByteSink copy = new ByteSink()
                .putUtf8("PGCOPY\n")
                .put(-1)
                .putUtf8("\r\n\0")
                .putLong(0)
                .putShortBigEndian(1)
                .put(gigabyte);
        peers.get(2).send('d', copy.toByteArray());
        assertThat(peers.get(2).send('c', new byte[0])).contains("22P04");
        peers.get(3)
                .send(
                        'P',
                        new ByteSink()
                                .putUtf8("\0select $1::int[]\0")
                                .putShort(0)
                                .toByteArray());
        ByteSink bind = new ByteSink()
                .putShort(0)
                .putShortBigEndian(1)
                .putShortBigEndian(1)
                .putShortBigEndian(1)
                .putIntBigEndian(20);
        bind.putIntBigEndian(1)
                .putInt(0)
                .putIntBigEndian(23)
                .putIntBigEndian(100_000_000)
                .putIntBigEndian(1)
                .putShort(0);
        assertThat(peers.get(3).send('B', bind.toByteArray())).containsAnyOf("22P03", "08P01");
        peers.forEach(Peer::close);
    }

    /** A message that the heap has no room for fails alone, also as COPY data, and the session goes on. */
    private static void hugeMessages(Engine engine) {
        byte[] megabyte = "1".repeat(1 << 20).getBytes(StandardCharsets.US_ASCII);
        try (Peer peer = new Peer(new Endpoint(engine, Authentication.TRUST)).logIn("postgres")) {
            peer.query(" create temp table t (a text)");
            for (char type : new char[] {'Q', 'd'}) {
                peer.query(type == 'd' ? "copy t from stdin" : "select");
                peer.send(new ByteSink()
                        .put(type)
                        .putIntBigEndian(Integer.BYTES + 300 * megabyte.length)
                        .toByteArray());
                for (int sent = 1; sent < 300; sent++) {
                    assertThat(peer.send(megabyte)).isEmpty();
                }
                assertThat(peer.send(megabyte)).contains("53200");
                assertThat(peer.query("select 'rows: ' || count(*) from t")).contains("rows: 0");
            }
        }
    }

    /** This thread has an application's usual stack. */
    private static void longChains(Client client) {
        client.run("create table one as select 1 as a");
        assertThat(client.value("select a" + " + a".repeat(9000) + " from one")).isEqualTo("9001");
        assertThat(client.value("select " + "(".repeat(9000) + "a" + ")".repeat(9000) + " from one"))
                .isEqualTo("1");
        client.run("create view parts as " + list(4000, " union all ", "select %d as n"));
        assertThat(client.value("select count(*) from parts")).isEqualTo("4000");
        assertThat(client.value("select count(*) from generate_series(1, 100000) i, one where (i, a) in ("
                        + list(10_000, ", ", "(%d, 1)") + ")"))
                .isEqualTo("9999");
        client.run("""
                do $$ declare s text := ''; a int[]; begin
                    for i in 1..1000000 loop s := s || 'ten bytes.'; a := a || i; end loop;
                    assert length(s) = 10 * cardinality(a);
                end $$""");
        client.run(
                "create function pinned(int) returns int language plpgsql set search_path = '' as 'begin return $1; end'");
        assertThat(client.value("select count(pinned(i)) from generate_series(1, 200000) i"))
                .isEqualTo("200000");
    }

    private static void belowTheLimits(Client client) {
        client.run("create table t (id int primary key, word text)");
        client.run("insert into t values " + list(MANY, ", ", "(%d, 'w%<d')"));
        assertThat(client.value("select count(*) from t where word in (" + list(MANY, ", ", "'w%d'") + ")"))
                .isEqualTo("" + MANY);
        assertThat(client.value("select count(*) from (values " + list(MANY, ", ", "(%d)") + ") v"))
                .isEqualTo("" + MANY);
        client.run("insert into t select -1, repeat('0123456789', 10000000)");
        assertThat(client.value("select length(word) from t where id = -1")).isEqualTo("100000000");
        // No plan that is kept holds on to such a value.
        for (int width = 1; width <= 4; width++) {
            client.run("select" + " 1,".repeat(width) + " repeat('x', 70000000) > word from t where id = 1");
        }
    }

    private static void manyTables(Client client, int count) {
        for (int table = 0; table < count; table++) {
            client.run("create table t%d (id int primary key); insert into t%<d values (%<d)".formatted(table));
        }
        client.run("checkpoint");
        assertThat(client.value("table t77")).isEqualTo("77");
        assertThat(
                        client.value(
                                "select count(*) from information_schema.columns where table_name like 't%' and column_name = 'id'"))
                .isEqualTo(Integer.toString(count + 1));
    }
}
