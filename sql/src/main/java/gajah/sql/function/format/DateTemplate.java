package gajah.sql.function.format;

import gajah.sql.type.Environment;
import gajah.sql.type.codec.Utf8;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled template for dates and times. */
record DateTemplate(List<Item> items) {
    /**
     * A field as it is spelled, or else one character of text.
     *
     * @param unpadded whether it has the prefix FM
     * @param ordinal the suffix TH as it is spelled, or empty
     */
    record Item(
            @Nullable DateField field,
            String text,
            boolean quoted,
            boolean unpadded,
            boolean translated,
            String ordinal) {
        /** How many digits a numeric field has. */
        int digits(DateField known) {
            return switch (known) {
                case FRACTION -> text.charAt(2) - '0';
                case YEAR, ISO_YEAR -> text.length();
                default -> known.digits;
            };
        }
    }

    static DateTemplate of(Environment environment, byte[] text) {
        DateTemplate template = environment.compiled().find(DateTemplate.class, text, 0);
        return template != null
                ? template
                : environment.compiled().add(text, 0, compile(environment, Utf8.decode(text)));
    }

    private static DateTemplate compile(Environment environment, String text) {
        List<Item> items = new ArrayList<>();
        for (int at = 0; at < text.length(); ) {
            environment.checkInterrupt();
            boolean unpadded = TemplateText.spellingAt(text, at, "FM") != null;
            boolean translated = TemplateText.spellingAt(text, at, "TM") != null;
            at += unpadded || translated ? 2 : 0;
            Item field = fieldAt(text, at, unpadded, translated);
            if (field != null) {
                items.add(field);
                at += field.text.length();
                at += !field.ordinal.isEmpty() || text.startsWith("SP", at) ? 2 : 0;
            } else if (at < text.length()) {
                boolean quoted = text.charAt(at) == '"';
                StringBuilder literal = new StringBuilder();
                at = TemplateText.readLiteral(text, at, literal);
                literal.codePoints()
                        .forEach(c -> items.add(new Item(null, Character.toString(c), quoted, false, false, "")));
            }
        }
        return new DateTemplate(List.copyOf(items));
    }

    private static @Nullable Item fieldAt(String text, int at, boolean unpadded, boolean translated) {
        for (DateField field : DateField.values()) {
            String spelling = TemplateText.spellingAt(text, at, field.spellings);
            if (spelling != null) {
                String ordinal = TemplateText.spellingAt(text, at + spelling.length(), "TH");
                return new Item(field, spelling, false, unpadded, translated, ordinal == null ? "" : ordinal);
            }
        }
        return null;
    }
}
