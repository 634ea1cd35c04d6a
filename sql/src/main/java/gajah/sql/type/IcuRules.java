package gajah.sql.type;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RawCollationKey;
import com.ibm.icu.text.RuleBasedCollator;
import com.ibm.icu.util.ULocale;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.bytes.ByteSink;

/** A locale's order and case mapping. No other class names ICU4J, which is an optional dependency. Thread-safe. */
public final class IcuRules {
    private final ULocale locale;
    private final Collator collator;

    IcuRules(Collation.Definition definition) {
        String name = definition.locale();
        locale = new ULocale(
                definition.provider() == Collation.LIBC && name.contains(".")
                        ? name.substring(0, name.indexOf('.'))
                        : name);
        try {
            RuleBasedCollator standard = (RuleBasedCollator) Collator.getInstance(locale);
            collator = (definition.rules() == null
                            ? standard
                            : new RuleBasedCollator(standard.getRules() + definition.rules()))
                    .freeze();
        } catch (Exception e) {
            // ICU4J declares no narrower exception for rules that it cannot read.
            throw DataErrors.invalidParameter("could not open collator for locale \"" + name + "\": " + e.getMessage());
        }
    }

    /** The locale as a BCP 47 language tag. */
    public String languageTag() {
        return locale.toLanguageTag();
    }

    /** That of the library. */
    public String version() {
        return com.ibm.icu.util.VersionInfo.ICU_VERSION.getMajor() + "."
                + com.ibm.icu.util.VersionInfo.ICU_VERSION.getMinor();
    }

    public boolean knowsLanguage() {
        String language = locale.getLanguage();
        return language.isEmpty()
                || language.equals("und")
                || language.equals("root")
                || !locale.getISO3Language().isEmpty();
    }

    public int compare(String left, String right) {
        return collator.compare(left, right);
    }

    /** The key ends with its only zero byte. */
    void appendKey(String text, ByteSink out) {
        RawCollationKey key = collator.getRawCollationKey(text, null);
        out.put(key.bytes, 0, key.size);
    }

    public String lower(String text) {
        return UCharacter.toLowerCase(locale, text);
    }

    public String upper(String text) {
        return UCharacter.toUpperCase(locale, text);
    }

    public String title(String text) {
        return UCharacter.toTitleCase(locale, text, null);
    }

    public String fold(String text) {
        boolean turkic =
                locale.getLanguage().equals("tr") || locale.getLanguage().equals("az");
        return UCharacter.foldCase(text, !turkic);
    }
}
