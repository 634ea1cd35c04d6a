package gajah.sql.type.number;

import gajah.sql.type.codec.Ascii;

/** Reads the parts of a number as SQL writes them, ignoring the space around it. */
public final class NumberScanner {
    private final String text;
    private int at;

    public NumberScanner(String text) {
        this.text = Ascii.toLower(Ascii.trim(text));
    }

    public boolean atEnd() {
        return at == text.length();
    }

    public boolean accept(String lowerCase) {
        boolean found = text.startsWith(lowerCase, at);
        at += found ? lowerCase.length() : 0;
        return found;
    }

    /** Whether there is a minus. */
    public boolean sign() {
        return !accept("+") && accept("-");
    }

    public int radix() {
        int radix = accept("0x") ? 16 : accept("0o") ? 8 : accept("0b") ? 2 : 10;
        if (radix != 10) {
            accept("_");
        }
        return radix;
    }

    /** A run of digits, perhaps empty, without the single underscores that may stand between them. */
    public String digits(int radix) {
        StringBuilder digits = new StringBuilder();
        while (isDigit(at, radix)) {
            digits.append(text.charAt(at++));
            if (isDigit(at + 1, radix)) {
                accept("_");
            }
        }
        return digits.toString();
    }

    private boolean isDigit(int index, int radix) {
        return index < text.length() && Ascii.digit(text.charAt(index), radix) >= 0;
    }
}
