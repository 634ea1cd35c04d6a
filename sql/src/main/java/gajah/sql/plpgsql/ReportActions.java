package gajah.sql.plpgsql;

import gajah.sql.context.Context;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.DatabaseException.Field;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** RAISE, ASSERT and GET DIAGNOSTICS. */
final class ReportActions {
    private static final Set<String> OFF = Set.of("off", "false", "no", "0", "f", "n");

    private ReportActions() {}

    static Action raise(Instruction.Raise raise) {
        List<Computation> arguments = new ArrayList<>();
        for (Fragment argument : raise.arguments()) {
            arguments.add(new Computation(argument));
        }
        List<Computation> options = new ArrayList<>();
        for (Instruction.RaiseOption option : raise.options()) {
            options.add(new Computation(option.value()));
        }
        return call -> {
            call.place = raise.place();
            Map<String, String> parts = new HashMap<>();
            if (raise.condition() != null) {
                parts.put("errcode", raise.condition());
            }
            if (!raise.format().isEmpty()) {
                parts.put("message", message(call, raise.format(), arguments));
            }
            for (int i = 0; i < options.size(); i++) {
                addOption(parts, raise.options().get(i).name(), options.get(i).text(call));
            }
            Context.Severity severity = raise.severity();
            if (severity == null) {
                throw report(parts, SqlState.RAISE_EXCEPTION);
            }
            SqlState state = severity == Context.Severity.WARNING ? SqlState.WARNING : SqlState.SUCCESSFUL_COMPLETION;
            call.context.notice(severity, report(parts, state).context(call.stack()));
            return Action.NEXT;
        };
    }

    private static String message(Activation call, List<String> format, List<Computation> arguments) {
        StringBuilder message = new StringBuilder(format.getFirst());
        for (int i = 0; i < arguments.size(); i++) {
            message.append(Objects.requireNonNullElse(arguments.get(i).text(call), "<NULL>"))
                    .append(format.get(i + 1));
        }
        return message.toString();
    }

    private static void addOption(Map<String, String> parts, String name, @Nullable String value) {
        if (value == null) {
            throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "RAISE statement option cannot be null");
        }
        if (parts.put(name, value) != null) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR, "RAISE option already specified: " + name.toUpperCase(Locale.ROOT));
        }
    }

    private static DatabaseException report(Map<String, String> parts, SqlState usual) {
        String condition = parts.getOrDefault("errcode", usual.code());
        String code = Conditions.codes(condition).getFirst();
        boolean success = code.equals(SqlState.SUCCESSFUL_COMPLETION.code());
        return new DatabaseException(success ? usual.code() : code, parts.getOrDefault("message", condition), null)
                .with(Field.DETAIL, parts.get("detail"))
                .with(Field.HINT, parts.get("hint"))
                .with(Field.COLUMN, parts.get("column"))
                .with(Field.CONSTRAINT, parts.get("constraint"))
                .with(Field.DATA_TYPE, parts.get("datatype"))
                .with(Field.TABLE, parts.get("table"))
                .with(Field.SCHEMA, parts.get("schema"));
    }

    static Action reraise(Instruction.Reraise raise) {
        return call -> {
            call.place = raise.place();
            DatabaseException error = handled(call, "RAISE without parameters");
            call.described = error;
            throw error;
        };
    }

    private static DatabaseException handled(Activation call, String statement) {
        if (call.handling == null) {
            throw new DatabaseException(
                    SqlState.STACKED_DIAGNOSTICS_ACCESSED_WITHOUT_ACTIVE_HANDLER,
                    statement + " cannot be used outside an exception handler");
        }
        return call.handling;
    }

    static Action assertion(Instruction.Assert assertion) {
        Computation condition = new Computation(assertion.condition(), Types.BOOL);
        Computation message = assertion.message() == null ? null : new Computation(assertion.message());
        return call -> {
            call.place = assertion.place();
            String setting = call.context.settings().find("plpgsql.check_asserts");
            if ((setting != null && OFF.contains(setting.toLowerCase(Locale.ROOT))) || condition.isTrue(call)) {
                return Action.NEXT;
            }
            String text = message == null ? null : message.text(call);
            throw new DatabaseException(SqlState.ASSERT_FAILURE, text == null ? "assertion failed" : text);
        };
    }

    static Action diagnostics(Instruction.GetDiagnostics diagnostics) {
        List<RowTarget> targets = new ArrayList<>();
        for (Instruction.Diagnostic item : diagnostics.items()) {
            targets.add(new RowTarget(item.target()));
        }
        return call -> {
            call.place = diagnostics.place();
            DatabaseException error = diagnostics.stacked() ? handled(call, "GET STACKED DIAGNOSTICS") : null;
            Values value = new Values(1);
            for (int i = 0; i < targets.size(); i++) {
                String item = diagnostics.items().get(i).item();
                Type type = Types.TEXT;
                if (item.equals("row_count")) {
                    type = Types.INT8;
                    value.setLong(0, call.rowCount);
                } else if (item.equals("pg_routine_oid")) {
                    type = Types.OID;
                    value.setLong(0, call.routine.definition == null ? 0 : call.routine.definition.oid());
                } else {
                    value.setJava(
                            0, error == null || item.equals("pg_context") ? call.stack() : stacked(call, error, item));
                }
                targets.get(i).assign(call, type, value, 0);
            }
            return Action.NEXT;
        };
    }

    private static String stacked(Activation call, DatabaseException error, String item) {
        String text = switch (item) {
            case "returned_sqlstate" -> error.code();
            case "message_text" -> error.getMessage();
            case "pg_exception_detail" -> error.field(Field.DETAIL);
            case "pg_exception_hint" -> error.field(Field.HINT);
            case "pg_exception_context" -> error.field(Field.CONTEXT) + call.callers();
            case "column_name" -> error.field(Field.COLUMN);
            case "constraint_name" -> error.field(Field.CONSTRAINT);
            case "pg_datatype_name" -> error.field(Field.DATA_TYPE);
            case "table_name" -> error.field(Field.TABLE);
            case "schema_name" -> error.field(Field.SCHEMA);
            default -> throw new AssertionError(item);
        };
        return text == null ? "" : text;
    }
}
