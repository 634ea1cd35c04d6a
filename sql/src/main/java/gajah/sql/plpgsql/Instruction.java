package gajah.sql.plpgsql;

import gajah.sql.context.Context;
import gajah.sql.syntax.tree.SessionCommand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement of a body, with its variables resolved. A place is an index into {@link Body#places}, and a label is
 * the number that {@link Jump} names a block or a loop by.
 */
sealed interface Instruction {
    /** The label of a block that nothing can leave by name. */
    int NO_LABEL = 0;

    record Block(
            int label,
            List<Declaration> declarations,
            List<Instruction> body,
            @Nullable Handlers handlers) implements Instruction {
        static Block of(List<Instruction> body) {
            return new Block(NO_LABEL, List.of(), List.copyOf(body), null);
        }
    }

    record Assign(int place, Variable target, List<Part> path, Fragment value) implements Instruction {}

    record If(int place, List<Branch> branches, List<Instruction> otherwise) implements Instruction {}

    /** CASE with an operand. The selector gives the number of a branch from 0, or NULL. */
    record Choose(int place, Fragment selector, List<List<Instruction>> branches, List<Instruction> otherwise)
            implements Instruction {}

    /** Stands for the ELSE that a CASE lacks. */
    record CaseNotFound(int place) implements Instruction {}

    /** LOOP, or WHILE when it has a condition. */
    record Loop(int place, int label, @Nullable Fragment condition, List<Instruction> body) implements Instruction {}

    record ForRange(
            int place,
            int label,
            Variable counter,
            boolean reverse,
            Fragment from,
            Fragment to,
            @Nullable Fragment step,
            List<Instruction> body)
            implements Instruction {}

    /** A loop over a query, which a cursor variable names if there is one. */
    record ForRows(
            int place, int label, Into into, @Nullable Opening cursor, Sql source, List<Instruction> body)
            implements Instruction {}

    record ForElements(int place, int label, Into element, int slice, Fragment array, List<Instruction> body)
            implements Instruction {}

    /** EXIT, or CONTINUE when it goes on. */
    record Jump(
            int place, int label, boolean goesOn, @Nullable Fragment condition) implements Instruction {}

    record Return(int place, @Nullable Fragment value) implements Instruction {}

    record ReturnNext(int place, @Nullable Fragment value) implements Instruction {}

    record ReturnQuery(int place, Sql source) implements Instruction {}

    /** Runs a statement and drops its rows. */
    record Perform(int place, Fragment statement) implements Instruction {}

    record Run(int place, Sql source, @Nullable Into into) implements Instruction {}

    record GetDiagnostics(int place, boolean stacked, List<Diagnostic> items) implements Instruction {}

    /**
     * RAISE. It is an error when it has no severity.
     *
     * @param condition a condition's name or an SQLSTATE
     * @param format the message's text before, between and after the arguments; empty if there is no message
     */
    record Raise(
            int place,
            Context.@Nullable Severity severity,
            @Nullable String condition,
            List<String> format,
            List<Fragment> arguments,
            List<RaiseOption> options)
            implements Instruction {}

    record Reraise(int place) implements Instruction {}

    record Assert(int place, Fragment condition, @Nullable Fragment message) implements Instruction {}

    record Open(int place, Opening cursor, Sql source) implements Instruction {}

    /** FETCH, or MOVE when there is no target. The fixed count applies unless one is computed. */
    record FetchRow(
            int place,
            Variable cursor,
            SessionCommand.Fetch.Direction direction,
            long fixedCount,
            @Nullable Fragment count,
            @Nullable Into into)
            implements Instruction {}

    record Close(int place, Variable cursor) implements Instruction {}

    /**
     * CALL or DO, which may end transactions if this body may. The targets are the arguments that are variables, or
     * null.
     */
    record Invoke(int place, Fragment statement, List<Namespace.@Nullable Reference> targets) implements Instruction {}

    record EndTransaction(int place, boolean commit, boolean chain) implements Instruction {}

    /** Scroll is null unless it is given. */
    record Opening(Variable variable, @Nullable Boolean scroll) {}

    /** A step into a value: a field, or else {@code [upper]} or the slice {@code [lower:upper]}. */
    record Part(
            @Nullable String field,
            @Nullable Fragment lower,
            @Nullable Fragment upper,
            boolean slice) {
        Part(String field) {
            this(field, null, null, false);
        }
    }

    record Declaration(
            int place, Variable variable, @Nullable Fragment value) {}

    record Handlers(Variable sqlstate, Variable sqlerrm, List<Handler> handlers) {}

    /** The codes are SQLSTATEs; one that ends in 000 stands for its class. */
    record Handler(boolean others, List<String> codes, List<Instruction> body) {}

    record Branch(Fragment condition, List<Instruction> body) {}

    record Diagnostic(Namespace.Reference target, String item) {}

    record RaiseOption(String name, Fragment value) {}

    /** Where a row goes: one record, or one variable or field for each column. */
    record Into(List<Namespace.Reference> targets, Mode mode) {
        enum Mode {
            PLAIN,
            STRICT,
            /** Each target takes one column, even if it is a record. */
            VALUES,
            /** The result of a routine in SQL, whose columns must fit. */
            RESULT
        }
    }

    sealed interface Sql {}

    record StaticSql(Fragment statement) implements Sql {}

    record DynamicSql(Fragment text, List<Fragment> parameters) implements Sql {}
}
