package gajah.sql.function.format;

import gajah.sql.type.Environment;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled template for numbers. Nothing changes it after its constructor. */
final class NumberTemplate {
    /** Where one spelling begins another, the longer comes first. */
    enum Symbol {
        DIGIT("9"),
        ZERO("0"),
        POINT(". D"),
        GROUP(", G"),
        CURRENCY("L"),
        UNPADDED("FM"),
        MINUS("MI"),
        PLUS("PL"),
        BRACKETS("PR"),
        ROMAN("RN"),
        PLACED_SIGN("SG"),
        IGNORED("B C SP"),
        ANCHORED_SIGN("S"),
        ORDINAL("TH"),
        SHIFT("V"),
        EXPONENT("EEEE"),
        TEXT("");

        private final String spellings;

        Symbol(String spellings) {
            this.spellings = spellings;
        }
    }

    record Item(Symbol symbol, String text) {}

    final List<Item> items = new ArrayList<>();

    /** A bit for each that it has. */
    private int symbols;

    int integerDigits;
    int fractionDigits;
    /** The digits after V. */
    int shift;
    /** The first integer place that shows a leading zero, or -1. */
    int firstZero = -1;
    /** How many places there are up to the last 0. */
    int placesToLastZero;
    /** How many integer places come before S; -1 if it follows the point. */
    private int placesBeforeSign = -1;

    private NumberTemplate(String text) {
        for (int at = 0; at < text.length(); ) {
            Item item = symbolAt(text, at);
            if (item == null) {
                StringBuilder literal = new StringBuilder();
                at = TemplateText.readLiteral(text, at, literal);
                items.add(new Item(Symbol.TEXT, literal.toString()));
            } else {
                add(item);
                at += item.text.length();
            }
        }
        refuse(
                has(Symbol.ROMAN)
                        && (hasSign()
                                || has(Symbol.POINT)
                                || has(Symbol.SHIFT)
                                || has(Symbol.ZERO)
                                || has(Symbol.EXPONENT)),
                "\"RN\" is incompatible with other formats");
    }

    static NumberTemplate of(Environment environment, byte[] text) {
        NumberTemplate template = environment.compiled().find(NumberTemplate.class, text, 0);
        return template != null ? template : environment.compiled().add(text, 0, new NumberTemplate(Utf8.decode(text)));
    }

    private static @Nullable Item symbolAt(String text, int at) {
        for (Symbol symbol : Symbol.values()) {
            String spelling = symbol == Symbol.TEXT ? null : TemplateText.spellingAt(text, at, symbol.spellings);
            if (spelling != null) {
                return new Item(symbol, spelling);
            }
        }
        return null;
    }

    private void add(Item item) {
        refuse(has(Symbol.EXPONENT), "\"EEEE\" must be the last pattern used");
        switch (item.symbol) {
            case DIGIT, ZERO -> addPlace(item);
            case POINT, SHIFT -> {
                refuse(item.symbol == Symbol.POINT && has(Symbol.POINT), "multiple decimal points");
                refuse(
                        has(item.symbol == Symbol.POINT ? Symbol.SHIFT : Symbol.POINT),
                        "cannot use \"V\" and decimal point together");
            }
            case ANCHORED_SIGN -> {
                refuse(hasSign(), "cannot use \"S\" together with another sign");
                placesBeforeSign = has(Symbol.POINT) ? -1 : integerDigits;
            }
            case MINUS, PLUS, PLACED_SIGN ->
                refuse(has(Symbol.ANCHORED_SIGN), "cannot use \"S\" together with another sign");
            case BRACKETS -> refuse(hasSign() && !has(Symbol.BRACKETS), "cannot use \"PR\" together with another sign");
            case ROMAN -> refuse(has(Symbol.ROMAN), "cannot use \"RN\" twice");
            case EXPONENT ->
                refuse(
                        hasSign() || has(Symbol.UNPADDED) || has(Symbol.SHIFT),
                        "\"EEEE\" is incompatible with other formats");
            default -> {}
        }
        symbols |= 1 << item.symbol.ordinal();
        items.add(item);
    }

    private void addPlace(Item item) {
        refuse(has(Symbol.BRACKETS), "\"" + item.text + "\" must be ahead of \"PR\"");
        boolean zero = item.symbol == Symbol.ZERO;
        if (has(Symbol.POINT)) {
            fractionDigits++;
        } else if (has(Symbol.SHIFT) && !zero) {
            shift++;
        } else {
            firstZero = zero && firstZero < 0 ? integerDigits : firstZero;
            integerDigits++;
        }
        placesToLastZero = zero ? integerDigits + fractionDigits : placesToLastZero;
    }

    private static void refuse(boolean faulty, String message) {
        if (faulty) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, message);
        }
    }

    boolean has(Symbol symbol) {
        return (symbols & 1 << symbol.ordinal()) != 0;
    }

    /** Whether a minus sign has a fixed place. */
    boolean placesMinus() {
        return has(Symbol.MINUS) || has(Symbol.PLACED_SIGN);
    }

    boolean placesSign() {
        return placesMinus() || has(Symbol.PLUS);
    }

    private boolean hasSign() {
        return placesSign() || has(Symbol.ANCHORED_SIGN) || has(Symbol.BRACKETS);
    }

    /** Whether S comes before any point. */
    private boolean signPrecedesPoint() {
        return placesBeforeSign >= 0;
    }

    boolean signLeads() {
        return signPrecedesPoint() && placesBeforeSign != integerDigits + shift;
    }
}
