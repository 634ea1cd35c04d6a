package gajah.sql.system.standard;

import static gajah.sql.system.standard.StandardViews.yesOrNo;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.routine.Routine;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.SystemView;
import gajah.sql.routine.Volatility;
import gajah.sql.system.ExpressionTexts;
import gajah.sql.system.RoutineViews;
import gajah.sql.system.ViewRows;
import java.util.List;
import java.util.Locale;

/** The views of information_schema about routines. */
public final class StandardRoutineViews {
    private StandardRoutineViews() {}

    @SystemView("information_schema.routines(specific_catalog name, specific_schema name, specific_name name,"
            + " routine_catalog name, routine_schema name, routine_name name, routine_type varchar,"
            + " module_catalog name, module_schema name, module_name name, udt_catalog name, udt_schema name,"
            + " udt_name name, data_type varchar, character_maximum_length int4, character_octet_length int4,"
            + " character_set_catalog name, character_set_schema name, character_set_name name,"
            + " collation_catalog name, collation_schema name, collation_name name, numeric_precision int4,"
            + " numeric_precision_radix int4, numeric_scale int4, datetime_precision int4, interval_type varchar,"
            + " interval_precision int4, type_udt_catalog name, type_udt_schema name, type_udt_name name,"
            + " scope_catalog name, scope_schema name, scope_name name, maximum_cardinality int4,"
            + " dtd_identifier name, routine_body varchar, routine_definition varchar, external_name varchar,"
            + " external_language varchar, parameter_style varchar, is_deterministic varchar,"
            + " sql_data_access varchar, is_null_call varchar, sql_path varchar, schema_level_routine varchar,"
            + " max_dynamic_result_sets int4, is_user_defined_cast varchar, is_implicitly_invocable varchar,"
            + " security_type varchar, to_sql_specific_catalog name, to_sql_specific_schema name,"
            + " to_sql_specific_name name, as_locator varchar, created timestamptz, last_altered timestamptz,"
            + " new_savepoint_level varchar, is_udt_dependent varchar, result_cast_from_data_type varchar,"
            + " result_cast_as_locator varchar, result_cast_char_max_length int4,"
            + " result_cast_char_octet_length int4, result_cast_char_set_catalog name,"
            + " result_cast_char_set_schema name, result_cast_char_set_name name,"
            + " result_cast_collation_catalog name, result_cast_collation_schema name,"
            + " result_cast_collation_name name, result_cast_numeric_precision int4,"
            + " result_cast_numeric_precision_radix int4, result_cast_numeric_scale int4,"
            + " result_cast_datetime_precision int4, result_cast_interval_type varchar,"
            + " result_cast_interval_precision int4, result_cast_type_udt_catalog name,"
            + " result_cast_type_udt_schema name, result_cast_type_udt_name name, result_cast_scope_catalog name,"
            + " result_cast_scope_schema name, result_cast_scope_name name, result_cast_maximum_cardinality int4,"
            + " result_cast_dtd_identifier name) #13497")
    public static RowSource routines(Context context) {
        return StandardViews.rows(
                context,
                "routines",
                rows -> accessible(context).forEach(routine -> addRoutine(rows, context, routine)));
    }

    private static ViewRows addSpecific(ViewRows rows, Context context, Routine routine) {
        return StandardViews.addNamed(
                rows, context, routine.schemaOid(), StandardTypes.specificName(routine.name(), routine.oid()));
    }

    private static void addRoutine(ViewRows rows, Context context, Routine routine) {
        UserRoutine user = routine instanceof UserRoutine own ? own : null;
        String language = user == null ? "INTERNAL" : user.language().toUpperCase(Locale.ROOT);
        Routine.Kind kind = routine.kind();
        StandardViews.setName(
                        addSpecific(rows, context, routine),
                        "routine_catalog",
                        context,
                        routine.schemaOid(),
                        routine.name())
                .set(
                        "routine_type",
                        kind == Routine.Kind.FUNCTION || kind == Routine.Kind.PROCEDURE ? kind.name() : null)
                .set("routine_body", language.equals("SQL") ? "SQL" : "EXTERNAL")
                .set(
                        "routine_definition",
                        !context.access().rights().owns(routine.oid())
                                ? null
                                : user == null ? routine.name() : user.body())
                .set("external_language", language)
                .set("parameter_style", "GENERAL")
                .set("is_deterministic", yesOrNo(routine.volatility() == Volatility.IMMUTABLE))
                .set("sql_data_access", "MODIFIES")
                .set("schema_level_routine", "YES")
                .set("max_dynamic_result_sets", 0)
                .set("security_type", user != null && user.traits().securityDefiner() ? "DEFINER" : "INVOKER")
                .set("as_locator", "NO")
                .set("is_udt_dependent", "NO");
        if (kind != Routine.Kind.PROCEDURE) {
            rows.set("dtd_identifier", "0").set("is_null_call", yesOrNo(routine.isStrict()));
            StandardTypes.name(rows, "type_udt", context, routine.resultType());
        }
    }

    @SystemView("information_schema.parameters(specific_catalog name, specific_schema name, specific_name name,"
            + " ordinal_position int4, parameter_mode varchar, is_result varchar, as_locator varchar,"
            + " parameter_name name, data_type varchar, character_maximum_length int4, character_octet_length int4,"
            + " character_set_catalog name, character_set_schema name, character_set_name name,"
            + " collation_catalog name, collation_schema name, collation_name name, numeric_precision int4,"
            + " numeric_precision_radix int4, numeric_scale int4, datetime_precision int4, interval_type varchar,"
            + " interval_precision int4, udt_catalog name, udt_schema name, udt_name name, scope_catalog name,"
            + " scope_schema name, scope_name name, maximum_cardinality int4, dtd_identifier name,"
            + " parameter_default varchar) #13454")
    public static RowSource parameters(Context context) {
        return StandardViews.rows(context, "parameters", rows -> {
            for (Routine routine : accessible(context)) {
                int number = 0;
                for (UserRoutine.Parameter parameter : RoutineViews.parameters(routine)) {
                    UserRoutine.Mode mode = parameter.mode();
                    addSpecific(rows, context, routine)
                            .set("ordinal_position", ++number)
                            .set("parameter_mode", (mode.isInput() ? "IN" : "") + (mode.isOutput() ? "OUT" : ""))
                            .set("is_result", "NO", "NO")
                            .set("parameter_name", parameter.name().isEmpty() ? null : parameter.name())
                            .set("dtd_identifier", Integer.toString(number))
                            .set("parameter_default", new ExpressionTexts(context, false).parameterDefault(parameter));
                    StandardTypes.name(rows, "udt", context, parameter.type());
                }
            }
        });
    }

    private static List<Routine> accessible(Context context) {
        return RoutineViews.all(context).stream()
                .filter(routine -> StandardPrivilegeViews.isAccessible(context, routine.oid()))
                .toList();
    }
}
