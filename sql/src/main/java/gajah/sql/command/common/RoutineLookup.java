package gajah.sql.command.common;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.ShellType;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Finds the user's routine that a statement names by its signature. */
public final class RoutineLookup {
    private final Context context;
    private final Names names;

    public RoutineLookup(Context context) {
        this.context = context;
        names = new Names(context);
    }

    /** Finds the routine, which must exist and be of that kind. */
    public UserRoutine lock(Definition.ObjectKind kind, Definition.Signature signature) {
        String word = kind.name().toLowerCase(Locale.ROOT);
        List<Type> types = inputTypes(signature);
        UserRoutine found = find(signature, types, word);
        UserRoutine routine = found != null && names.lock(found.oid(), LockMode.EXCLUSIVE)
                ? context.catalog().routine(found.oid())
                : null;
        if (routine == null) {
            throw missing(signature.name(), types, word, false);
        }
        requireKind(routine, kind, signature);
        context.access().requireOwner(routine);
        return routine;
    }

    /** Takes no lock, and needs no right. */
    public UserRoutine lookUp(Definition.Signature signature) {
        List<Type> types = inputTypes(signature);
        UserRoutine found = find(signature, types, "function");
        if (found == null) {
            throw missing(signature.name(), types, "function", false);
        }
        return found;
    }

    /** Null if the signature has no list of parameters. */
    public @Nullable List<Type> inputTypes(Definition.Signature signature) {
        return signature.parameters() == null ? null : declaredInputTypes(signature.parameters());
    }

    public static void requireKind(UserRoutine routine, Definition.ObjectKind kind, Definition.Signature signature) {
        if (kind != Definition.ObjectKind.ROUTINE && !routine.kind().name().equals(kind.name())) {
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE,
                    signature.name()
                            + list(routine.parameterTypes(), ", ")
                            + (kind == Definition.ObjectKind.AGGREGATE ? " is not an " : " is not a ")
                            + kind.name().toLowerCase(Locale.ROOT));
        }
    }

    /** A list without modes may also name all of a procedure's parameters, as the standard has it. */
    public @Nullable UserRoutine find(Definition.Signature signature, @Nullable List<Type> types, String kind) {
        QualifiedName name = signature.name();
        boolean listsAll = (kind.equals("procedure") || kind.equals("routine"))
                && signature.parameters() != null
                && signature.parameters().stream().noneMatch(Definition.FunctionParameter::modeWritten);
        int[] schemas = names.schemasFor(name);
        List<UserRoutine> found = new ArrayList<>(
                name.schema() != null && schemas.length == 1
                        ? context.catalog().routines(schemas[0], name.name())
                        : context.catalog().routines(schemas, name.name()));
        if (types != null) {
            found.removeIf(routine -> !routine.parameterTypes().equals(types)
                    && !(listsAll && routine.asCalled().parameterTypes().equals(types)));
        }
        if (found.size() > 1) {
            throw new DatabaseException(
                            SqlState.AMBIGUOUS_FUNCTION, kind + " name " + Errors.quote(name) + " is not unique")
                    .hint("Specify the argument list to select the " + kind + " unambiguously.");
        }
        if (found.isEmpty()
                && types != null
                && Arrays.stream(schemas).anyMatch(oid -> oid == Schema.PG_CATALOG_OID)
                && context.instance().service(Builtins.class).function(name.name(), types.toArray(Type[]::new))
                        != null) {
            context.access().requireSuperuser("change a built-in function");
            throw Errors.requiredBySystem("drop", "function " + name.name() + list(types, ","));
        }
        return found.isEmpty() ? null : found.getFirst();
    }

    public DatabaseException missing(QualifiedName name, @Nullable List<Type> types, String kind, boolean forNotice) {
        if (name.schema() != null && context.schema(name.schema()) == null) {
            return Errors.missingSchema(name.schema());
        }
        String message = types == null && !forNotice
                ? "could not find a " + kind + " named " + Errors.quote(name)
                : kind + " " + name + list(types == null ? List.of() : types, forNotice ? "," : ", ")
                        + " does not exist";
        return new DatabaseException(SqlState.UNDEFINED_FUNCTION, message);
    }

    public static String list(List<Type> types, String separator) {
        StringJoiner text = new StringJoiner(separator, "(", ")");
        types.forEach(type -> text.add(type.displayName()));
        return text.toString();
    }

    public List<Type> declaredInputTypes(List<Definition.FunctionParameter> parameters) {
        List<Type> types = new ArrayList<>();
        for (Definition.FunctionParameter parameter : parameters) {
            if (modeOf(parameter).isInput()) {
                types.add(
                        shell(parameter.type()) instanceof Type shell
                                ? shell
                                : Analyzer.type(context, parameter.type()).type());
            }
        }
        return types;
    }

    public @Nullable Type shell(TypeName name) {
        return name.arrayDimensions() == 0
                        && !name.columnReference()
                        && context.catalog()
                                        .type(
                                                names.schemasFor(name.name()),
                                                name.name().name())
                                instanceof ShellType shell
                ? shell
                : null;
    }

    public static UserRoutine.Mode modeOf(Definition.FunctionParameter parameter) {
        return UserRoutine.Mode.valueOf(parameter.mode().name());
    }
}
