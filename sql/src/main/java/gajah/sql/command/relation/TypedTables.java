package gajah.sql.command.relation;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.UserType;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tables whose columns are the attributes of a composite type, and follow its changes. */
public final class TypedTables {
    private final Context context;
    private final Names names;

    public TypedTables(Context context) {
        this.context = context;
        names = new Names(context);
    }

    /** CREATE TABLE OF. */
    void addColumns(TableEditor editor, TypeName name) {
        CompositeType type = lock(name);
        type.fields().forEach(field -> editor.addColumn(field.name(), field.type(), field.typmod()));
        editor.replace(editor.table().withOfType(type.oid()));
    }

    private CompositeType lock(TypeName name) {
        Type type = names.lockType(Analyzer.type(context, name).type());
        if (!(type instanceof CompositeType row) || !(context.catalog().definer(type.oid()) instanceof UserType)) {
            throw Partitions.wrongKind("type " + type
                    + (type instanceof CompositeType
                            ? " is the row type of another table"
                            : " is not a composite type"));
        }
        return row;
    }

    /** ALTER TABLE OF, or for null NOT OF. */
    Table withType(Table table, @Nullable TypeName name) {
        if (name == null) {
            if (table.ofTypeOid() == 0) {
                throw Errors.isNot(table.name(), "a typed table");
            }
            return table.withOfType(0);
        }
        CompositeType type = lock(name);
        if (!table.lineage().parentOids().isEmpty()) {
            throw Partitions.wrongKind("typed tables cannot inherit");
        }
        List<CompositeType.Attribute> own = table.rowType().fields();
        List<CompositeType.Attribute> wanted = type.fields();
        for (int n = 0; n < Math.max(own.size(), wanted.size()); n++) {
            String fault;
            if (n == own.size() || n == wanted.size()) {
                fault = n == own.size()
                        ? "is missing column " + Errors.quote(wanted.get(n).name())
                        : "has extra column " + Errors.quote(own.get(n).name());
            } else if (!own.get(n).name().equals(wanted.get(n).name())) {
                fault = "has column " + Errors.quote(own.get(n).name()) + " where type requires "
                        + Errors.quote(wanted.get(n).name());
            } else if (!own.get(n).equals(wanted.get(n))) {
                fault = Errors.quote(table.name()) + " has different type for column "
                        + Errors.quote(own.get(n).name());
            } else {
                continue;
            }
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "table " + fault);
        }
        return table.withOfType(type.oid());
    }

    static void checkAction(Table table, AlterAction action) {
        String attempt = table.ofTypeOid() == 0
                ? null
                : switch (action) {
                    case AlterAction.AddColumn add -> "add column to";
                    case AlterAction.DropColumn drop -> "drop column from";
                    case AlterAction.RenameColumn rename -> "rename column of";
                    case AlterAction.SetType set -> "alter column type of";
                    case AlterAction.SetParent set -> "change inheritance of";
                    default -> null;
                };
        if (attempt != null) {
            throw Partitions.wrongKind("cannot " + attempt + " typed table");
        }
    }

    /** Makes the type's tables take an action on its attributes, which only CASCADE allows. */
    public void follow(UserType type, AlterAction action, boolean cascade) {
        for (CatalogObject dependent : context.catalog().dependents(type.oid())) {
            if (!(dependent instanceof Table table) || table.ofTypeOid() != type.oid()) {
                continue;
            }
            if (!cascade) {
                throw new DatabaseException(
                                SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                                "cannot alter type " + Errors.quote(type.name())
                                        + " because it is the type of a typed table")
                        .hint("Use ALTER ... CASCADE to alter the typed tables too.");
            }
            if (names.lock(table.oid(), LockMode.ACCESS_EXCLUSIVE)) {
                Table freed = setType(table.oid(), 0);
                QualifiedName name =
                        new QualifiedName(null, context.catalog().schemaName(freed.schemaOid()), freed.name(), 0);
                AlterTableCommand.run(
                        context,
                        new Definition.AlterTable(Definition.ObjectKind.TABLE, name, false, List.of(action), false));
                setType(table.oid(), type.oid());
            }
        }
    }

    private Table setType(int tableOid, int typeOid) {
        Table table = context.table(tableOid).withOfType(typeOid);
        context.sessionCatalog().put(table);
        return table;
    }
}
