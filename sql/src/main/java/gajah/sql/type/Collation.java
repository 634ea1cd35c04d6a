package gajah.sql.type;

import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How text is ordered and how its case is mapped. The C locale and the built-in provider order by code point; every
 * other locale goes to ICU4J, which is loaded when it is first needed.
 */
public final class Collation {
    public static final char BUILTIN = 'b';
    public static final char LIBC = 'c';
    public static final char ICU = 'i';

    public static final Collation DEFAULT = new Collation(100, "default", new Definition('d', "C.UTF-8"));
    public static final Collation C = new Collation(950, "C", new Definition(LIBC, "C"));

    /** What an expression has whose inputs differ in their collations. It can be shown, but not compared. */
    public static final Collation INDETERMINATE = new Collation(0, "", new Definition(LIBC, ""));

    /** The rules, if there are any, are ICU's for tailoring an order. */
    public record Definition(
            char provider, String locale, @Nullable String rules, boolean deterministic) {
        public Definition(char provider, String locale) {
            this(provider, locale, null, true);
        }
    }

    /** Which characters have a case. */
    public enum Cases {
        ASCII,
        /** One character to one. */
        SIMPLE,
        FULL,
        /** By the rules of a language. */
        LINGUISTIC
    }

    private final int oid;
    private final String name;
    private final Definition definition;
    private final Cases cases;
    private final boolean explicit;
    private volatile @Nullable IcuRules icu;

    public Collation(int oid, String name, Definition definition) {
        this(oid, name, definition, false);
    }

    private Collation(int oid, String name, Definition definition, boolean explicit) {
        this.oid = oid;
        this.name = name;
        this.definition = definition;
        this.explicit = explicit;
        cases = switch (definition.provider() == ICU ? "" : definition.locale().toUpperCase(Locale.ROOT)) {
            case "C", "POSIX" -> Cases.ASCII;
            case "C.UTF-8", "C.UTF8" -> Cases.SIMPLE;
            case "PG_UNICODE_FAST" -> Cases.FULL;
            default -> Cases.LINGUISTIC;
        };
    }

    public int oid() {
        return oid;
    }

    /** As it was when the type that holds it was made. The catalog knows whether it has been renamed. */
    public String name() {
        return name;
    }

    public Definition definition() {
        return definition;
    }

    public Cases cases() {
        return cases;
    }

    /** Whether it comes from a COLLATE clause of the expression, and so overrides those of columns. */
    public boolean isExplicit() {
        return explicit;
    }

    public Collation withExplicit(boolean value) {
        if (value == explicit) {
            return this;
        }
        Collation copy = new Collation(oid, name, definition, value);
        copy.icu = icu;
        return copy;
    }

    public boolean isIndeterminate() {
        return oid == 0;
    }

    public boolean ordersByCodePoint() {
        return cases != Cases.LINGUISTIC;
    }

    /** Whether only the same bytes are equal. */
    public boolean isDeterministic() {
        return definition.deterministic();
    }

    public static boolean isDeterministic(Type type) {
        return !(type.collation() instanceof Collation collation) || collation.isDeterministic();
    }
    /** Whether the types, if they are alike otherwise, give a value the same key. */
    public static boolean orderAlike(Type left, Type right) {
        return orderOf(left.collation()) == orderOf(right.collation());
    }

    private static int orderOf(@Nullable Collation collation) {
        return collation == null || collation.ordersByCodePoint() ? DEFAULT.oid : collation.oid;
    }

    public int compare(byte[] left, byte[] right) {
        IcuRules rules = icu();
        if (Arrays.equals(left, right)) {
            return 0;
        }
        int order = rules.compare(Utf8.decode(left), Utf8.decode(right));
        return order == 0 && isDeterministic() ? Arrays.compareUnsigned(left, right) : order;
    }

    void appendKey(byte[] text, ByteSink out) {
        icu().appendKey(Utf8.decode(text), out);
        if (isDeterministic()) {
            out.put(text).put(0);
        }
    }

    /** Fails if the definition is not valid, or ICU4J is absent. */
    public IcuRules icu() {
        IcuRules rules = icu;
        if (rules == null) {
            if (isIndeterminate()) {
                throw indeterminate("string comparison");
            }
            try {
                rules = new IcuRules(definition);
            } catch (NoClassDefFoundError absent) {
                throw new DatabaseException(
                                SqlState.FEATURE_NOT_SUPPORTED,
                                "collation \"" + name + "\" needs ICU4J, which is not on the class path")
                        .hint("Add the dependency com.ibm.icu:icu4j.");
            }
            icu = rules;
        }
        return rules;
    }

    public static DatabaseException indeterminate(String purpose) {
        return new DatabaseException(
                        SqlState.INDETERMINATE_COLLATION, "could not determine which collation to use for " + purpose)
                .hint("Use the COLLATE clause to set the collation explicitly.");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Collation that && oid == that.oid && explicit == that.explicit;
    }

    @Override
    public int hashCode() {
        return oid;
    }
}
