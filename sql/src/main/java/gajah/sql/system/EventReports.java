package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Comment;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Protection;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.store.SessionCatalog;
import gajah.sql.command.common.SchemaEvents;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.system.Dependencies.Dependency;
import gajah.sql.system.ObjectIdentities.Identity;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Event triggers' catalog, and what they can ask about their command. That is read from the catalog as it was before
 * and after.
 */
public final class EventReports {
    private final Context context;
    private final SchemaEvents.Command command;
    private final Catalog before;
    private final Rows rows = new Rows();
    private final Set<ObjectAddress> reported = new HashSet<>();

    // What a command dropped, which of that needed CASCADE, and what each took along.
    private final Set<ObjectAddress> gone = new LinkedHashSet<>();
    private final Set<ObjectAddress> normal = new HashSet<>();
    private final Map<ObjectAddress, List<ObjectAddress>> dependents = new HashMap<>();

    private EventReports(Context context, SchemaEvents.Event event) {
        if (!(SchemaEvents.running(context) instanceof SchemaEvents.Command running) || running.firing != event) {
            throw new DatabaseException(
                    SqlState.E_R_I_E_EVENT_TRIGGER_PROTOCOL_VIOLATED,
                    "this function can only be called in a " + event.label() + " event trigger");
        }
        this.context = context;
        command = running;
        before = running.before.catalog(context.databaseOid());
    }

    @SystemView(
            "pg_event_trigger(oid oid, evtname name, evtevent name, evtowner oid, evtfoid oid, evtenabled char, evttags text[]) #3466")
    public static RowSource triggers(Context context) {
        Rows rows = new Rows();
        for (Auxiliary.EventTrigger trigger : context.catalog().eventTriggers()) {
            rows.add(
                    trigger.oid(),
                    trigger.name(),
                    trigger.event(),
                    context.catalog().ownerOid(trigger.oid()),
                    trigger.routineOid(),
                    trigger.firing().name().charAt(0),
                    ViewRows.array(Types.TEXT, trigger.tags()));
        }
        return rows;
    }

    @Builtin(value = "pg_event_trigger_table_rewrite_oid() -> oid", volatility = STABLE)
    public static int rewrittenTable(Context context) {
        return new EventReports(context, SchemaEvents.Event.TABLE_REWRITE)
                .command
                .rewrittenOids
                .lastEntry()
                .getKey();
    }

    @Builtin(value = "pg_event_trigger_table_rewrite_reason()", volatility = STABLE)
    public static int rewriteReason(Context context) {
        return new EventReports(context, SchemaEvents.Event.TABLE_REWRITE)
                .command
                .rewrittenOids
                .lastEntry()
                .getValue();
    }

    @Builtin(
            value =
                    "pg_event_trigger_dropped_objects() -> table(classid oid, objid oid, objsubid int4, original bool, normal bool,"
                            + " is_temporary bool, object_type text, schema_name text, object_name text, object_identity text,"
                            + " address_names text[], address_args text[])",
            volatility = STABLE)
    public static RowSource droppedObjects(Context context) {
        EventReports report = new EventReports(context, SchemaEvents.Event.SQL_DROP);
        report.addDropped();
        return report.rows;
    }

    private void addDropped() {
        SessionCatalog catalogs = context.sessionCatalog();
        Set<Dependency> dependencies = catalogs.asOf(command.before, () -> Dependencies.of(context));
        gone.addAll(catalogs.asOf(command.before, () -> ObjectAddresses.all(context)));
        gone.removeAll(catalogs.asOf(command.before.apply(command.differences, 0), () -> ObjectAddresses.all(context)));
        Set<ObjectAddress> originals = new LinkedHashSet<>(gone);
        for (Dependency each : dependencies) {
            ObjectAddress cause = each.referenced().within(gone);
            ObjectAddress dependent = each.dependent();
            if (gone.contains(dependent) && gone.contains(cause) && !cause.equals(dependent.within(gone))) {
                // A view goes with its rule, which has the same OID.
                ObjectAddress view = ObjectAddress.relation(dependent.oid());
                boolean viaRule =
                        dependent.catalogOid() == CatalogOids.REWRITE && gone.contains(view) && !cause.equals(view);
                for (ObjectAddress lost : viaRule ? List.of(view, dependent) : List.of(dependent)) {
                    dependents
                            .computeIfAbsent(cause, absent -> new ArrayList<>())
                            .add(lost);
                    originals.remove(lost);
                    if (each.kind() == Dependencies.NORMAL) {
                        normal.add(lost);
                    }
                }
            }
        }
        catalogs.asOf(command.before, () -> {
            originals.forEach(original -> addDropped(original, true));
            gone.forEach(rest -> addDropped(rest, false));
            return rows;
        });
    }

    private void addDropped(ObjectAddress address, boolean original) {
        if (!address.equals(address.within(gone))
                || !reported.add(address)
                || !(ObjectIdentities.of(context, address) instanceof Identity found)) {
            return;
        }
        rows.add(
                address.catalogOid(),
                address.oid(),
                address.column(),
                original,
                normal.contains(address),
                before.isTemporary(found.schemaOid()),
                found.kind(),
                schemaName(found),
                address.column() == 0 ? found.name() : null,
                found.identity(),
                ArrayValue.of(Types.TEXT, found.names()),
                ArrayValue.of(Types.TEXT, found.arguments()));
        dependents.getOrDefault(address, List.of()).forEach(dependent -> addDropped(dependent, false));
    }

    private @Nullable String schemaName(Identity found) {
        return found.schemaOid() == 0
                ? null
                : context.catalog().isTemporary(found.schemaOid())
                        ? Schema.TEMPORARY_ALIAS
                        : context.catalog().schemaName(found.schemaOid());
    }

    @Builtin(
            value =
                    "pg_event_trigger_ddl_commands() -> table(classid oid, objid oid, objsubid int4, command_tag text, object_type text,"
                            + " schema_name text, object_identity text, in_extension bool, command pg_ddl_command)",
            volatility = STABLE)
    public static RowSource commands(Context context) {
        EventReports report = new EventReports(context, SchemaEvents.Event.DDL_COMMAND_END);
        String tag = report.command.tag;
        if (report.command.statement instanceof Definition.Access(AccessCommand.Grant grant)) {
            report.rows.add(null, null, null, tag, grant.kind().name().replace('_', ' '), null, null, false, null);
        } else if (!tag.startsWith("DROP")) {
            report.addCommands();
        }
        return report.rows;
    }

    /** Of what the command made, all that is an object of its own; or else the first thing that it changed. */
    private void addCommands() {
        List<ObjectAddress> changed = new ArrayList<>();
        for (Difference difference : command.differences) {
            if (difference instanceof Difference.AddIndex added) {
                changed.add(ObjectAddress.relation(added.index().oid()));
            } else if (difference instanceof Difference.Put put) {
                addChanged(put.object(), changed);
            } else if (difference instanceof Difference.Remove remove
                    && before.object(remove.oid()) instanceof Comment comment) {
                addChanged(comment, changed);
            }
        }
        boolean hasOwn = false;
        for (ObjectAddress address : changed) {
            if (ObjectIdentities.of(context, address) instanceof Identity found && reported.add(address)) {
                String kind = found.kind()
                        .replace(" object", "")
                        .replace(" column", "")
                        .toUpperCase(Locale.ROOT);
                boolean made = command.tag.startsWith("CREATE")
                        || (command.tag.equals("ALTER TABLE") && kind.equals("SEQUENCE"));
                boolean isNew = made
                        && context.sessionCatalog().asOf(command.before, () -> ObjectIdentities.of(context, address))
                                == null;
                boolean own = !hasOwn && isAbout(kind);
                if (own || isNew) {
                    hasOwn |= own;
                    rows.add(
                            address.catalogOid(),
                            address.oid(),
                            address.column(),
                            own ? command.tag : "CREATE " + kind,
                            found.kind(),
                            schemaName(found),
                            found.identity(),
                            InstalledExtension.owning(context.catalog(), address.oid()) != null,
                            null);
                }
            }
        }
    }

    private boolean isAbout(String kind) {
        return !command.tag.matches("(CREATE|ALTER) .*")
                || command.tag.replace("DOMAIN", "TYPE").replace(" AS", "").endsWith(" " + kind)
                || command.tag.matches("ALTER (ROUTINE|DEFAULT PRIVILEGES)|SELECT INTO");
    }

    private void addChanged(CatalogObject object, List<ObjectAddress> changed) {
        int oid = switch (object) {
            case Comment comment -> comment.subjectOid();
            case Protection protection -> protection.subjectOid();
            default -> object.oid();
        };
        int column = object instanceof Comment comment ? comment.column() : 0;
        if (object instanceof Tabular relation
                && command.statement instanceof Definition.AlterTable alter
                && alter.actions().getFirst() instanceof AlterAction.RenameColumn rename) {
            column = relation.columnPosition(rename.newName()) + 1;
        }
        changed.add(new ObjectAddress(CatalogOids.of(context, oid), oid, column));
        Tabular old = before.object(oid) instanceof Tabular found ? found : null;
        if (object instanceof Table table) {
            table.indexes().stream()
                    .filter(index -> !(old instanceof Table was && index.equals(was.index(index.oid()))))
                    .forEach(index -> changed.add(ObjectAddress.relation(index.oid())));
        }
        if (object instanceof Tabular relation) {
            relation.triggers().stream()
                    .filter(trigger -> old == null || !old.triggers().contains(trigger))
                    .forEach(trigger -> changed.add(new ObjectAddress(CatalogOids.TRIGGER, trigger.oid())));
        }
    }
}
