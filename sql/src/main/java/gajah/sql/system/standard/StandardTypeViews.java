package gajah.sql.system.standard;

import static gajah.sql.system.standard.StandardViews.addNamed;
import static gajah.sql.system.standard.StandardViews.rows;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.UserCollation;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Routine;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.system.Collations;
import gajah.sql.system.RelationEntry;
import gajah.sql.system.RoutineViews;
import gajah.sql.system.ViewRows;
import gajah.sql.type.DomainType;
import gajah.sql.type.NameType;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The views of information_schema about uses of types, about collations, and about the implementation. */
public final class StandardTypeViews {
    private static final String OBJECT =
            "object_catalog name, object_schema name, object_name name, object_type varchar";
    private static final String MEASURES = "data_type varchar, character_maximum_length int4,"
            + " character_octet_length int4, character_set_catalog name, character_set_schema name,"
            + " character_set_name name, collation_catalog name, collation_schema name, collation_name name,"
            + " numeric_precision int4, numeric_precision_radix int4, numeric_scale int4, datetime_precision int4,"
            + " interval_type varchar, interval_precision int4";
    private static final String COLLATION = "collation_catalog name, collation_schema name, collation_name name";
    private static final String CHARACTER_SET =
            "character_set_catalog name, character_set_schema name, character_set_name name";

    /** A column, a domain, a parameter or a result: the standard calls it a data type descriptor. */
    private record Use(int schemaOid, String name, String kind, int number, Type type) {
        ViewRows addTo(ViewRows rows, Context context) {
            return addNamed(rows, context, schemaOid, name).set("object_type", kind, Integer.toString(number));
        }
    }

    private StandardTypeViews() {}

    private static List<Use> uses(Context context) {
        List<Use> uses = new ArrayList<>();
        for (RelationEntry entry : RelationEntry.all(context)) {
            for (int n = 0;
                    "rvpc".indexOf(entry.kind()) >= 0 && n < entry.columns().size();
                    n++) {
                Column column = entry.columns().get(n);
                if (!column.dropped()) {
                    String kind = entry.kind() == 'c' ? "USER-DEFINED TYPE" : "TABLE";
                    uses.add(new Use(entry.schemaOid(), entry.name(), kind, n + 1, column.type()));
                }
            }
        }
        for (UserType defined : context.catalog().all(UserType.class)) {
            if (defined.type() instanceof DomainType domain) {
                uses.add(new Use(defined.schemaOid(), defined.name(), "DOMAIN", 1, domain.underlying()));
            }
        }
        for (Routine routine : RoutineViews.all(context)) {
            String name = StandardTypes.specificName(routine.name(), routine.oid());
            int number = 0;
            if (routine.kind() != Routine.Kind.PROCEDURE) {
                uses.add(new Use(routine.schemaOid(), name, "ROUTINE", number, routine.resultType()));
            }
            for (UserRoutine.Parameter parameter : RoutineViews.parameters(routine)) {
                uses.add(new Use(routine.schemaOid(), name, "ROUTINE", ++number, parameter.type()));
            }
        }
        return uses;
    }

    @SystemView("information_schema.data_type_privileges(" + OBJECT + ", dtd_identifier name) #13608")
    public static RowSource descriptors(Context context) {
        return rows(context, "data_type_privileges", rows -> uses(context).forEach(use -> use.addTo(rows, context)));
    }

    @SystemView("information_schema.element_types(" + OBJECT + ", collection_type_identifier name, " + MEASURES
            + ", udt_catalog name, udt_schema name, udt_name name, scope_catalog name, scope_schema name,"
            + " scope_name name, maximum_cardinality int4, dtd_identifier name) #13613")
    public static RowSource elementTypes(Context context) {
        return rows(context, "element_types", rows -> {
            for (Use use : uses(context)) {
                if (!(use.type() instanceof DomainType) && use.type().elementType() instanceof Type element) {
                    StandardTypes.name(
                            use.addTo(rows, context).set("dtd_identifier", "a" + use.number()),
                            "udt",
                            context,
                            element);
                }
            }
        });
    }

    @SystemView("information_schema.user_defined_types(user_defined_type_catalog name, user_defined_type_schema name,"
            + " user_defined_type_name name, user_defined_type_category varchar, is_instantiable varchar,"
            + " is_final varchar, ordering_form varchar, ordering_category varchar, ordering_routine_catalog name,"
            + " ordering_routine_schema name, ordering_routine_name name, reference_type varchar, " + MEASURES
            + ", source_dtd_identifier name, ref_dtd_identifier name) #13583")
    public static RowSource compositeTypes(Context context) {
        return rows(
                context,
                "user_defined_types",
                rows -> RelationEntry.all(context).stream()
                        .filter(entry -> entry.kind() == 'c')
                        .forEach(entry -> addNamed(rows, context, entry.schemaOid(), entry.name())
                                .set("user_defined_type_category", "STRUCTURED", "YES")));
    }

    @SystemView("information_schema.collations(" + COLLATION + ", pad_attribute varchar) #13386")
    public static RowSource collations(Context context) {
        return collationRows(context, "collations", "pad_attribute", "NO PAD");
    }

    @SystemView(
            "information_schema.collation_character_set_applicability(" + COLLATION + ", " + CHARACTER_SET + ") #13391")
    public static RowSource applicability(Context context) {
        return collationRows(context, "collation_character_set_applicability", "character_set_name", "UTF8");
    }

    private static RowSource collationRows(Context context, String name, String column, String value) {
        return rows(context, name, rows -> {
            Collations.builtin(context)
                    .forEach(each -> addNamed(rows, context, Schema.PG_CATALOG_OID, each.name())
                            .set(column, value));
            context.catalog()
                    .all(UserCollation.class)
                    .forEach(each -> addNamed(rows, context, each.schemaOid(), each.name())
                            .set(column, value));
        });
    }

    @SystemView("information_schema.character_sets(" + CHARACTER_SET + ", character_repertoire name, form_of_use name,"
            + " default_collate_catalog name, default_collate_schema name, default_collate_name name) #13371")
    public static RowSource characterSets(Context context) {
        return new Rows().add(null, null, "UTF8", "UCS", "UTF8", context.databaseName(), "pg_catalog", "C");
    }

    /** The numbers are the standard's. 0 is no limit. */
    @SystemView("information_schema.sql_sizing(sizing_id int4, sizing_name varchar, supported_value int4,"
            + " comments varchar) #13526")
    public static RowSource limits() {
        Rows rows = new Rows()
                .add(97, "MAXIMUM COLUMNS IN GROUP BY", 0, null)
                .add(99, "MAXIMUM COLUMNS IN ORDER BY", 0, null)
                .add(100, "MAXIMUM COLUMNS IN SELECT", 1664, null)
                .add(101, "MAXIMUM COLUMNS IN TABLE", 1600, null)
                .add(106, "MAXIMUM TABLES IN SELECT", 0, null)
                .add(10_005, "MAXIMUM IDENTIFIER LENGTH", NameType.MAX_BYTES, null);
        new TreeMap<>(Map.of(30, "COLUMN", 31, "CURSOR", 32, "SCHEMA", 34, "CATALOG", 35, "TABLE", 107, "USER"))
                .forEach((id, kind) -> rows.add(id, "MAXIMUM " + kind + " NAME LENGTH", NameType.MAX_BYTES, null));
        return rows;
    }

    @SystemView(
            "information_schema.sql_implementation_info(implementation_info_id varchar,"
                    + " implementation_info_name varchar, integer_value int4, character_value varchar, comments varchar) #13516")
    public static RowSource implementation() {
        return new Rows()
                .add("17", "DBMS NAME", null, "PostgreSQL", "as clients should treat Gajah")
                .add("18", "DBMS VERSION", null, "18.00.0000", null)
                .add("23", "CURSOR COMMIT BEHAVIOR", 1, null, null)
                .add("26", "DEFAULT TRANSACTION ISOLATION", 2, null, null)
                .add("28", "IDENTIFIER CASE", 3, null, null)
                .add("46", "TRANSACTION CAPABLE", 2, null, null)
                .add("85", "NULL COLLATION", 0, null, null)
                .add("10003", "CATALOG NAME", null, "Y", null)
                .add("10004", "COLLATING SEQUENCE", null, "C", null);
    }

    /** Takes rows of {@code pg_attribute} and {@code pg_type}, and looks through one domain. */
    @Builtin("information_schema._pg_truetypid(record, record) -> oid #13331")
    public static int trueType(RecordValue column, RecordValue type) {
        return field(type, "typtype") == 'd' ? field(type, "typbasetype") : field(column, "atttypid");
    }

    @Builtin("information_schema._pg_truetypmod(record, record) #13332")
    public static int trueTypmod(RecordValue column, RecordValue type) {
        return field(type, "typtype") == 'd' ? field(type, "typtypmod") : field(column, "atttypmod");
    }

    private static int field(RecordValue row, String name) {
        for (int n = 0; n < row.size(); n++) {
            if (row.name(n).equals(name) && row.boxed(n) instanceof Long value) {
                return value.intValue();
            }
        }
        throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "the row has no field \"" + name + "\"");
    }
}
