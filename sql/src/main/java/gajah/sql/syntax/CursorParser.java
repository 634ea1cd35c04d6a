package gajah.sql.syntax;

import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.sql.syntax.tree.SessionCommand.Fetch;
import gajah.sql.syntax.tree.SessionCommand.Fetch.Direction;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** DECLARE, FETCH, MOVE and CLOSE. */
final class CursorParser {
    private CursorParser() {}

    static SessionCommand declare(TokenStream in) {
        in.expect("declare");
        String name = in.name();
        Set<String> options = new HashSet<>();
        while (!in.accept("cursor")) {
            options.add(
                    in.acceptPhrase("no", "scroll")
                            ? "no scroll"
                            : in.expectOneOf("scroll", "binary", "asensitive", "insensitive"));
        }
        boolean hold = !in.acceptPhrase("without", "hold") && in.acceptPhrase("with", "hold");
        in.expect("for");
        Query query = QueryParser.query(in);
        refuseBoth(options, "scroll", "no scroll");
        refuseBoth(options, "asensitive", "insensitive");
        Boolean scroll = null;
        if (options.contains("scroll") || options.contains("no scroll")) {
            scroll = options.contains("scroll");
        }
        return new SessionCommand.DeclareCursor(name, options.contains("binary"), scroll, hold, query);
    }

    private static void refuseBoth(Set<String> options, String first, String second) {
        if (options.contains(first) && options.contains(second)) {
            throw new DatabaseException(
                    SqlState.INVALID_CURSOR_DEFINITION,
                    "cannot specify both " + first.toUpperCase(Locale.ROOT) + " and "
                            + second.toUpperCase(Locale.ROOT));
        }
    }

    static SessionCommand fetch(TokenStream in) {
        boolean move = in.next().is("move");
        boolean named = in.peek(1).is(";") || in.peek(1).kind() == Token.Kind.END;
        String word = named ? "" : in.peek().symbol();
        Direction direction = Direction.of(word);
        if (direction != Direction.FORWARD || word.equals("next") || word.equals("forward")) {
            in.next();
        }
        long count = switch (word) {
            case "next", "prior", "first" -> 1;
            case "last" -> -1;
            case "absolute", "relative" -> signedInteger(in);
            default -> in.accept("all") ? Fetch.ALL : in.peek().isLabel() ? 1 : signedInteger(in);
        };
        if (!in.accept("from")) {
            in.accept("in");
        }
        return new Fetch(in.name(), direction, count, move);
    }

    static int signedInteger(TokenStream in) {
        return !in.accept("+") && in.accept("-") ? -in.integer() : in.integer();
    }

    static SessionCommand close(TokenStream in) {
        in.expect("close");
        return new SessionCommand.CloseCursor(in.accept("all") ? null : in.name());
    }
}
