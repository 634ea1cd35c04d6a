package gajah.cli;

import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.postgresql.core.TransactionState;

/**
 * Completes relations where one is due, and elsewhere also key words and the columns of the relations that are named.
 */
final class NameCompleter implements Completer {
    private static final Set<String> BEFORE_RELATIONS = Set.of(
            "from", "join", "into", "update", "table", "truncate", "references", "view", "vacuum", "analyze", "copy");

    private static final String RELATIONS = """
            select c.oid::regclass from pg_catalog.pg_class c where c.relkind in ('r', 'p', 'v', 'm', 'S')
                and (c.oid >= 16384 or ? like 'pg\\_%' or ? like 'information\\_%')""";

    private static final String WORDS = """
            select word from pg_catalog.pg_get_keywords()
            union select pg_catalog.quote_ident(attname) from pg_catalog.pg_attribute where attnum > 0 and not attisdropped
                and attrelid in (select oid from pg_catalog.pg_class where relname = any (pg_catalog.string_to_array(?, ' ')))""";

    private final Conversation conversation;

    NameCompleter(Conversation conversation) {
        this.conversation = conversation;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        if (line.word().startsWith("\\")) {
            BackslashCommands.NAMES.forEach(name -> candidates.add(new Candidate(name)));
        } else if (conversation.state() != TransactionState.FAILED) {
            String before = line.wordIndex() == 0
                    ? ""
                    : line.words().get(line.wordIndex() - 1).toLowerCase(Locale.ROOT);
            add(candidates, RELATIONS, line.word(), line.word());
            if (!BEFORE_RELATIONS.contains(before) && !before.startsWith("\\")) {
                add(
                        candidates,
                        WORDS,
                        String.join(" ", line.words()).replace('.', ' ').toLowerCase(Locale.ROOT));
            }
        }
    }

    private void add(List<Candidate> candidates, String query, String... parameters) {
        try {
            Queries.rows(conversation.connection(), query, parameters)
                    .forEach(row -> candidates.add(new Candidate(row.getFirst())));
        } catch (SQLException e) {
            // The next statement meets the same trouble, and reports it in its place.
        }
    }
}
