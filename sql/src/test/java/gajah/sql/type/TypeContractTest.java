package gajah.sql.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every type promises: its forms read back, and its order, keys and hashes agree. */
class TypeContractTest {
    private static final Environment ENVIRONMENT = FixedEnvironment.DEFAULT;
    private static final EnumType MOOD = new EnumType(
            new TypeIdentity(20_000, 20_001, "mood", "mood"),
            List.of(new EnumType.Label("sad", -5, 1, false), new EnumType.Label("glad", 1L << 44, 2, false)));
    private static final CompositeType ENTRY = new CompositeType(
            new TypeIdentity(20_002, 20_003, "entry", "entry"),
            List.of(
                    new CompositeType.Attribute("id", Types.INT4, -1, false),
                    new CompositeType.Attribute("gone", Types.TEXT, -1, true),
                    new CompositeType.Attribute("moods", Types.arrayOf(MOOD), -1, false)));

    /** Literals in ascending order, with " < " or " = " between them. */
    record Samples(Type type, String ascending) {
        List<Values> values() {
            return Stream.of(ascending.split(" [<=] ", -1))
                    .map(text -> Values.ofBoxed(type.parseBoxed(text, Type.NO_TYPMOD, ENVIRONMENT)))
                    .toList();
        }

        List<Integer> ranks() {
            List<Integer> ranks = new ArrayList<>();
            String[] groups = ascending.split(" < ", -1);
            for (int i = 0; i < groups.length; i++) {
                ranks.addAll(Collections.nCopies(groups[i].split(" = ", -1).length, i));
            }
            return ranks;
        }
    }

    static Stream<Samples> samples() {
        return Stream.of(
                new Samples(Types.BOOL, "f = no < t"),
                new Samples(Types.INT2, "-32768 < -257 < -256 < -1 < 0 < 255 < 256 < 32767"),
                new Samples(
                        Types.INT8,
                        "-9223372036854775808 < -4294967297 < -2 < 0 < 1 < 72057594037927936 < 9223372036854775807"),
                new Samples(Types.OID, "0 < 2147483648 < 4294967295 = -1"),
                new Samples(Types.PG_LSN, "0/0 < 0/FFFFFFFF < 1/0 < FFFFFFFF/0"),
                new Samples(Types.TID, "(0,1) < (1,0) < (4294967295,65535)"),
                new Samples(Types.CHAR, " < a < \\377"),
                new Samples(Types.FLOAT4, "-inf < -1.5 < -0 = 0 < 1e-45 < 3.4e38 < inf < nan"),
                new Samples(Types.FLOAT8, "-inf < -1e308 < -5e-324 < -0 = 0 < 0.1 < 1e23 < inf < nan = -nan"),
                new Samples(
                        Types.NUMERIC,
                        "-inf < -1e30 < -9223372036854775808 < -129 < -128 < -1.55 < -1.5 < -1e-300 < 0 = 0.000 < 0.001 < 1"
                                + " = 1.00000000000000000000000 < 1.01 < 9.9 < 10 < 128 < 9223372036854775807"
                                + " = 9223372036854775807.0 < 1e30 < inf < nan"),
                new Samples(Types.TEXT, " < A < a < a  < abcdefghi < b < é < 😀"),
                new Samples(Types.BPCHAR, " =   < a = a   < ab"),
                new Samples(Types.BYTEA, "\\x < \\x00 < \\x0000 < \\x0001 < \\x01 < \\xff"),
                new Samples(
                        Types.UUID, "0".repeat(32) + " < " + "0".repeat(16) + "f".repeat(16) + " < " + "f".repeat(32)),
                new Samples(
                        Types.DATE, "-infinity < 4714-11-24 BC < 1999-12-31 < 2000-01-01 < 5874897-12-31 < infinity"),
                new Samples(Types.TIMETZ, "00:00+15 < 03:00+02 < 01:00+00 < 01:00:00.1+00 < 24:00-15:59"),
                new Samples(
                        Types.TIMESTAMPTZ,
                        "-infinity < 0001-01-01 BC < 2000-01-01 00:00:00+00 = 2000-01-01 01:00+01 < infinity"),
                new Samples(
                        Types.INTERVAL,
                        "-infinity < -1 day < -1 us < 0 < 1 day = 24 hours = 1 mon -29 days < 1 year < infinity"),
                new Samples(Types.MONEY, "-92233720368547758.08 < -0.01 < 0 < 1,000"),
                new Samples(Types.VARBIT, " < 0 < 00000 < 000000 < 1 < 100000000 < 11"),
                new Samples(Types.INET, "9.0.0.1 < 10.0.0.0/8 < 10.9.0.0/8 < 10.0.0.0/16 < ::/0 < ::1 < ffff::"),
                new Samples(Types.NUMRANGE, "empty < (,1) < (,) < [1,1] < [1,2) = [1.0,2.0) < [1,2] < [1,) < (1,2)"),
                new Samples(Types.INT4MULTIRANGE, "{} < {[1,2)} < {[1,2),[3,4)} < {[1,3)} = {[1,2),[2,2]}"),
                new Samples(
                        Types.arrayOf(Types.TEXT),
                        "{} < {\"\"} < [0:0]={a} < {a} < {a,b} < {{a,b}} < {a,NULL} < {NULL}"),
                new Samples(MOOD, "sad < glad"),
                new Samples(new DomainType(new TypeIdentity(20_004, 0, "d", "d"), Types.NUMERIC, -1), "1 = 1.0 < 2"),
                new Samples(ENTRY, "(1,{}) < (1,\"{sad,glad}\") < (1,{glad}) < (1,) < (,{sad}) < (,)"));
    }

    private static String text(Type type, Values value) {
        return type.formatBoxed(Objects.requireNonNull(value.boxed(0, type)), ENVIRONMENT);
    }

    private static byte[] key(Type type, Values value) {
        ByteSink key = new ByteSink();
        type.appendKey(value, 0, key);
        return key.toByteArray();
    }

    private static Values reloaded(Type stored, Type loaded, Values value) {
        ByteSink bytes = new ByteSink().put(0x55);
        stored.store(value, 0, bytes);
        Values back = new Values(1);
        loaded.load(bytes.toByteArray(), 1, bytes.length() - 1, back, 0);
        return back;
    }

    @ParameterizedTest
    @MethodSource("samples")
    void everyFormReadsBack(Samples samples) {
        Type type = samples.type();
        for (Values value : samples.values()) {
            String text = text(type, value);
            assertThat(text(type, Values.ofBoxed(type.parseBoxed(text, Type.NO_TYPMOD, ENVIRONMENT))))
                    .isEqualTo(text);
            assertThat(text(type, reloaded(type, type, value))).isEqualTo(text);

            ByteSink stored = new ByteSink().putLong(-1);
            type.store(value, 0, stored);
            ByteSink direct = new ByteSink();
            type.formatStored(stored.array(), Long.BYTES, stored.length() - Long.BYTES, ENVIRONMENT, direct);
            assertThat(direct).hasToString(text);
            assertThat(type.storedLength()).isIn(-1, stored.length() - Long.BYTES);

            ByteSink sent = new ByteSink();
            type.send(value, 0, sent);
            Values received = new Values(1);
            type.receive(sent.toByteArray(), 0, sent.length(), Type.NO_TYPMOD, received, 0);
            assertThat(text(type, received)).isEqualTo(text);
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void orderKeysAndHashesAgree(Samples samples) {
        Type type = samples.type();
        List<Values> values = samples.values();
        List<Integer> ranks = samples.ranks();
        for (int i = 0; i < values.size(); i++) {
            for (int j = 0; j < values.size(); j++) {
                int order = Integer.compare(ranks.get(i), ranks.get(j));
                byte[] left = key(type, values.get(i));
                byte[] right = key(type, values.get(j));
                String pair = text(type, values.get(i)) + " and " + text(type, values.get(j));
                assertThat(Integer.signum(type.compare(values.get(i), 0, values.get(j), 0)))
                        .as(pair)
                        .isEqualTo(order);
                assertThat(Integer.signum(Arrays.compareUnsigned(left, right)))
                        .as(pair)
                        .isEqualTo(order);
                assertThat(Arrays.mismatch(left, right)).as("prefix: " + pair).isLessThan(left.length);
                if (order == 0) {
                    assertThat(type.hash(values.get(i), 0)).as(pair).isEqualTo(type.hash(values.get(j), 0));
                }
            }
        }
    }

    /** Whatever a client sends, the answer is a value or an error with a SQLSTATE. */
    @ParameterizedTest
    @MethodSource("samples")
    void damagedInputNeverBreaksTheType(Samples samples) {
        Type type = samples.type();
        Random random = new Random(type.oid());
        String symbols = "0019-+.,:/ eEtTxP\\\"(){}[]=_";
        for (Values value : samples.values()) {
            ByteSink sent = new ByteSink();
            type.send(value, 0, sent);
            for (int round = 0; round < 60; round++) {
                StringBuilder text = new StringBuilder(text(type, value).replace("😀", ""));
                for (int edits = random.nextInt(3); edits >= 0; edits--) {
                    int at = random.nextInt(text.length() + 1);
                    int symbol = random.nextInt(symbols.length());
                    text.replace(at, at + random.nextInt(3), symbols.substring(symbol, symbol + 1));
                }
                byte[] binary = Arrays.copyOf(sent.array(), Math.max(1, sent.length() + random.nextInt(3) - 1));
                binary[random.nextInt(binary.length)] = (byte) random.nextInt();
                acceptsOrRefuses(
                        type,
                        "text " + text,
                        out -> out.setBoxed(0, type.parseBoxed(text.toString(), -1, ENVIRONMENT)));
                acceptsOrRefuses(
                        type, Arrays.toString(binary), out -> type.receive(binary, 0, binary.length, -1, out, 0));
            }
        }
    }

    private static void acceptsOrRefuses(Type type, String input, Consumer<Values> read) {
        Values value = new Values(1);
        try {
            read.accept(value);
        } catch (DatabaseException refusal) {
            assertThat(refusal.code()).as(input).matches("(08|22|42|54)...");
            return;
        } catch (RuntimeException bug) {
            throw new AssertionError(input, bug);
        }
        assertThat(type.compare(value, 0, reloaded(type, type, value), 0))
                .as(input)
                .isZero();
    }

    @Test
    void integersOfAllWidthsShareKeysAndHashes() {
        Values value = Values.ofBoxed(-300L);
        assertThat(key(Types.INT2, value)).isEqualTo(key(Types.INT4, value)).isEqualTo(key(Types.INT8, value));
        assertThat(Types.INT2.hash(value, 0)).isEqualTo(Types.INT8.hash(value, 0));
    }

    @Test
    void storedRowSurvivesChangesToItsType() {
        CompositeType changed = new CompositeType(
                new TypeIdentity(20_002, 20_003, "entry", "entry"),
                List.of(
                        new CompositeType.Attribute("id", Types.INT4, -1, true),
                        ENTRY.attributes().get(1),
                        ENTRY.attributes().get(2),
                        new CompositeType.Attribute("added", Types.TEXT, -1, false)));
        Values row = Values.ofBoxed(ENTRY.parseBoxed("(7,{sad})", -1, ENVIRONMENT));
        assertThat(text(changed, reloaded(ENTRY, changed, row))).isEqualTo("({sad},)");
    }

    @Test
    void anonymousRowOfUserTypesReadsBackWithoutACatalog() {
        Values field = Values.ofBoxed(ENTRY.parseBoxed("(7,{glad})", -1, ENVIRONMENT));
        Values row = Values.ofBoxed(new RecordValue(List.of(ENTRY), field));
        assertThat(text(Types.RECORD, reloaded(Types.RECORD, Types.RECORD, row)))
                .isEqualTo("(\"(7,{glad})\")");
    }

    @Test
    void newEnumLabelFallsBetweenItsNeighbours() {
        assertThat(MOOD.keyForInsertion(0)).isLessThan(-5);
        assertThat(MOOD.keyForInsertion(1)).isStrictlyBetween(-5L, 1L << 44);
        assertThat(MOOD.keyForInsertion(2)).isGreaterThan(1L << 44);
        EnumType full = new EnumType(
                new TypeIdentity(1, 0, "e", "e"),
                List.of(new EnumType.Label("a", 1, 1, false), new EnumType.Label("b", 2, 2, false)));
        assertThatThrownBy(() -> full.keyForInsertion(1)).hasMessageContaining("no room");
    }
}
