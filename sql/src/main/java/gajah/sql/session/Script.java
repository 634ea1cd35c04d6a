package gajah.sql.session;

import gajah.sql.syntax.ParsedStatement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements of one simple query. Several run in one transaction, unless they say otherwise. */
public final class Script {
    private final SessionContext context;
    private final SimpleQueries cache;
    private final String text;
    private @Nullable List<ParsedStatement> statements;
    private int next;

    Script(SessionContext context, SimpleQueries cache, String text) {
        this.context = context;
        this.cache = cache;
        this.text = text;
    }

    /** The next statement, once the last is complete; null at the end. */
    public @Nullable Portal next() {
        Portal portal = next++ == 0 ? first() : later();
        return portal == null ? null : context.portals().add("", portal);
    }

    private Portal first() {
        context.startCommand();
        Portal known = cache.find(text);
        if (known != null) {
            return known;
        }
        List<ParsedStatement> parsed = context.parse(text);
        if (parsed.isEmpty()) {
            return Portal.ofScript(context, null, () -> null, true);
        }
        if (parsed.size() == 1) {
            return cache.add(parsed.getFirst(), text);
        }
        statements = parsed;
        return portal(parsed, 0);
    }

    private @Nullable Portal later() {
        if (statements == null || next > statements.size()) {
            return null;
        }
        context.block().ensureStarted();
        return portal(statements, next - 1);
    }

    private Portal portal(List<ParsedStatement> all, int index) {
        context.block().joinImplicitBlock();
        Portal portal = cache.unshared(all.get(index).statement(), text, index == all.size() - 1);
        portal.text = all.get(index).text();
        return portal;
    }
}
