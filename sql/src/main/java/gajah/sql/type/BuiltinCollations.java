package gajah.sql.type;

import gajah.sql.type.codec.Utf8;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The collations of pg_catalog. A locale that the JDK knows goes by the names {@code de-AT-x-icu}, {@code de_AT} and
 * {@code de_AT.utf8}.
 */
public final class BuiltinCollations {
    private static final String ICU_SUFFIX = "-x-icu";
    private static final int FIRST_LOCALE_OID = 1 << 30;

    private BuiltinCollations() {}

    private static List<Collation> fixed() {
        return List.of(
                Collation.DEFAULT,
                Collation.C,
                new Collation(951, "POSIX", new Collation.Definition(Collation.LIBC, "POSIX")),
                new Collation(962, "ucs_basic", new Collation.Definition(Collation.BUILTIN, "C")),
                new Collation(811, "pg_c_utf8", new Collation.Definition(Collation.BUILTIN, "C.UTF-8")),
                new Collation(6411, "pg_unicode_fast", new Collation.Definition(Collation.BUILTIN, "PG_UNICODE_FAST")),
                new Collation(963, "unicode", new Collation.Definition(Collation.ICU, "und")),
                new Collation(12359, "C.utf8", new Collation.Definition(Collation.LIBC, "C.utf8")));
    }

    public static List<Collation> all() {
        List<Collation> all = new ArrayList<>(fixed());
        TreeSet<String> tags = new TreeSet<>();
        for (Locale locale : Locale.getAvailableLocales()) {
            if (locale.getVariant().isEmpty() && !locale.hasExtensions()) {
                tags.add(locale.toLanguageTag());
            }
        }
        for (String tag : tags) {
            all.add(ofLocale(tag + ICU_SUFFIX, Collation.ICU, tag));
            if (tag.length() == "de-AT".length()) {
                String name = tag.replace('-', '_');
                all.add(ofLocale(name, Collation.LIBC, name + ".utf8"));
                all.add(ofLocale(name + ".utf8", Collation.LIBC, name + ".utf8"));
            }
        }
        return all;
    }

    public static @Nullable Collation named(String name) {
        for (Collation collation : fixed()) {
            if (collation.name().equals(name)) {
                return collation;
            }
        }
        boolean icu = name.endsWith(ICU_SUFFIX);
        String written = name.endsWith(icu ? ICU_SUFFIX : ".utf8")
                ? name.substring(0, name.length() - (icu ? ICU_SUFFIX : ".utf8").length())
                : name;
        if (!icu && (written.length() != "de_AT".length() || written.charAt(2) != '_')) {
            return null;
        }
        String tag = icu ? written : written.replace('_', '-');
        Locale locale = Locale.forLanguageTag(tag);
        if (!locale.toLanguageTag().equals(tag)
                || !List.of(Locale.getAvailableLocales()).contains(locale)) {
            return null;
        }
        return icu ? ofLocale(name, Collation.ICU, tag) : ofLocale(name, Collation.LIBC, written + ".utf8");
    }

    /** Its OID comes from its name, so that it is the same under every JDK. */
    private static Collation ofLocale(String name, char provider, String locale) {
        CRC32 hash = new CRC32();
        hash.update(Utf8.encode(name));
        return new Collation(
                (int) (hash.getValue() >>> 2) | FIRST_LOCALE_OID, name, new Collation.Definition(provider, locale));
    }

    public static boolean isOfLocale(int oid) {
        return oid >= FIRST_LOCALE_OID;
    }
}
