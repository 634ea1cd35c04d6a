package gajah.sql.command;

import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.UserCast;
import gajah.sql.catalog.UserOperator;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.command.common.Comments;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.relation.Auxiliaries;
import gajah.sql.command.routine.Routines;
import gajah.sql.context.Context;
import gajah.sql.function.extension.BundledExtension;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Cast;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.table.term.TermScheme;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CREATE EXTENSION, and the rules that keep an extension and its members together. */
final class Extensions {
    /** Stands for a schema's OID in the lock on an extension's name. */
    private static final int EXTENSIONS = -10;
    /** Every database has it, and it is not in the catalog. */
    private static final String PLPGSQL = "plpgsql";

    private final Context context;
    private final Names names;

    Extensions(Context context) {
        this.context = context;
        names = new Names(context);
    }

    void create(Definition.CreateExtension create) {
        String name = create.name();
        if (context.catalog().extension(name) == null) {
            names.reserve(EXTENSIONS, name);
        }
        if (name.equals(PLPGSQL) || context.catalog().extension(name) != null) {
            Errors.failOrSkip(
                    context, create.ifNotExists(), Errors.duplicate(SqlState.DUPLICATE_OBJECT, "extension", name));
            return;
        }
        BundledExtension bundled = BundledExtension.named(name);
        if (bundled == null) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED, "extension " + Errors.quote(name) + " is not available")
                    .hint("The view pg_available_extensions lists those that are.");
        }
        Errors.refuseIf(
                create.version() != null && !create.version().equals(bundled.version()),
                "a version of " + name + " other than " + bundled.version());
        int schemaOid = names.creationSchema(new QualifiedName(null, create.schema(), name, 0));
        Errors.refuseIf(context.catalog().isTemporary(schemaOid), "an extension in a temporary schema");

        List<Integer> members = new ArrayList<>();
        for (Type type : bundled.types()) {
            names.claimTypeName(schemaOid, type.name());
            members.add(put(new UserType(schemaOid, type, UserType.Rules.NONE)));
        }
        for (Routine function : context.instance().service(Builtins.class).extensionFunctions(name)) {
            UserRoutine routine = member(name, schemaOid, function);
            int routineOid = put(routine);
            members.add(routineOid);
            if (isCast(routine)) {
                Type source = routine.parameterTypes().getFirst();
                members.add(put(new UserCast(
                        names.newOid(),
                        source.oid(),
                        routine.resultType().oid(),
                        routineOid,
                        Cast.Context.EXPLICIT,
                        List.of(routineOid))));
            }
            if (BundledExtension.operatorOf(routine.body()) instanceof String operator) {
                members.add(put(new UserOperator(
                        names.newOid(), schemaOid, operator, routineOid, List.of(routineOid), Map.of())));
            }
        }
        for (String method : name.equals(BundledExtension.TRIGRAMS) ? List.of("gin", "gist") : List.<String>of()) {
            String className = method + TermScheme.TRIGRAM_CLASS;
            new Auxiliaries(context).claim(schemaOid, Auxiliary.OperatorClass.KIND, method, className);
            int familyOid = put(new Auxiliary.OperatorFamily(names.newOid(), schemaOid, className, method, List.of()));
            members.add(familyOid);
            members.add(put(new Auxiliary.OperatorClass(
                    names.newOid(), schemaOid, className, method, familyOid, Types.TEXT.oid(), false, List.of())));
        }
        if (name.equals(BundledExtension.STATEMENT_STATISTICS)) {
            members.add(statementsView(schemaOid, name));
        }
        int oid = put(new InstalledExtension(names.newOid(), name, schemaOid, bundled.version(), List.copyOf(members)));
        Comments.replace(context, oid, bundled.description());
    }

    /** Each extension has one version, so there is never anything to do. */
    void update(Definition.UpdateExtension update) {
        if (!(findAndLock(update.name(), LockMode.ACCESS_SHARE) instanceof InstalledExtension extension)) {
            throw Errors.missing(SqlState.UNDEFINED_OBJECT, "extension", update.name());
        }
        context.access().requireOwner(extension);
        Errors.refuseIf(
                update.version() != null && !update.version().equals(extension.version()),
                "updating " + update.name() + " to a version other than " + extension.version());
        context.remark("version " + Errors.quote(extension.version()) + " of extension " + Errors.quote(update.name())
                + " is already installed");
    }

    /** Everyone may read it, since its function hides what others have run. */
    private int statementsView(int schemaOid, String name) {
        context.access().requireSuperuser("create this extension");
        String view = Keywords.quoteIdentifier(context.catalog().schemaName(schemaOid)) + "." + name;
        String script = "CREATE VIEW " + view + " AS SELECT * FROM pg_catalog." + name + "(true); GRANT SELECT ON "
                + view + " TO PUBLIC";
        Parser.parseScript(script).forEach(parsed -> Commands.define((Definition) parsed.statement(), context));
        return Objects.requireNonNull(context.catalog().relation(schemaOid, name))
                .oid();
    }

    private static boolean isCast(UserRoutine routine) {
        return routine.resultType() == Types.HSTORE
                ? routine.parameterTypes().equals(List.of(Types.arrayOf(Types.TEXT)))
                : routine.name().matches("hstore_to_jsonb?");
    }

    private int put(CatalogObject object) {
        context.sessionCatalog().put(object);
        return object.oid();
    }

    private UserRoutine member(String extension, int schemaOid, Routine function) {
        names.reserve(schemaOid, function.name() + "()");
        List<Type> types = function.parameterTypes();
        for (UserRoutine existing : context.catalog().routines(schemaOid, function.name())) {
            if (existing.parameterTypes().equals(types)) {
                throw Routines.duplicate(function.name());
            }
        }
        List<UserRoutine.Parameter> parameters = new ArrayList<>();
        int required = types.size() - function.parameterDefaults().size();
        for (int i = 0; i < types.size(); i++) {
            parameters.add(new UserRoutine.Parameter(
                    function.parameterNames().isEmpty()
                            ? ""
                            : function.parameterNames().get(i),
                    UserRoutine.Mode.IN,
                    types.get(i),
                    i < required ? null : function.parameterDefaults().get(i - required)));
        }
        function.outputs()
                .forEach(output -> parameters.add(
                        new UserRoutine.Parameter(output.name(), UserRoutine.Mode.OUT, output.type(), null)));
        return new UserRoutine(
                names.newOid(),
                schemaOid,
                function.name(),
                Routine.Kind.FUNCTION,
                parameters,
                function.resultType(),
                function.returnsSet(),
                function.isStrict(),
                function.volatility(),
                InstalledExtension.LANGUAGE,
                extension + "." + function.name(),
                UserRoutine.Traits.DEFAULT);
    }

    /** Null if there is no such extension. */
    @Nullable
    InstalledExtension findAndLock(String name, LockMode mode) {
        Errors.refuseIf(name.equals(PLPGSQL), "changing the extension plpgsql");
        InstalledExtension found = context.catalog().extension(name);
        return found != null && names.lock(found.oid(), mode) ? found : null;
    }
}
