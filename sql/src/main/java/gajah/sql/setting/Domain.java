package gajah.sql.setting;

import java.util.List;

/** The values that a setting can take. */
public sealed interface Domain {
    /** On or off. */
    record Switch() implements Domain {}

    /** An integer. */
    record Count(Unit unit, long min, long max) implements Domain {}

    /** A number that may have a fraction. */
    record Real(Unit unit, double min, double max) implements Domain {
        Real(double min, double max) {
            this(Unit.NONE, min, max);
        }
    }

    /** One of some words. */
    record Choice(List<String> words) implements Domain {
        Choice(String... words) {
            this(List.of(words));
        }
    }

    /** A string. */
    enum Text implements Domain {
        ANY,
        PRINTABLE_NAME,
        ENCODING,
        DATE_STYLE,
        TIME_ZONE,
        SEARCH_CONFIGURATION,
        SCHEMA_LIST
    }
}
