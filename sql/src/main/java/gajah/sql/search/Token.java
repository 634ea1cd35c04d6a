package gajah.sql.search;

import java.util.Locale;

/** A piece of a text. The parts of a URL or of a hyphenated word follow the whole as tokens of their own. */
record Token(Kind kind, String text) {
    /** Named and numbered, from 1, as {@code ts_token_type} lists them. */
    enum Kind {
        ASCIIWORD("Word, all ASCII"),
        WORD("Word, all letters"),
        NUMWORD("Word, letters and digits"),
        EMAIL("Email address"),
        URL("URL"),
        HOST("Host"),
        SFLOAT("Scientific notation"),
        VERSION("Version number"),
        HWORD_NUMPART("Hyphenated word part, letters and digits"),
        HWORD_PART("Hyphenated word part, all letters"),
        HWORD_ASCIIPART("Hyphenated word part, all ASCII"),
        BLANK("Space symbols"),
        TAG("XML tag"),
        PROTOCOL("Protocol head"),
        NUMHWORD("Hyphenated word, letters and digits"),
        ASCIIHWORD("Hyphenated word, all ASCII"),
        HWORD("Hyphenated word, all letters"),
        URL_PATH("URL path"),
        FILE("File or path name"),
        FLOAT("Decimal notation"),
        INT("Signed integer"),
        UINT("Unsigned integer"),
        ENTITY("XML entity");

        final String description;

        Kind(String description) {
            this.description = description;
        }

        int number() {
            return ordinal() + 1;
        }

        String alias() {
            return name().toLowerCase(Locale.ROOT);
        }

        boolean isIndexed() {
            return this != BLANK && this != TAG && this != PROTOCOL && this != ENTITY;
        }

        boolean isOfLanguage() {
            return this == ASCIIWORD
                    || this == WORD
                    || this == HWORD_PART
                    || this == HWORD_ASCIIPART
                    || this == ASCIIHWORD
                    || this == HWORD;
        }

        boolean isRepeatedByParts() {
            return this == URL || this == NUMHWORD || this == ASCIIHWORD || this == HWORD;
        }

        boolean isNumber() {
            return this == SFLOAT || this == VERSION || this == FLOAT || this == INT || this == UINT;
        }
    }
}
