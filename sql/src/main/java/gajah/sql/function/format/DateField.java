package gajah.sql.function.format;

/** The fields of a date and time template. Where one spelling begins another, the longer comes first. */
enum DateField {
    ERA_DOTTED("A.D. B.C.", 0, Convention.NONE),
    MERIDIEM_DOTTED("A.M. P.M.", 0, Convention.NONE),
    ERA("AD BC", 0, Convention.NONE),
    MERIDIEM("AM PM", 0, Convention.NONE),
    CENTURY("CC", 2, Convention.NONE),
    DAY_NAME("DAY Day", 0, Convention.NONE),
    DAY_OF_YEAR("DDD", 3, Convention.GREGORIAN),
    DAY("DD", 2, Convention.GREGORIAN),
    SHORT_DAY_NAME("DY Dy", 0, Convention.NONE),
    DAY_OF_WEEK("D", 1, Convention.GREGORIAN),
    FRACTION("FF1 FF2 FF3 FF4 FF5 FF6", 6, Convention.NONE),
    FIXED("FX", 0, Convention.NONE),
    HOUR("HH24", 2, Convention.NONE),
    CLOCK_HOUR("HH12 HH", 2, Convention.NONE),
    ISO_DAY_OF_YEAR("IDDD", 3, Convention.ISO),
    ISO_DAY_OF_WEEK("ID", 1, Convention.ISO),
    ISO_WEEK("IW", 2, Convention.ISO),
    ISO_YEAR("IYYY IYY IY I", 4, Convention.ISO),
    JULIAN_DAY("J", 1, Convention.NONE),
    MINUTE("MI", 2, Convention.NONE),
    MONTH("MM", 2, Convention.GREGORIAN),
    MONTH_NAME("MONTH Month", 0, Convention.GREGORIAN),
    SHORT_MONTH_NAME("MON Mon", 0, Convention.GREGORIAN),
    MILLISECOND("MS", 3, Convention.NONE),
    OFFSET("OF", 0, Convention.NONE),
    QUARTER("Q", 1, Convention.NONE),
    ROMAN_MONTH("RM", 0, Convention.GREGORIAN),
    SECOND_OF_DAY("SSSSS SSSS", 4, Convention.NONE),
    SECOND("SS", 2, Convention.NONE),
    OFFSET_HOURS("TZH", 0, Convention.NONE),
    OFFSET_MINUTES("TZM", 2, Convention.NONE),
    ZONE("TZ", 0, Convention.NONE),
    MICROSECOND("US", 6, Convention.NONE),
    WEEK("WW", 2, Convention.GREGORIAN),
    WEEK_OF_MONTH("W", 1, Convention.GREGORIAN),
    GROUPED_YEAR("Y,YYY", 5, Convention.GREGORIAN),
    YEAR("YYYY YYY YY Y", 4, Convention.GREGORIAN);

    /** Input may not mix the two ways to name a day. */
    enum Convention {
        NONE,
        GREGORIAN,
        ISO
    }

    /** Each may also be written in lower case. */
    final String spellings;
    /** 0 for a field that does not begin with a digit. */
    final int digits;

    final Convention convention;

    DateField(String spellings, int digits, Convention convention) {
        this.spellings = spellings;
        this.digits = digits;
        this.convention = convention;
    }

    boolean isOfZone() {
        return this == ZONE || this == OFFSET || this == OFFSET_HOURS || this == OFFSET_MINUTES;
    }

    boolean isOfTime() {
        return switch (this) {
            case MERIDIEM, MERIDIEM_DOTTED, HOUR, CLOCK_HOUR, MINUTE, SECOND, SECOND_OF_DAY -> true;
            case FRACTION, MILLISECOND, MICROSECOND -> true;
            default -> false;
        };
    }
}
