package gajah.sql.integrity;

import gajah.sql.catalog.Deferral;
import gajah.sql.context.Context;
import gajah.sql.table.RowChange;
import gajah.storage.bytes.ByteSink;
import org.jspecify.annotations.Nullable;

/** Something that follows a row's change. It belongs to one session, and may be entered again while it runs. */
abstract class Reaction {
    final Context context;

    /** The table or view whose changes it follows. */
    final int relationOid;

    /** Of its constraint or trigger, for SET CONSTRAINTS. */
    final int oid;

    final Deferral deferral;

    /** Orders the reactions to one row. */
    final String name;

    /** Where {@link EventQueue} last listed it. */
    EventQueue.@Nullable Origin origin;

    Reaction(Context context, int relationOid, int oid, Deferral deferral, String name) {
        this.context = context;
        this.relationOid = relationOid;
        this.oid = oid;
        this.deferral = deferral;
        this.name = name;
    }

    /** Appends what {@link #run} will need; false if the change calls for nothing. */
    abstract boolean capture(RowChange change, ByteSink event);

    /**
     * The bytes are valid until any SQL runs. The catalog may have changed since the capture.
     *
     * @param statement null for a deferred event
     */
    abstract void run(byte[] event, int offset, @Nullable StatementEvents statement);

    /** Whether it is part of an update that assigns these columns. */
    boolean concerns(int[] assigned) {
        return true;
    }
}
