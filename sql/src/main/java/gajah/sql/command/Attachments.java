package gajah.sql.command;
import gajah.storage.lock.LockSpace;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.syntax.tree.Option;
import java.util.TreeSet;
import gajah.sql.syntax.tree.IndexElement;
import gajah.sql.query.Exprs;
import gajah.sql.query.Expr;
import gajah.sql.catalog.Column;
import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.type.AclItem;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.Protection;
import gajah.sql.analyze.Analyzer;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.Keywords;
import gajah.sql.routine.Builtins;
import gajah.sql.function.extension.BundledExtension;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.Types;
import gajah.sql.type.TypeIdentity;
import gajah.sql.type.Type;
import gajah.sql.type.ShellType;
import gajah.sql.type.RangeType;
import gajah.sql.type.NameType;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.BaseType;
import gajah.sql.routine.Volatility;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Cast;
import gajah.sql.catalog.UserType;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserCast;
import gajah.sql.catalog.Catalog;
import gajah.sql.analyze.SupportFunction;
import gajah.sql.analyze.SizedType;
import gajah.sql.analyze.Collating;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.AuxiliaryCommand.Target;
import gajah.sql.syntax.tree.AuxiliaryCommand;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.catalog.UserOperator;
import gajah.sql.catalog.Auxiliary.OperatorFamily;
import gajah.sql.catalog.Auxiliary.OperatorClass;
import gajah.sql.catalog.Auxiliary.ExtendedStatistics;
import gajah.sql.catalog.AccessObject;
import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Comment;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.Referral;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.catalog.store.SequenceValues;
import gajah.sql.catalog.store.SessionCatalog;
import gajah.sql.context.Context;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The objects that exist for the sake of another, and so go with it and not alone. */
final class Attachments {
private Attachments() {}



    /** Whether the object goes with the other without being asked about. */
    static boolean isPartOf(CatalogObject object, int wholeOid) {
        return (object instanceof ExtendedStatistics statistics && statistics.tableOid() == wholeOid)
                || (object instanceof OperatorClass defined && defined.familyOid() == wholeOid);
    }



    /** Whether the object was made along with a range type. */
    static boolean isImplied(Catalog catalog, CatalogObject object) {
        return UserType.ownerOf(
                        object instanceof UserCast cast
                                        && catalog.routine(cast.routineOid()) instanceof UserRoutine routine
                                ? routine
                                : object)
                != 0;
    }

    static void requireNotImplied(Context context, int oid) {
        int owner = UserType.ownerOf(Objects.requireNonNull(context.catalog().object(oid)));
        if (owner != 0) {
            throw new DatabaseException(
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                    "cannot drop " + ObjectDescriptions.describe(context, oid) + " because "
                            + ObjectDescriptions.describe(context, owner) + " requires it");
        }
    }



    /** For a DROP that names the object itself. */
    static void requireNotMember(Context context, int oid) {
        InstalledExtension owner = InstalledExtension.owning(context.catalog(), oid);
        if (owner != null) {
            throw new DatabaseException(
                            SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                            "cannot drop " + ObjectDescriptions.describe(context, oid) + " because extension "
                                    + owner.name() + " requires it")
                    .hint("You can drop extension " + owner.name() + " instead.");
        }
    }



    /** Those, of any table, whose conditions read the column. */
    static List<Policy> policiesReading(Context context, int relationOid, int position) {
        StoredQuery.ColumnUse use = new StoredQuery.ColumnUse(relationOid, position);
        List<Policy> found = new ArrayList<>();
        for (CatalogObject dependent : context.catalog().dependents(relationOid)) {
            if (dependent instanceof Policy policy
                    && policy.conditions().stream()
                            .anyMatch(each -> each.columns().contains(use))) {
                found.add(policy);
            }
        }
        return found;
    }



    static List<ExtendedStatistics> statisticsOf(Context context, Table table) {
        return context.catalog().dependents(table.oid()).stream()
                .filter(dependent -> isPartOf(dependent, table.oid()))
                .map(ExtendedStatistics.class::cast)
                .toList();
    }



    /** The sequences that go with the table, locked. */
    static List<Sequence> lockSequencesOf(Context context, Table table) { Names names = new Names(context);
        List<Sequence> owned = new ArrayList<>();
        for (CatalogObject dependent : context.catalog().dependents(table.oid())) {
            if (dependent instanceof Sequence
                    && names.lock(dependent.oid(), LockMode.ACCESS_EXCLUSIVE)
                    && context.catalog().object(dependent.oid()) instanceof Sequence sequence
                    && sequence.ownerTableOid() == table.oid()) {
                owned.add(sequence);
            }
        }
        return owned;
    }
}
