package gajah.processor;

import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** The entries of a module's index, and the source of the {@code BuiltinIndex} that holds them. */
final class IndexClass {
    private static final int ENTRIES_PER_BUCKET = 16;

    private final Map<String, String> entries = new TreeMap<>();

    void put(String key, String value) {
        if (entries.putIfAbsent(key, value) != null) {
            throw new DeclarationException("declared twice, or with an OID that is taken: " + key + " " + value);
        }
    }

    void addToList(String key, int oid) {
        entries.merge(key, Integer.toString(oid), (list, item) -> list + " " + item);
    }

    String source(String packageName, String name, Collection<InvokerClass> owners, UnaryOperator<String> quote) {
        String[] buckets = new String[entries.size() / ENTRIES_PER_BUCKET + 1];
        Arrays.fill(buckets, "");
        entries.forEach((key, value) -> {
            String entry = key + "\t" + value;
            buckets[Math.floorMod(key.hashCode(), buckets.length)] += (char) entry.length() + entry;
        });
        StringBuilder bucketCases = new StringBuilder();
        for (int i = 0; i < buckets.length; i++) {
            bucketCases.append("            case %d -> %s;\n".formatted(i, quote.apply(buckets[i])));
        }
        StringBuilder ownerCases = new StringBuilder();
        for (InvokerClass owner : owners) {
            ownerCases.append(
                    "            case %d: return new %s(method, types);\n".formatted(owner.number(), owner.name()));
        }
        return """
                package %1$s;

                import gajah.sql.routine.BuiltinIndex;
                import gajah.sql.routine.CallTypes;
                import gajah.sql.routine.Invoker;

                @javax.annotation.processing.Generated("gajah.processor.BuiltinProcessor")
                @SuppressWarnings("all")
                public final class %2$s extends BuiltinIndex {
                    public %2$s() {
                        super(%3$d);
                    }

                    @Override
                    protected String bucket(int number) {
                        return switch (number) {
                %4$s            default -> throw new AssertionError(number);
                        };
                    }

                    @Override
                    protected Invoker invoker(int owner, int method, CallTypes types) {
                        switch (owner) {
                %5$s            default: throw new AssertionError(owner);
                        }
                    }
                }
                """.formatted(packageName, name, buckets.length, bucketCases, ownerCases);
    }
}
