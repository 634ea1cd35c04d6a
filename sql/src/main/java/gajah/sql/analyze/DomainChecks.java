package gajah.sql.analyze;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.syntax.Parser;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One session's compiled constraints of domains. */
public final class DomainChecks {
    private record Constraint(String name, Program program, FrameLayout layout) {}

    private record Compiled(
            DomainType domain,
            boolean notNull,
            List<Constraint> constraints,
            List<Lookups> lookups,
            StoredCalls calls) {}

    private final Context context;
    private final Map<Integer, Compiled> byOid = new HashMap<>();

    public DomainChecks(Context context) {
        this.context = context;
    }

    /** Fails if the value, which may be NULL, breaks a constraint of the domain or of a domain under it. */
    public void check(DomainType domain, Values values, int slot) {
        Compiled compiled = compiled(domain);
        compiled.calls().authorize(context);
        if (compiled.notNull() && values.nulls[slot]) {
            throw violation(SqlState.NOT_NULL_VIOLATION, domain, "domain " + domain + " does not allow null values");
        }
        for (Constraint constraint : compiled.constraints()) {
            // A frame for each check, since a constraint may call a routine that checks the same domain.
            Frame frame = constraint.layout().newFrame(context);
            frame.copy(0, values, slot);
            if (constraint.program().run(frame)) {
                throw violation(
                                SqlState.CHECK_VIOLATION,
                                domain,
                                "value for domain " + domain + " violates check constraint \"" + constraint.name()
                                        + "\"")
                        .with(DatabaseException.Field.CONSTRAINT, constraint.name());
            }
        }
    }

    private DatabaseException violation(SqlState state, DomainType domain, String message) {
        Catalog catalog = context.catalog();
        return new DatabaseException(state, message)
                .with(DatabaseException.Field.SCHEMA, catalog.schemaName(catalog.schemaOf(domain)))
                .with(DatabaseException.Field.DATA_TYPE, domain.name());
    }

    private Compiled compiled(DomainType given) {
        DomainType domain = context.catalog().type(given.oid()) instanceof DomainType current ? current : given;
        Compiled known = byOid.get(domain.oid());
        boolean current = known != null && known.domain() == domain;
        for (int i = 0; known != null && current && i < known.lookups().size(); i++) {
            current = known.lookups().get(i).isCurrent(context);
        }
        if (known == null || !current) {
            known = compile(domain);
            byOid.put(domain.oid(), known);
        }
        return known;
    }

    private Compiled compile(DomainType outermost) {
        boolean notNull = false;
        List<Constraint> constraints = new ArrayList<>();
        List<Lookups> lookups = new ArrayList<>();
        StoredCalls calls = new StoredCalls();
        for (Type type = outermost; type instanceof DomainType domain; type = domain.underlying()) {
            UserType.Rules rules = context.catalog().rules(domain);
            notNull |= rules.notNull() != null;
            for (Table.Check check : rules.checks().reversed()) {
                AnalyzedExpression condition = Analyzer.domainCheck(
                        context,
                        Parser.parseExpression(check.sql()),
                        new SizedType(domain.underlying(), domain.underlyingTypmod()));
                FrameLayout layout = new FrameLayout();
                layout.allocate(1);
                ProgramBuilder builder = new ProgramBuilder(layout, node -> node instanceof Expr.Parameter ? 0 : -1);
                builder.require(new Expr.Test(calls.add(condition), Expr.Test.Outcome.FALSE, false, Types.BOOL));
                constraints.addFirst(new Constraint(check.name(), builder.build(), layout));
                lookups.add(condition.lookups());
            }
        }
        return new Compiled(outermost, notNull, constraints, lookups, calls);
    }
}
