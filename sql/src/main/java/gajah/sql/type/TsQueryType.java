package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.storage.bytes.ByteSink;
import java.util.List;

/** tsquery. Its binary form is a count, and its {@link TsQuery#nodes}. */
public final class TsQueryType extends ObjectType<TsQuery> {
    private static final int WORD = 1;
    private static final int OPERATOR = 2;
    private static final int NOT = 1;

    /** By the operator's ordinal. */
    private static final String CODES = "\3\2\4";

    private static final int CRC_POLYNOMIAL = 0xEDB88320;

    TsQueryType() {
        super(TsQuery.class, TypeIdentity.builtin(3615, 3645, "tsquery"), TypeCategory.USER, -1);
    }

    @Override
    TsQuery parse(String text, int typmod, Environment environment) {
        return TsText.query(
                text, (word, weights, prefix) -> new TsQuery.Word(TsText.checked(word), weights, prefix), environment);
    }

    @Override
    void format(TsQuery value, Environment environment, ByteSink out) {
        print(value, 0, out);
    }

    /** An operator that binds less tightly than that gets parentheses. */
    private static void print(TsQuery query, int tightness, ByteSink out) {
        switch (query) {
            case TsQuery.Empty empty -> {}
            case TsQuery.Word word -> {
                TsText.quote(word.text(), out);
                out.putUtf8(word.prefix() ? ":*" : word.weights() != 0 ? ":" : "");
                for (int weight = TsVector.WEIGHTS.length() - 1; weight >= 0; weight--) {
                    if ((word.weights() >> weight & 1) != 0) {
                        out.put(TsVector.WEIGHTS.charAt(weight));
                    }
                }
            }
            case TsQuery.Not not -> print(not.operand(), CODES.length(), out.put('!'));
            case TsQuery.Pair pair -> {
                int own = pair.operator().ordinal();
                print(pair.left(), own, out.putUtf8(own < tightness ? "( " : ""));
                out.putUtf8(
                        switch (pair.operator()) {
                            case OR -> " | ";
                            case AND -> " & ";
                            case PHRASE -> pair.distance() == 1 ? " <-> " : " <" + pair.distance() + "> ";
                        });
                print(pair.right(), pair.operator() == TsQuery.Operator.PHRASE ? own + 1 : own, out);
                out.putUtf8(own < tightness ? " )" : "");
            }
        }
    }

    @Override
    TsQuery receive(ByteReader in, int typmod) {
        return in.nextInt() == 0 ? TsQuery.Empty.QUERY : read(in, -1);
    }

    private static TsQuery read(ByteReader in, int above) {
        int depth = TsQuery.deeper(above - 1) + 1;
        int kind = in.nextByte();
        int code = in.nextByte();
        if (kind == WORD && code < 1 << TsVector.WEIGHTS.length()) {
            boolean prefix = in.nextByte() != 0;
            return new TsQuery.Word(TsVectorType.checkReceived(in.nextTerminated()), code, prefix);
        } else if (kind == OPERATOR && code == NOT) {
            return TsQuery.not(read(in, depth));
        } else if (kind != OPERATOR || CODES.indexOf(code) < 0) {
            throw DataErrors.invalidBinary("invalid node in a tsquery");
        }
        TsQuery.Operator operator = TsQuery.Operator.values()[CODES.indexOf(code)];
        int distance = operator == TsQuery.Operator.PHRASE ? in.nextUnsignedShort() : 0;
        TsQuery right = read(in, depth);
        return TsQuery.pair(operator, distance, read(in, depth), right);
    }

    @Override
    void send(TsQuery value, ByteSink out) {
        List<TsQuery> nodes = value.nodes();
        out.putIntBigEndian(nodes.size());
        for (TsQuery node : nodes) {
            if (node instanceof TsQuery.Word word) {
                out.put(WORD)
                        .put(word.weights())
                        .put(word.prefix() ? 1 : 0)
                        .put(word.text())
                        .put(0);
            } else {
                out.put(OPERATOR).put(code(node));
            }
            if (node instanceof TsQuery.Pair pair && pair.operator() == TsQuery.Operator.PHRASE) {
                out.putShortBigEndian(pair.distance());
            }
        }
    }

    private static int code(TsQuery operator) {
        return operator instanceof TsQuery.Pair pair
                ? CODES.charAt(pair.operator().ordinal())
                : NOT;
    }

    @Override
    int compare(TsQuery left, TsQuery right) {
        return compareKeys(left, right);
    }

    @Override
    void appendKey(TsQuery value, ByteSink out) {
        out.putIntBigEndian(value.nodes().size());
        out.putIntBigEndian(
                value.words().stream().mapToInt(word -> word.text().length + 1).sum());
        appendTree(value, out);
    }

    private static void appendTree(TsQuery query, ByteSink out) {
        appendNode(query, out);
        if (query instanceof TsQuery.Not not) {
            appendTree(not.operand(), out);
        } else if (query instanceof TsQuery.Pair pair) {
            appendTree(pair.right(), out);
            appendTree(pair.left(), out);
            out.putShortBigEndian(~pair.distance());
        }
    }

    /** A node's place in PostgreSQL's order, apart from its operands. Weights and prefixes do not count. */
    public static void appendNode(TsQuery node, ByteSink out) {
        if (node instanceof TsQuery.Word word) {
            out.put(~0)
                    .putIntBigEndian(checksum(word.text()) ^ Integer.MAX_VALUE)
                    .put(word.text())
                    .put(0);
        } else {
            out.put(~code(node));
        }
    }

    /** CRC-32's reflected table, applied as if it were not reflected. */
    public static int checksum(byte[] word) {
        int sum = ~0;
        for (byte each : word) {
            int entry = (sum >>> 24 ^ each) & 0xFF;
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                entry = entry >>> 1 ^ (-(entry & 1) & CRC_POLYNOMIAL);
            }
            sum = entry ^ sum << 8;
        }
        return ~sum;
    }
}
