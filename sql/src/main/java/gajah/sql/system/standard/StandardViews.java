package gajah.sql.system.standard;

import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserType;
import gajah.sql.catalog.View;
import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.system.Definitions;
import gajah.sql.system.ExpressionTexts;
import gajah.sql.system.RelationEntry;
import gajah.sql.system.RelationViews;
import gajah.sql.system.ViewRows;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The views of information_schema about schemas, relations and their columns. Columns have their domains' base types.
 */
public final class StandardViews {
    private StandardViews() {}

    static RowSource rows(Context context, String name, Consumer<ViewRows> filler) {
        return ViewRows.printed(context, Schema.INFORMATION_SCHEMA_OID, name, filler);
    }

    /** Sets three columns in a row: the database, the schema and the name. */
    static ViewRows setName(ViewRows rows, String firstColumn, Context context, int schemaOid, String name) {
        return rows.set(firstColumn, context.databaseName(), context.catalog().schemaName(schemaOid), name);
    }

    /** Begins a row with such a name. */
    static ViewRows addNamed(ViewRows rows, Context context, int schemaOid, String name) {
        return rows.add(context.databaseName(), context.catalog().schemaName(schemaOid), name);
    }

    static String yesOrNo(boolean truth) {
        return truth ? "YES" : "NO";
    }

    /** Those of the given kinds that the role has access to, without other sessions' temporary ones. */
    private static List<RelationEntry> relations(Context context, ViewRows rows, String kinds) {
        return rows.relations().stream()
                .filter(entry -> kinds.indexOf(entry.kind()) >= 0
                        && StandardPrivilegeViews.isAccessible(
                                context, entry.kind() == 'c' ? entry.typeOid() : entry.oid())
                        && !context.isOthersTemporary(entry.schemaOid()))
                .toList();
    }

    @SystemView("information_schema.information_schema_catalog_name(catalog_name name) #13348")
    public static RowSource database(Context context) {
        return new Rows().add(context.databaseName());
    }

    @SystemView("information_schema.schemata(catalog_name name, schema_name name, schema_owner name,"
            + " default_character_set_catalog name, default_character_set_schema name,"
            + " default_character_set_name name, sql_path varchar) #13502")
    public static RowSource schemas(Context context) {
        return rows(
                context,
                "schemata",
                rows -> context.catalog().all(Schema.class).stream()
                        .filter(schema -> StandardPrivilegeViews.isAccessible(context, schema.oid()))
                        .forEach(schema -> rows.add(
                                context.databaseName(),
                                schema.name(),
                                context.catalog().roleName(context.catalog().ownerOid(schema.oid())))));
    }

    @SystemView("information_schema.tables(table_catalog name, table_schema name, table_name name,"
            + " table_type varchar, self_referencing_column_name name, reference_generation varchar,"
            + " user_defined_type_catalog name, user_defined_type_schema name, user_defined_type_name name,"
            + " is_insertable_into varchar, is_typed varchar, commit_action varchar) #13545")
    public static RowSource tables(Context context) {
        return rows(context, "tables", rows -> {
            for (RelationEntry entry : relations(context, rows, "rvp")) {
                addNamed(rows, context, entry.schemaOid(), entry.name())
                        .set(
                                "table_type",
                                context.catalog().isTemporary(entry.schemaOid())
                                        ? "LOCAL TEMPORARY"
                                        : entry.kind() == 'v' ? "VIEW" : "BASE TABLE")
                        .set(
                                "is_insertable_into",
                                yesOrNo(updatableColumns(context, entry).contains(true)
                                        || entry.relation() instanceof Table))
                        .set("is_typed", "NO");
                if (entry.relation() instanceof Table table
                        && context.catalog().object(table.ofTypeOid()) instanceof UserType type) {
                    rows.set(
                                    "user_defined_type_catalog",
                                    context.databaseName(),
                                    context.catalog().schemaName(type.schemaOid()),
                                    type.name())
                            .set("is_typed", "YES");
                }
            }
        });
    }

    /** Whether each column can be written without the help of a trigger. */
    private static List<Boolean> updatableColumns(Context context, RelationEntry entry) {
        int count = entry.columns().size();
        if (!(entry.relation() instanceof View)) {
            return Collections.nCopies(count, entry.relation() instanceof Table);
        }
        return IntStream.range(0, count)
                .mapToObj(position -> Updatability.ofColumn(context, entry.oid(), position + 1, false))
                .toList();
    }

    @SystemView("information_schema.columns(table_catalog name, table_schema name, table_name name, column_name name,"
            + " ordinal_position int4, column_default varchar, is_nullable varchar, data_type varchar,"
            + " character_maximum_length int4, character_octet_length int4, numeric_precision int4,"
            + " numeric_precision_radix int4, numeric_scale int4, datetime_precision int4, interval_type varchar,"
            + " interval_precision int4, character_set_catalog name, character_set_schema name,"
            + " character_set_name name, collation_catalog name, collation_schema name, collation_name name,"
            + " domain_catalog name, domain_schema name, domain_name name, udt_catalog name, udt_schema name,"
            + " udt_name name, scope_catalog name, scope_schema name, scope_name name, maximum_cardinality int4,"
            + " dtd_identifier name, is_self_referencing varchar, is_identity varchar, identity_generation varchar,"
            + " identity_start varchar, identity_increment varchar, identity_maximum varchar,"
            + " identity_minimum varchar, identity_cycle varchar, is_generated varchar,"
            + " generation_expression varchar, is_updatable varchar) #13416")
    public static RowSource columns(Context context) {
        return rows(context, "columns", rows -> {
            for (RelationEntry entry : relations(context, rows, "rvp")) {
                List<Boolean> updatable = updatableColumns(context, entry);
                forEachColumn(entry, (column, position) -> {
                    if (StandardPrivilegeViews.isAccessible(context, entry.oid(), position + 1)) {
                        addColumn(rows, context, entry, position);
                        rows.set("is_updatable", yesOrNo(updatable.get(position)));
                    }
                });
            }
        });
    }

    static void forEachColumn(RelationEntry entry, ObjIntConsumer<Column> action) {
        for (int position = 0; position < entry.columns().size(); position++) {
            if (!entry.columns().get(position).dropped()) {
                action.accept(entry.columns().get(position), position);
            }
        }
    }

    private static void addColumn(ViewRows rows, Context context, RelationEntry entry, int position) {
        Column column = entry.columns().get(position);
        String value = entry.relation() instanceof Tabular relation && RelationViews.hasDefault(column)
                ? new ExpressionTexts(context, false).columnDefault(relation, position)
                : null;
        addNamed(rows, context, entry.schemaOid(), entry.name())
                .set("column_name", column.name(), position + 1)
                .set(column.isGenerated() ? "generation_expression" : "column_default", value)
                .set(
                        "is_nullable",
                        yesOrNo(!column.notNull()
                                && context.catalog().rules(column.type()).notNull() == null))
                .set("dtd_identifier", Integer.toString(position + 1))
                .set("is_self_referencing", "NO")
                .set("is_identity", yesOrNo(column.isIdentity()))
                .set("identity_cycle", "NO")
                .set("is_generated", column.isGenerated() ? "ALWAYS" : "NEVER");
        StandardTypes.name(rows, "udt", context, underlying(column.type()));
        StandardTypes.collation(rows, context, column.type());
        StandardTypes.measure(
                rows,
                underlying(column.type()),
                column.type() instanceof DomainType domain ? domain.underlyingTypmod() : column.typmod());
        if (column.type() instanceof DomainType domain) {
            setName(rows, "domain_catalog", context, context.catalog().schemaOf(domain), domain.name());
        }
        for (CatalogObject dependent :
                column.isIdentity() ? context.catalog().dependents(entry.oid()) : List.<CatalogObject>of()) {
            if (dependent instanceof Sequence sequence && sequence.ownerColumn() == position) {
                Sequence.Range range = sequence.range();
                rows.set(
                                "identity_generation",
                                column.generation() == Column.Generation.IDENTITY_ALWAYS ? "ALWAYS" : "BY DEFAULT")
                        .set("identity_start", Long.toString(range.start()))
                        .set("identity_increment", Long.toString(range.increment()))
                        .set("identity_maximum", Long.toString(range.max()))
                        .set("identity_minimum", Long.toString(range.min()))
                        .set("identity_cycle", yesOrNo(range.cycles()));
            }
        }
    }

    private static Type underlying(Type type) {
        return type instanceof DomainType domain ? domain.underlying() : type;
    }

    @SystemView("information_schema.attributes(udt_catalog name, udt_schema name, udt_name name, attribute_name name,"
            + " ordinal_position int4, attribute_default varchar, is_nullable varchar, data_type varchar,"
            + " character_maximum_length int4, character_octet_length int4, character_set_catalog name,"
            + " character_set_schema name, character_set_name name, collation_catalog name, collation_schema name,"
            + " collation_name name, numeric_precision int4, numeric_precision_radix int4, numeric_scale int4,"
            + " datetime_precision int4, interval_type varchar, interval_precision int4,"
            + " attribute_udt_catalog name, attribute_udt_schema name, attribute_udt_name name, scope_catalog name,"
            + " scope_schema name, scope_name name, maximum_cardinality int4, dtd_identifier name,"
            + " is_derived_reference_attribute varchar) #13366")
    public static RowSource attributes(Context context) {
        return rows(context, "attributes", rows -> {
            for (RelationEntry entry : relations(context, rows, "c")) {
                forEachColumn(entry, (column, position) -> {
                    addNamed(rows, context, entry.schemaOid(), entry.name())
                            .set("attribute_name", column.name(), position + 1)
                            .set(
                                    "is_nullable",
                                    yesOrNo(context.catalog()
                                                    .rules(column.type())
                                                    .notNull()
                                            == null))
                            .set("dtd_identifier", Integer.toString(position + 1), "NO");
                    StandardTypes.name(rows, "attribute_udt", context, column.type());
                    StandardTypes.collation(rows, context, column.type());
                    StandardTypes.measure(rows, column.type(), column.typmod());
                });
            }
        });
    }

    @SystemView("information_schema.column_udt_usage(udt_catalog name, udt_schema name, udt_name name,"
            + " table_catalog name, table_schema name, table_name name, column_name name) #13411")
    public static RowSource typeUsage(Context context) {
        return usage(context, "column_udt_usage", StandardViews::underlying);
    }

    @SystemView("information_schema.column_domain_usage(domain_catalog name, domain_schema name, domain_name name,"
            + " table_catalog name, table_schema name, table_name name, column_name name) #13401")
    public static RowSource domainUsage(Context context) {
        return usage(context, "column_domain_usage", type -> type instanceof DomainType ? type : null);
    }

    private static RowSource usage(Context context, String name, Function<Type, @Nullable Type> shown) {
        return rows(context, name, rows -> {
            for (RelationEntry entry : relations(context, rows, "rvp")) {
                forEachColumn(entry, (column, position) -> {
                    Type type = shown.apply(column.type());
                    if (type != null) {
                        addNamed(rows, context, context.catalog().schemaOf(type), type.name());
                        setName(rows, "table_catalog", context, entry.schemaOid(), entry.name())
                                .set("column_name", column.name());
                    }
                });
            }
        });
    }

    @SystemView("information_schema.domains(domain_catalog name, domain_schema name, domain_name name,"
            + " data_type varchar, character_maximum_length int4, character_octet_length int4,"
            + " character_set_catalog name, character_set_schema name, character_set_name name,"
            + " collation_catalog name, collation_schema name, collation_name name, numeric_precision int4,"
            + " numeric_precision_radix int4, numeric_scale int4, datetime_precision int4, interval_type varchar,"
            + " interval_precision int4, domain_default varchar, udt_catalog name, udt_schema name, udt_name name,"
            + " scope_catalog name, scope_schema name, scope_name name, maximum_cardinality int4,"
            + " dtd_identifier name) #13440")
    public static RowSource domains(Context context) {
        return rows(context, "domains", rows -> {
            for (UserType defined : context.catalog().all(UserType.class)) {
                if (defined.type() instanceof DomainType domain
                        && StandardPrivilegeViews.isAccessible(context, domain.oid())) {
                    addNamed(rows, context, defined.schemaOid(), defined.name())
                            .set("domain_default", new ExpressionTexts(context, false).domainDefault(defined))
                            .set("dtd_identifier", "1");
                    StandardTypes.name(rows, "udt", context, domain.underlying());
                    StandardTypes.collation(rows, context, domain);
                    StandardTypes.measure(rows, domain.underlying(), domain.underlyingTypmod());
                }
            }
        });
    }

    @SystemView("information_schema.views(table_catalog name, table_schema name, table_name name,"
            + " view_definition varchar, check_option varchar, is_updatable varchar, is_insertable_into varchar,"
            + " is_trigger_updatable varchar, is_trigger_deletable varchar,"
            + " is_trigger_insertable_into varchar) #13603")
    public static RowSource views(Context context) {
        return rows(context, "views", rows -> {
            for (RelationEntry entry : relations(context, rows, "v")) {
                View view = entry.relation() instanceof View own ? own : null;
                String updatable = yesOrNo(updatableColumns(context, entry).contains(true));
                addNamed(rows, context, entry.schemaOid(), entry.name())
                        .set(
                                "view_definition",
                                context.access().rights().owns(entry.oid())
                                        ? Definitions.view(context, entry.oid())
                                        : null)
                        .set(
                                "check_option",
                                view == null ? "NONE" : view.checkOption().name())
                        .set("is_updatable", updatable, updatable)
                        .set("is_trigger_updatable", hasInstead(view, Trigger.Event.UPDATE))
                        .set("is_trigger_deletable", hasInstead(view, Trigger.Event.DELETE))
                        .set("is_trigger_insertable_into", hasInstead(view, Trigger.Event.INSERT));
            }
        });
    }

    private static String hasInstead(@Nullable View view, Trigger.Event event) {
        return yesOrNo(view != null
                && view.triggers().stream()
                        .anyMatch(trigger -> trigger.timing() == Trigger.Timing.INSTEAD_OF
                                && trigger.events().contains(event)));
    }

    @SystemView("information_schema.view_table_usage(view_catalog name, view_schema name, view_name name,"
            + " table_catalog name, table_schema name, table_name name) #13598")
    public static RowSource viewTables(Context context) {
        return rows(context, "view_table_usage", rows -> {
            for (View view : context.catalog().all(View.class)) {
                for (int oid : view.query().references()) {
                    if (context.catalog().object(oid) instanceof Tabular used
                            && context.access().rights().owns(oid)) {
                        setName(
                                addNamed(rows, context, view.schemaOid(), view.name()),
                                "table_catalog",
                                context,
                                used.schemaOid(),
                                used.name());
                    }
                }
            }
        });
    }

    @SystemView("information_schema.view_column_usage(view_catalog name, view_schema name, view_name name,"
            + " table_catalog name, table_schema name, table_name name, column_name name) #13588")
    public static RowSource viewColumns(Context context) {
        return rows(context, "view_column_usage", rows -> {
            for (View view : context.catalog().all(View.class)) {
                for (StoredQuery.ColumnUse use : view.query().columns()) {
                    if (context.catalog().object(use.relationOid()) instanceof Tabular used
                            && context.access().rights().owns(used.oid())) {
                        setName(
                                        addNamed(rows, context, view.schemaOid(), view.name()),
                                        "table_catalog",
                                        context,
                                        used.schemaOid(),
                                        used.name())
                                .set(
                                        "column_name",
                                        used.columns().get(use.position()).name());
                    }
                }
            }
        });
    }

    /** Those of identity columns are left out. */
    @SystemView("information_schema.sequences(sequence_catalog name, sequence_schema name, sequence_name name,"
            + " data_type varchar, numeric_precision int4, numeric_precision_radix int4, numeric_scale int4,"
            + " start_value varchar, minimum_value varchar, maximum_value varchar, increment varchar,"
            + " cycle_option varchar) #13506")
    public static RowSource sequences(Context context) {
        return rows(context, "sequences", rows -> {
            for (RelationEntry entry : relations(context, rows, "S")) {
                Sequence sequence = (Sequence) Objects.requireNonNull(entry.relation());
                Table owner = context.catalog().table(sequence.ownerTableOid());
                Sequence.Range range = sequence.range();
                if (owner == null
                        || !owner.columns().get(sequence.ownerColumn()).isIdentity()) {
                    addNamed(rows, context, entry.schemaOid(), entry.name())
                            .set(
                                    "data_type",
                                    sequence.type().displayName(),
                                    sequence.type().declaredLength() * Byte.SIZE,
                                    2,
                                    0)
                            .set("start_value", Long.toString(range.start()))
                            .set("minimum_value", Long.toString(range.min()))
                            .set("maximum_value", Long.toString(range.max()))
                            .set("increment", Long.toString(range.increment()))
                            .set("cycle_option", yesOrNo(range.cycles()));
                }
            }
        });
    }
}
