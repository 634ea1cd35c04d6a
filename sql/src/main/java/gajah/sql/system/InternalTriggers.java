package gajah.sql.system;

import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;

/**
 * The rows of {@code pg_trigger} for what foreign keys and deferrable keys do, which PostgreSQL does by triggers. Their
 * OIDs follow their constraint's.
 */
public final class InternalTriggers {
    private static final int CHECK_INSERT_OID = 1644;
    private static final int UNIQUE_RECHECK_OID = 1250;
    private static final int ROW_INSERT = 5;
    private static final int ROW_DELETE = 9;
    private static final int ROW_UPDATE = 17;

    private InternalTriggers() {}

    @Builtin({
        "RI_FKey_check_ins() -> trigger #1644",
        "RI_FKey_check_upd() -> trigger #1645",
        "RI_FKey_cascade_del() -> trigger #1646",
        "RI_FKey_cascade_upd() -> trigger #1647",
        "RI_FKey_restrict_del() -> trigger #1648",
        "RI_FKey_restrict_upd() -> trigger #1649",
        "RI_FKey_setnull_del() -> trigger #1650",
        "RI_FKey_setnull_upd() -> trigger #1651",
        "RI_FKey_setdefault_del() -> trigger #1652",
        "RI_FKey_setdefault_upd() -> trigger #1653",
        "RI_FKey_noaction_del() -> trigger #1654",
        "RI_FKey_noaction_upd() -> trigger #1655",
        "unique_key_recheck() -> trigger #1250"
    })
    @SuppressWarnings("DoNotCallSuggester") // generated code calls it
    public static long calledDirectly(Context context) {
        throw new DatabaseException(
                SqlState.E_R_I_E_TRIGGER_PROTOCOL_VIOLATED, "function was not called by trigger manager");
    }

    static void add(ViewRows rows, ConstraintEntry entry) {
        if (entry.source() instanceof ForeignKey key && key.enforced()) {
            boolean isCopy = PartitionViews.originOf((Table) entry.holder(), entry.oid()) != 0;
            for (int update = 0; update <= 1; update++) {
                if (!isCopy) {
                    addAction(rows, entry, key, update);
                }
                if (entry.parentOid() == 0 || isCopy) {
                    begin(rows, entry, 3 + update, "RI_ConstraintTrigger_c_", key.checkFiring(), key.deferral())
                            .set("tgrelid", key.tableOid())
                            .set("tgfoid", CHECK_INSERT_OID + update, update == 0 ? ROW_INSERT : ROW_UPDATE)
                            .set("tgconstrrelid", key.referencedTableOid(), key.indexOid());
                }
            }
        } else if (entry.source() instanceof Index index && index.deferral().isDeferrable()) {
            String kind = index.purpose() == Index.Purpose.PRIMARY_KEY ? "PK" : "Unique";
            begin(rows, entry, 1, kind + "_ConstraintTrigger_", Trigger.Firing.ORIGIN, index.deferral())
                    .set("tgrelid", entry.holder().oid(), 0)
                    .set("tgfoid", UNIQUE_RECHECK_OID, ROW_INSERT | ROW_UPDATE)
                    .set("tgconstrindid", index.oid());
        }
    }

    private static void addAction(ViewRows rows, ConstraintEntry entry, ForeignKey key, int update) {
        ForeignKey.Action action = update == 0 ? key.onDelete() : key.onUpdate();
        int deletionOid = switch (action) {
            case CASCADE -> 1646;
            case RESTRICT -> 1648;
            case SET_NULL -> 1650;
            case SET_DEFAULT -> 1652;
            case NO_ACTION -> 1654;
        };
        Deferral deferral = action == ForeignKey.Action.NO_ACTION ? key.deferral() : Deferral.NOT_DEFERRABLE;
        begin(rows, entry, 1 + update, "RI_ConstraintTrigger_a_", key.actionFiring(), deferral)
                .set("tgrelid", key.referencedTableOid())
                .set("tgfoid", deletionOid + update, update == 0 ? ROW_DELETE : ROW_UPDATE)
                .set("tgconstrrelid", key.tableOid(), key.indexOid());
    }

    private static ViewRows begin(
            ViewRows rows, ConstraintEntry entry, int offset, String prefix, Trigger.Firing firing, Deferral deferral) {
        int oid = entry.oid() + offset;
        return rows.add(oid, 0, entry.parentOid() == 0 ? 0 : entry.parentOid() + offset, prefix + oid)
                .set("tgenabled", firing.name().charAt(0), true)
                .set("tgconstraint", entry.oid(), deferral.isDeferrable(), deferral == Deferral.DEFERRED)
                .set("tgattr", ViewRows.vector(Types.INT2, List.of()), "");
    }
}
