package gajah.sql.system.standard;

import static gajah.sql.system.standard.StandardViews.addNamed;
import static gajah.sql.system.standard.StandardViews.rows;
import static gajah.sql.system.standard.StandardViews.setName;

import gajah.sql.analyze.AnalyzedBody;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.catalog.View;
import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.SystemView;
import gajah.sql.system.ConstraintEntry;
import gajah.sql.system.ViewRows;
import gajah.sql.type.DomainType;
import java.util.List;
import java.util.function.BiConsumer;

/** The views of information_schema that say what routines, views, checks, generated columns and domains use. */
public final class StandardUsageViews {
    private static final String SPECIFIC = "specific_catalog name, specific_schema name, specific_name name";
    private static final String ROUTINE = "routine_catalog name, routine_schema name, routine_name name";
    private static final String TABLE = "table_catalog name, table_schema name, table_name name";

    private StandardUsageViews() {}

    private static <T> List<T> used(Context context, List<Integer> oids, Class<T> kind) {
        return oids.stream()
                .distinct()
                .map(context.catalog()::object)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    private static void setSpecific(ViewRows rows, String firstColumn, Context context, UserRoutine routine) {
        setName(
                rows,
                firstColumn,
                context,
                routine.schemaOid(),
                StandardTypes.specificName(routine.name(), routine.oid()));
    }

    /** One row for each object of the kind that a routine's defaults or standard SQL body name. */
    private static <T> RowSource routineUsage(
            Context context, String name, Class<T> kind, BiConsumer<ViewRows, T> rest) {
        return rows(context, name, rows -> {
            for (UserRoutine routine : context.catalog().all(UserRoutine.class)) {
                for (T object : used(context, routine.traits().dependencies(), kind)) {
                    setSpecific(rows.add(), "specific_catalog", context, routine);
                    rest.accept(setName(rows, "routine_catalog", context, routine.schemaOid(), routine.name()), object);
                }
            }
        });
    }

    @SystemView("information_schema.routine_table_usage(" + SPECIFIC + ", " + ROUTINE + ", " + TABLE + ") #13492")
    public static RowSource routineTables(Context context) {
        return routineUsage(
                context,
                "routine_table_usage",
                Tabular.class,
                (rows, table) -> setName(rows, "table_catalog", context, table.schemaOid(), table.name()));
    }

    @SystemView("information_schema.routine_column_usage(" + SPECIFIC + ", " + ROUTINE + ", " + TABLE
            + ", column_name name) #13468")
    public static RowSource routineColumns(Context context) {
        return rows(context, "routine_column_usage", rows -> {
            for (UserRoutine routine : context.catalog().all(UserRoutine.class)) {
                for (StoredQuery.ColumnUse use : routine.hasStandardBody()
                        ? new AnalyzedBody(context, routine).columnUses()
                        : List.<StoredQuery.ColumnUse>of()) {
                    if (context.catalog().object(use.relationOid()) instanceof Tabular table && use.position() >= 0) {
                        setSpecific(rows.add(), "specific_catalog", context, routine);
                        setName(rows, "routine_catalog", context, routine.schemaOid(), routine.name());
                        setName(rows, "table_catalog", context, table.schemaOid(), table.name())
                                .set(
                                        "column_name",
                                        table.columns().get(use.position()).name());
                    }
                }
            }
        });
    }

    @SystemView("information_schema.routine_sequence_usage(" + SPECIFIC + ", " + ROUTINE
            + ", sequence_catalog name, sequence_schema name, sequence_name name) #13487")
    public static RowSource routineSequences(Context context) {
        return routineUsage(
                context,
                "routine_sequence_usage",
                Sequence.class,
                (rows, sequence) -> setName(rows, "sequence_catalog", context, sequence.schemaOid(), sequence.name()));
    }

    @SystemView("information_schema.routine_routine_usage(" + SPECIFIC + ", " + ROUTINE + ") #13482")
    public static RowSource routineRoutines(Context context) {
        return routineUsage(
                context,
                "routine_routine_usage",
                UserRoutine.class,
                (rows, called) -> setSpecific(rows, "routine_catalog", context, called));
    }

    @SystemView("information_schema.view_routine_usage(" + TABLE + ", " + SPECIFIC + ") #13593")
    public static RowSource viewRoutines(Context context) {
        return rows(context, "view_routine_usage", rows -> {
            for (View view : context.catalog().all(View.class)) {
                addCalls(
                        rows,
                        context,
                        view.schemaOid(),
                        view.name(),
                        view.query().references());
            }
        });
    }

    @SystemView("information_schema.check_constraint_routine_usage(constraint_catalog name, constraint_schema name,"
            + " constraint_name name, " + SPECIFIC + ") #13376")
    public static RowSource checkRoutines(Context context) {
        return rows(context, "check_constraint_routine_usage", rows -> {
            for (ConstraintEntry entry : ConstraintEntry.all(context).values()) {
                if (entry.source() instanceof Table.Check check) {
                    addCalls(
                            rows,
                            context,
                            entry.schemaOid(),
                            entry.name(),
                            check.condition().references());
                }
            }
        });
    }

    private static void addCalls(ViewRows rows, Context context, int schemaOid, String name, List<Integer> references) {
        for (UserRoutine routine : used(context, references, UserRoutine.class)) {
            setSpecific(addNamed(rows, context, schemaOid, name), "specific_catalog", context, routine);
        }
    }

    @SystemView("information_schema.column_column_usage(" + TABLE + ", column_name name, dependent_column name) #13396")
    public static RowSource generatedColumns(Context context) {
        return rows(context, "column_column_usage", rows -> {
            for (Table table : rows.tables()) {
                for (Column column : table.columns()) {
                    if (column.isGenerated() && column.defaultValue() instanceof StoredExpression value) {
                        value.columns()
                                .forEach(position -> addNamed(rows, context, table.schemaOid(), table.name())
                                        .set(
                                                "column_name",
                                                table.columns().get(position).name(),
                                                column.name()));
                    }
                }
            }
        });
    }

    @SystemView("information_schema.domain_udt_usage(udt_catalog name, udt_schema name, udt_name name,"
            + " domain_catalog name, domain_schema name, domain_name name) #13436")
    public static RowSource domainTypes(Context context) {
        return rows(context, "domain_udt_usage", rows -> {
            for (UserType defined : context.catalog().all(UserType.class)) {
                if (defined.type() instanceof DomainType domain) {
                    addNamed(
                            rows,
                            context,
                            context.catalog().schemaOf(domain.underlying()),
                            domain.underlying().name());
                    setName(rows, "domain_catalog", context, defined.schemaOid(), defined.name());
                }
            }
        });
    }
}
