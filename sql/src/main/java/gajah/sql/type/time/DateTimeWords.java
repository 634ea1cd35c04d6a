package gajah.sql.type.time;

/** The English words of date input. */
final class DateTimeWords {
    private DateTimeWords() {}

    /** From 1; 0 if the word is no month. */
    static int month(String word) {
        return switch (word) {
            case "jan", "january" -> 1;
            case "feb", "february" -> 2;
            case "mar", "march" -> 3;
            case "apr", "april" -> 4;
            case "may" -> 5;
            case "jun", "june" -> 6;
            case "jul", "july" -> 7;
            case "aug", "august" -> 8;
            case "sep", "sept", "september" -> 9;
            case "oct", "october" -> 10;
            case "nov", "november" -> 11;
            case "dec", "december" -> 12;
            default -> 0;
        };
    }

    static boolean isWeekday(String word) {
        return switch (word) {
            case "sun", "sunday", "mon", "monday", "tue", "tues", "tuesday", "wed", "weds", "wednesday" -> true;
            case "thu", "thur", "thurs", "thursday", "fri", "friday", "sat", "saturday" -> true;
            default -> false;
        };
    }

    /** Whether digits right after the word begin a new field. After any other word they belong to a zone's name. */
    static boolean isKeyword(String word) {
        return switch (word) {
            case "y", "m", "d", "h", "mm", "s", "t", "j", "jd", "julian", "am", "pm", "ad", "bc", "at", "on" -> true;
            case "now", "today", "tomorrow", "yesterday", "epoch", "infinity", "allballs", "dst" -> true;
            default -> month(word) != 0 || isWeekday(word);
        };
    }
}
