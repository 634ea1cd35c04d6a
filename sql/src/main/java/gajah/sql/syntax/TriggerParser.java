package gajah.sql.syntax;

import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Definition.CreateTrigger;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SourceExpression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** CREATE, ALTER and DROP TRIGGER, and turning triggers on and off. */
final class TriggerParser {
    private TriggerParser() {}

    static Definition create(TokenStream in, boolean orReplace) {
        if (orReplace) {
            in.refuse("constraint", "CREATE OR REPLACE CONSTRAINT TRIGGER");
        }
        boolean constraint = in.accept("constraint");
        in.expect("trigger");
        String name = in.name();
        CreateTrigger.Timing timing = timing(in, constraint);
        Set<CreateTrigger.Event> events = new HashSet<>();
        List<Identifier> updateColumns = List.of();
        do {
            String event = in.expectOneOf("insert", "update", "delete", "truncate");
            if (event.equals("update") && in.accept("of")) {
                updateColumns = in.list(TokenStream::identifier);
            }
            if (!events.add(CreateTrigger.Event.valueOf(event.toUpperCase(Locale.ROOT)))) {
                throw in.errorNear("duplicate trigger events specified", in.peek());
            }
        } while (in.accept("or"));
        in.expect("on");
        QualifiedName table = in.qualifiedName();
        QualifiedName from = constraint && in.accept("from") ? in.qualifiedName() : null;
        ConstraintDefinition.Attributes attributes =
                constraint ? ConstraintParser.deferral(in, "TRIGGER") : ConstraintDefinition.Attributes.NONE;
        List<CreateTrigger.Transition> transitions =
                !constraint && in.accept("referencing") ? transitions(in) : List.of();
        boolean forEachRow = forEachRow(in, constraint);
        SourceExpression when = in.accept("when") ? ExpressionParser.parenthesizedWithSource(in) : null;
        in.expect("execute");
        in.expectOneOf("function", "procedure");
        QualifiedName function = CallParser.functionName(in);
        List<String> arguments = in.parenthesizedOrEmpty(list -> list.take(
                list.peek().isLabel() || list.peek().isString() || list.peek().isNumber()));
        return new CreateTrigger(
                name,
                table,
                orReplace,
                timing,
                Set.copyOf(events),
                updateColumns,
                forEachRow,
                transitions,
                when,
                function,
                arguments,
                constraint,
                from,
                attributes);
    }

    private static CreateTrigger.Timing timing(TokenStream in, boolean constraint) {
        if (!constraint && in.acceptPhrase("instead", "of")) {
            return CreateTrigger.Timing.INSTEAD_OF;
        }
        if (!constraint && in.accept("before")) {
            return CreateTrigger.Timing.BEFORE;
        }
        in.expect("after");
        return CreateTrigger.Timing.AFTER;
    }

    private static List<CreateTrigger.Transition> transitions(TokenStream in) {
        List<CreateTrigger.Transition> transitions = new ArrayList<>();
        do {
            boolean isNew = in.expectOneOf("old", "new").equals("new");
            in.refuse("row", "ROW variable naming in the REFERENCING clause");
            in.expect("table");
            in.accept("as");
            transitions.add(new CreateTrigger.Transition(isNew, in.name()));
        } while (in.at("old") || in.at("new"));
        return List.copyOf(transitions);
    }

    private static boolean forEachRow(TokenStream in, boolean constraint) {
        if (constraint) {
            in.expect("for", "each");
            in.expect("row");
            return true;
        }
        if (!in.accept("for")) {
            return false;
        }
        in.accept("each");
        return in.expectOneOf("row", "statement").equals("row");
    }

    static Definition drop(TokenStream in) {
        boolean ifExists = in.ifExists();
        String name = in.name();
        in.expect("on");
        return new Definition.DropTrigger(name, in.qualifiedName(), ifExists, in.cascade());
    }

    static Definition alter(TokenStream in) {
        String name = in.name();
        in.expect("on");
        QualifiedName table = in.qualifiedName();
        if (in.at("depends") || in.at("no")) {
            throw in.unsupported("DEPENDS ON EXTENSION");
        }
        in.expect("rename", "to");
        return new Definition.RenameTrigger(name, table, in.name());
    }

    /** ENABLE or DISABLE TRIGGER, as an action of ALTER TABLE. */
    static AlterAction.SetFiring.Firing firingMode(TokenStream in) {
        AlterAction.SetFiring.Firing firing = AlterAction.SetFiring.Firing.DISABLED;
        if (in.next().is("enable")) {
            firing = in.accept("always")
                    ? AlterAction.SetFiring.Firing.ALWAYS
                    : in.accept("replica") ? AlterAction.SetFiring.Firing.REPLICA : AlterAction.SetFiring.Firing.ORIGIN;
        }
        return firing;
    }

    static AlterAction firing(TokenStream in) {
        AlterAction.SetFiring.Firing firing = firingMode(in);
        in.refuse("rule", "enabling or disabling a rule");

        in.expect("trigger");
        boolean userOnly = in.accept("user");
        return new AlterAction.SetFiring(userOnly || in.accept("all") ? null : in.name(), userOnly, firing);
    }
}
