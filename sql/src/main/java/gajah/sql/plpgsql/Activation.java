package gajah.sql.plpgsql;

import gajah.sql.context.Context;
import gajah.sql.context.TriggerCall;
import gajah.sql.evaluate.Frame;
import gajah.sql.spill.RowStore;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.DatabaseException.Field;
import org.jspecify.annotations.Nullable;

/** The state of one running call. It is reused for later calls at the same depth of recursion. */
final class Activation {
    final Interpreter routine;
    final Context context;
    private final int foundSlot;

    Frame frame;

    /** How many of the frame's slots are ready. */
    int slots;

    int place;
    long rowCount;

    /** The type of the value that an expression with no declared type last gave. */
    Type valueType = Types.TEXT;

    /** The error whose handler is running. */
    @Nullable
    DatabaseException handling;

    /** The last error that was told of this call, so that raising it again adds no second line. */
    @Nullable
    DatabaseException described;

    /** Why it was called, if it is a trigger's function. */
    @Nullable
    TriggerCall trigger;

    /** Null until the call assigns to an element of an array. */
    @Nullable
    OwnedArrays arrays;

    /** Null until the call appends to a long text. */
    @Nullable
    GrowingTexts texts;

    boolean mayEndTransactions;

    /** Whether the statement that it is running is CALL or DO. */
    boolean inCallOrDo;

    /** The rows so far of a routine that returns a set. */
    @Nullable
    RowStore rows;

    Activation(Interpreter routine, Context context) {
        this.routine = routine;
        this.context = context;
        foundSlot = routine.body.found().slot();
        frame = routine.layout.newFrame(context);
        slots = frame.size();
    }

    /** Makes room for the slots that were allocated since the frame was made. */
    void growFrame() {
        if (slots < routine.layout.size()) {
            frame = routine.layout.extend(frame, slots);
            slots = routine.layout.size();
        }
    }

    /** Notes that others may now hold the arrays in these variables. */
    void share(int[] slots) {
        for (int i = 0; arrays != null && i < slots.length; i++) {
            arrays.disown(slots[i]);
        }
    }

    /** Call before these variables are read. */
    void settle(int[] read) {
        if (texts != null) {
            texts.settle(frame, read);
        }
    }

    void settle(Variable read) {
        if (texts != null) {
            texts.settle(frame, read.slot());
        }
    }

    /** Lets go of what the call held. The usual call held nothing, and writes nothing here. */
    void end() {
        if (described == null && arrays == null && texts == null && trigger == null && rows == null) {
            return;
        }
        if (texts != null) {
            texts.drop(frame);
            texts = null;
        }
        described = null;
        arrays = null;
        trigger = null;
        if (rows != null) {
            rows.close();
            rows = null;
        }
    }

    /** The frame outlives the call, and would keep whatever filled the heap. */
    void dropValues() {
        arrays = null;
        for (int slot = 0; slot < frame.size(); slot++) {
            frame.setObject(slot, null);
        }
        frame = routine.layout.newFrame(context);
        slots = frame.size();
    }

    void setFound(boolean found) {
        frame.setLong(foundSlot, found ? 1 : 0);
    }

    /** Adds this call's place to the error's context. */
    DatabaseException describe(DatabaseException error) {
        if (error != described) {
            described = error;
            ErrorContext.add(
                    ErrorContext.inside(error, ""),
                    routine.body.places().get(place).description());
        }
        return error;
    }

    /** The places of this call and those that wait for it, innermost first. */
    String stack() {
        return routine.body.places().get(place).description() + callers();
    }

    /** The lines of the calls that wait for this, the innermost one, each after a line break. */
    String callers() {
        StringBuilder lines = new StringBuilder();
        for (Activation call : routine.session.waiting()) {
            if (lines.length() >= ErrorContext.MAX_CHARS) {
                break;
            }
            Body.Place at = call.routine.body.places().get(call.place);
            if (at.sql() != null) {
                lines.append('\n').append(ErrorContext.statementLine(at.sql()));
            }
            lines.append('\n').append(at.description());
        }
        return lines.toString();
    }

    /** Adds the context of a statement that failed: its position if it has one, and otherwise its text. */
    DatabaseException failedIn(DatabaseException error, String text, String kind) {
        if (error.field(Field.POSITION) != null || text.isEmpty() || !routine.procedural) {
            return ErrorContext.inside(error, text);
        }
        return ErrorContext.add(error, kind + " \"" + text + '"');
    }
}
