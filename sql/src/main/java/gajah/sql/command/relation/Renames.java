package gajah.sql.command.relation;

import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.UserType;
import gajah.sql.command.common.Attachments;
import gajah.sql.command.common.ColumnRules;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Part;
import gajah.sql.command.common.Rewrites;
import gajah.sql.context.Context;
import gajah.sql.type.CompositeType;
import gajah.sql.type.MultirangeType;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;

/** New names and schemas for objects that the caller has locked exclusively. */
public final class Renames {
    private final Context context;
    private final Names names;

    public Renames(Context context) {
        this.context = context;
        names = new Names(context);
    }

    void rename(Relation relation, String name) {
        names.claimRelationName(relation.schemaOid(), name, false);
        if (relation instanceof Tabular) {
            names.claimTypeName(relation.schemaOid(), name);
        }
        if (relation instanceof TableIndex(Table table, Index index) && index.purpose() != Index.Purpose.INDEX) {
            new TableEditor(context, table).constraints().requireFreeName(name);
        }
        int holderOid = Part.of(context.catalog(), relation.oid()).holderOid();
        Rewrites.around(context, List.of(relation.oid(), holderOid), () -> put(relation, relation.schemaOid(), name));
    }

    public void rename(UserType defined, int schemaOid, String name) {
        if (defined.type() instanceof CompositeType) {
            names.claimRelationName(schemaOid, name, false);
        }
        names.claimTypeName(schemaOid, name);
        UserType renamed = defined.withName(schemaOid, name);
        Rewrites.around(context, List.of(defined.oid()), () -> {
            // A range type holds its multirange.
            if (renamed.type() instanceof MultirangeType ranges
                    && names.lock(ranges.range().oid(), LockMode.ACCESS_EXCLUSIVE)
                    && context.catalog().object(ranges.range().oid()) instanceof UserType range) {
                context.sessionCatalog().put(range.withType(ranges.range()));
            }
            context.sessionCatalog().put(renamed);
        });
    }

    void renameColumn(Tabular relation, String column, String name) {
        int position = relation.columnPosition(column);
        if (position < 0) {
            Errors.refuseIf(
                    relation instanceof Table && ColumnRules.isSystemColumn(column),
                    "renaming the system column " + Errors.quote(column));
            throw Errors.missing(SqlState.UNDEFINED_COLUMN, "column", column);
        }
        if (relation instanceof Table) {
            ColumnRules.requireUserColumnName(name);
        }
        if (relation.columnPosition(name) >= 0) {
            throw Errors.duplicateColumn(relation.name(), name);
        }
        Tabular renamed =
                relation.withColumn(position, relation.columns().get(position).withName(name));
        Rewrites.around(
                context, List.of(relation.oid()), () -> context.sessionCatalog().put(renamed));
    }

    public void move(UserType defined, String schemaName) {
        int schemaOid = destination(defined.schemaOid(), schemaName, defined.name());
        if (schemaOid != defined.schemaOid()) {
            rename(defined, schemaOid, defined.name());
        }
    }

    /** A table takes its indexes and its sequences along. */
    public void move(Relation relation, String schemaName) {
        if (relation instanceof TableIndex) {
            throw new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE,
                            "cannot change schema of index " + Errors.quote(relation.name()))
                    .hint("Change the schema of the table instead.");
        }
        if (relation instanceof Sequence sequence && sequence.ownerTableOid() != 0) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "cannot move an owned sequence into another schema");
        }
        int schemaOid = destination(relation.schemaOid(), schemaName, relation.name());
        if (schemaOid == relation.schemaOid()) {
            return;
        }
        List<Relation> moved = new ArrayList<>(List.of(relation));
        if (relation instanceof Table table) {
            table.indexes().forEach(index -> moved.add(new TableIndex(table, index)));
            moved.addAll(Attachments.lockSequencesOf(context, table));
        }
        for (Relation each : moved) {
            if (!names.tryClaimRelationName(schemaOid, each.name())) {
                throw new DatabaseException(
                        SqlState.DUPLICATE_TABLE,
                        "relation " + Errors.quote(each.name()) + " already exists in schema "
                                + Errors.quote(schemaName));
            }
        }
        if (relation instanceof Tabular) {
            names.claimTypeName(schemaOid, relation.name());
        }
        Rewrites.around(context, moved.stream().map(Relation::oid).toList(), () -> {
            for (Relation each : moved) {
                if (!(each instanceof TableIndex)) {
                    put(each, schemaOid, each.name());
                }
            }
        });
    }

    /** The OID of the schema that an object moves to. */
    public int destination(int oldSchemaOid, String schemaName, String objectName) {
        int schemaOid = names.creationSchema(schemaName, objectName);
        if (context.catalog().isTemporary(schemaOid) || context.catalog().isTemporary(oldSchemaOid)) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "cannot move objects into or out of temporary schemas");
        }
        return schemaOid;
    }

    private void put(Relation relation, int schemaOid, String name) {
        CatalogObject renamed = switch (relation) {
            case Tabular table -> table.withName(schemaOid, name);
            case Sequence sequence -> sequence.withName(schemaOid, name);
            case TableIndex(Table table, Index index) -> table.withIndex(index.withName(name));
        };
        context.sessionCatalog().put(renamed);
    }
}
