package gajah.jdbc.random;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The columns that every generated table and query has, in order. */
enum Kind {
    A("int"),
    B("bigint"),
    C("smallint"),
    N("numeric(12,2)"),
    T("text"),
    D("date"),
    S("timestamp"),
    R("int[]");

    static final List<Kind> ALL = List.of(values());
    static final List<Kind> INTEGERS = List.of(A, B, C);

    final String type;

    Kind(String type) {
        this.type = type;
    }

    String column() {
        return name().toLowerCase(Locale.ROOT);
    }

    static String list(Function<Kind, String> item) {
        return ALL.stream().map(item).collect(Collectors.joining(", "));
    }
}
