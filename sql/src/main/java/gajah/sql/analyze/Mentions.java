package gajah.sql.analyze;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Tabular;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.Token;
import gajah.sql.syntax.TokenStream;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Where a statement's text names relations and their columns, so that text that cannot be printed anew can follow a rename. */
final class Mentions {
    enum Kind {
        RELATION,

        /** Perhaps after its relation's name. */
        COLUMN,

        /** Of an INSERT or a SET, perhaps before a field's name. */
        TARGET
    }

    /** The column is -1 for the relation itself. */
    private record Mention(int position, Kind kind, Tabular relation, int column) {}

    private final List<Mention> all = new ArrayList<>(0);

    void add(int position, Kind kind, Tabular relation, int column) {
        all.add(new Mention(position, kind, relation, column));
    }

    /** Equal for two texts whose names denote the same things. */
    List<StoredQuery.ColumnUse> meanings() {
        return all.stream()
                .map(mention -> new StoredQuery.ColumnUse(mention.relation.oid(), mention.column))
                .toList();
    }

    /** The text that was analyzed, under the names that the catalog now has. So many characters preceded it. */
    String renamed(String written, int offset, Catalog catalog) {
        TreeMap<Integer, Mention> byPosition = new TreeMap<>();
        all.forEach(mention -> byPosition.putIfAbsent(mention.position - 1 - offset, mention));
        StringBuilder text = new StringBuilder(written);
        byPosition.tailMap(0, true).descendingMap().forEach((index, mention) -> {
            if (catalog.object(mention.relation.oid()) instanceof Tabular now) {
                int start = written.offsetByCodePoints(0, index);
                rename(
                        mention,
                        now,
                        dottedName(written.substring(start)),
                        catalog,
                        (first, last, name) -> text.replace(start + first.start(), start + last.end(), name));
            }
        });
        return text.toString();
    }

    private interface Replacer {
        void replace(Token first, Token last, String name);
    }

    private static List<Token> dottedName(String text) {
        TokenStream in = new TokenStream(text);
        List<Token> parts = new ArrayList<>();
        do {
            parts.add(in.next());
        } while (in.accept("."));
        return parts;
    }

    /** Goes from right to left, so that the places still to be replaced do not move. */
    private static void rename(Mention mention, Tabular now, List<Token> parts, Catalog catalog, Replacer text) {
        Tabular old = mention.relation;
        if (mention.kind == Kind.RELATION) {
            if (parts.size() > 1) {
                text.replace(
                        parts.getFirst(),
                        parts.getLast(),
                        Keywords.quoteIdentifier(catalog.schemaName(now.schemaOid())) + "."
                                + Keywords.quoteIdentifier(now.name()));
            }
            return;
        }
        Token column = mention.kind == Kind.TARGET ? parts.getFirst() : parts.getLast();
        String name = now.columns().get(mention.column).name();
        if (column.value().equals(old.columns().get(mention.column).name())
                && !column.value().equals(name)) {
            text.replace(column, column, Keywords.quoteIdentifier(name));
        }
        if (mention.kind == Kind.COLUMN
                && parts.size() > 1
                && parts.get(parts.size() - 2).value().equals(old.name())) {
            text.replace(parts.getFirst(), parts.get(parts.size() - 2), Keywords.quoteIdentifier(now.name()));
        }
    }
}
