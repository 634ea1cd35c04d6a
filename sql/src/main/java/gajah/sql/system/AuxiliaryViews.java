package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Deparser;
import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Auxiliary.ExtendedStatistics;
import gajah.sql.catalog.Auxiliary.Member;
import gajah.sql.catalog.Auxiliary.OperatorClass;
import gajah.sql.catalog.Auxiliary.OperatorFamily;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.Parser;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The catalogs of statistics objects, and of the members of users' operator classes and families. */
public final class AuxiliaryViews {
    /** Members have no OIDs of their own, so they are numbered from here. */
    private static final int FIRST_MEMBER_OID = 1 << 29;

    private AuxiliaryViews() {}

    @SystemView("pg_statistic_ext(oid oid, stxrelid oid, stxname name, stxnamespace oid, stxowner oid,"
            + " stxkeys int2vector, stxstattarget int2, stxkind char[], stxexprs pg_node_tree) #3381")
    public static RowSource statistics(Context context) {
        return ViewRows.cached(context, "pg_statistic_ext", rows -> {
            for (ExtendedStatistics each : context.catalog().all(ExtendedStatistics.class)) {
                boolean computed = !each.expressions().isEmpty();
                rows.add(
                        each.oid(),
                        each.tableOid(),
                        each.name(),
                        each.schemaOid(),
                        context.catalog().ownerOid(each.oid()),
                        ViewRows.vector(Types.INT2, ViewRows.numbers(each.columns())),
                        each.target() < 0 ? null : each.target(),
                        ViewRows.array(
                                Types.CHAR,
                                (each.kinds() + (computed ? "e" : ""))
                                        .chars()
                                        .boxed()
                                        .toList()),
                        computed ? NodeTrees.of(NodeTrees.Kind.STATISTICS, each.oid()) : null);
            }
        });
    }

    @Builtin(value = "pg_get_statisticsobjdef(oid) #3415", volatility = STABLE)
    public static @Nullable String definition(Context context, int oid) {
        Catalog catalog = context.catalog();
        if (!(catalog.object(oid) instanceof ExtendedStatistics statistics)) {
            return null;
        }
        StringJoiner kinds = new StringJoiner(", ", " (", ")").setEmptyValue("");
        for (char letter : statistics.kinds().equals("dfm")
                ? new char[0]
                : statistics.kinds().toCharArray()) {
            kinds.add(letter == 'd' ? "ndistinct" : letter == 'f' ? "dependencies" : "mcv");
        }
        return "CREATE STATISTICS " + ObjectNames.qualified(context, false, statistics.schemaOid(), statistics.name())
                + kinds + " ON " + keys(context, oid) + " FROM "
                + ObjectNames.name(context, Types.REGCLASS, statistics.tableOid());
    }

    @Builtin(value = "pg_get_statisticsobjdef_columns(oid) #6174", volatility = STABLE)
    public static @Nullable String keys(Context context, int oid) {
        if (!(context.catalog().object(oid) instanceof ExtendedStatistics statistics)) {
            return null;
        }
        Table table = Objects.requireNonNull(context.catalog().table(statistics.tableOid()));
        StringJoiner keys = new StringJoiner(", ");
        statistics
                .columns()
                .forEach(position -> keys.add(
                        Keywords.quoteIdentifier(table.columns().get(position).name())));
        for (StoredExpression expression : statistics.expressions()) {
            String text = text(context, table, expression, true);
            keys.add(Definitions.isCall(expression.sql()) ? text : "(" + text + ")");
        }
        return keys.toString();
    }

    @Builtin(value = "pg_get_statisticsobjdef_expressions(oid) -> text[] #6173", volatility = STABLE)
    public static @Nullable ArrayValue expressionArray(Context context, int oid) {
        return ViewRows.array(Types.TEXT, expressions(context, oid));
    }

    static List<String> expressions(Context context, int oid) {
        List<String> texts = new ArrayList<>();
        if (context.catalog().object(oid) instanceof ExtendedStatistics statistics
                && context.catalog().table(statistics.tableOid()) instanceof Table table) {
            statistics.expressions().forEach(expression -> texts.add(text(context, table, expression, false)));
        }
        return texts;
    }

    private static String text(Context context, Table table, StoredExpression stored, boolean pretty) {
        return Deparser.display(
                context,
                Analyzer.statisticsKey(context, Parser.parseExpression(stored.sql()), table)
                        .expr(),
                table,
                pretty);
    }

    @Builtin(value = "pg_statistics_obj_is_visible(oid) #3403", volatility = STABLE)
    public static @Nullable Boolean isVisible(Context context, int oid) {
        return context.catalog().object(oid) instanceof Auxiliary object
                ? object.equals(context.catalog()
                        .auxiliary(context.searchPath(), object.kind(), object.method(), object.name()))
                : null;
    }

    @SystemView("pg_amop(oid oid, amopfamily oid, amoplefttype oid, amoprighttype oid, amopstrategy int2,"
            + " amoppurpose char, amopopr oid, amopmethod oid, amopsortfamily oid) #2602")
    public static RowSource operators(Context context) {
        return members(context, true);
    }

    @SystemView("pg_amproc(oid oid, amprocfamily oid, amproclefttype oid, amprocrighttype oid, amprocnum int2,"
            + " amproc regproc) #2603")
    public static RowSource functions(Context context) {
        return members(context, false);
    }

    /** A member of a class or of a family, with the OID under which the catalogs list it. */
    record Listed(int oid, Auxiliary holder, Member member) {
        int familyOid() {
            return holder instanceof OperatorClass defined ? defined.familyOid() : holder.oid();
        }

        ObjectAddress address() {
            return new ObjectAddress(member.isOperator() ? CatalogOids.AMOP : CatalogOids.AMPROC, oid);
        }
    }

    static List<Listed> members(Context context) {
        List<Listed> all = new ArrayList<>();
        for (Auxiliary holder : context.catalog().all(Auxiliary.class)) {
            for (Member member : holder instanceof OperatorClass defined
                    ? defined.members()
                    : holder instanceof OperatorFamily family ? family.members() : List.<Member>of()) {
                all.add(new Listed(FIRST_MEMBER_OID + all.size() + 1, holder, member));
            }
        }
        return all;
    }

    private static RowSource members(Context context, boolean operators) {
        Rows rows = new Rows();
        for (Listed each : members(context)) {
            Member member = each.member();
            if (member.isOperator() && operators) {
                rows.add(
                        each.oid(),
                        each.familyOid(),
                        member.leftTypeOid(),
                        member.rightTypeOid(),
                        member.number(),
                        's',
                        member.objectOid(),
                        AccessMethodViews.oidOf(each.holder().method()),
                        0);
            } else if (!member.isOperator() && !operators) {
                rows.add(
                        each.oid(),
                        each.familyOid(),
                        member.leftTypeOid(),
                        member.rightTypeOid(),
                        member.number(),
                        member.objectOid());
            }
        }
        return rows;
    }
}
