package gajah.sql.command.routine;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SupportFunction;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.UserCast;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.InternalFunctions;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Removal;
import gajah.sql.command.common.RoutineLookup;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Cast;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.BaseType;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** CREATE and DROP CAST. */
public final class UserCasts {
    private final Context context;
    private final Names names;
    private final Builtins builtins;

    public UserCasts(Context context) {
        this.context = context;
        names = new Names(context);
        builtins = context.instance().service(Builtins.class);
    }

    public void create(Definition.CreateCast create) {
        Type source = type("source", create.source());
        Type target = type("target", create.target());
        if (source instanceof DomainType || target instanceof DomainType) {
            context.notice(
                    Context.Severity.WARNING,
                    new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE,
                            "cast will be ignored because the " + (source instanceof DomainType ? "source" : "target")
                                    + " data type is a domain"));
        }
        Routine routine = create.function() == null ? null : function(create.function(), source, target);
        if (routine == null && !create.throughText()) {
            requireSameLayout(source, target);
        }
        if (source == target) {
            Errors.refuseIf(routine != null && routine.parameterTypes().size() > 1, "a user-defined length coercion");
            throw Errors.invalidObject("source data type and target data type are the same");
        }
        names.reserve(Schema.PG_CATALOG_OID, source.oid() + " as " + target.oid());
        if (find(source, target) != null || builtins.cast(source, target) != null) {
            throw new DatabaseException(SqlState.DUPLICATE_OBJECT, describe(source, target) + " already exists");
        }
        context.sessionCatalog()
                .put(new UserCast(
                        names.newOid(),
                        source.oid(),
                        target.oid(),
                        routine != null ? routine.oid() : create.throughText() ? 0 : UserCast.WITHOUT_FUNCTION,
                        Cast.Context.valueOf(create.context().toUpperCase(Locale.ROOT)),
                        UserOperators.lockReferences(
                                names, List.of(source, target), routine == null ? List.of() : List.of(routine))));
    }

    private static void requireSameLayout(Type source, Type target) {
        if (source.declaredLength() != target.declaredLength()) {
            throw Errors.invalidObject("source and target data types are not physically compatible");
        }
        for (Type type : List.of(source, target)) {
            if (type instanceof DomainType
                    || BaseType.representationOf(type)
                            .isIn(TypeCategory.ARRAY, TypeCategory.COMPOSITE, TypeCategory.ENUM, TypeCategory.RANGE)) {
                throw Errors.invalidObject("domain, array, composite, enum and range types are not binary-compatible");
            }
        }
        Type from = BaseType.representationOf(source);
        Type to = BaseType.representationOf(target);
        Errors.refuseIf(
                from != to
                        && !(from.byValue() && to.byValue() && from.storedLength() == to.storedLength())
                        && !(InternalFunctions.isString(from) && (InternalFunctions.isString(to) || to == Types.BYTEA)),
                "a cast WITHOUT FUNCTION from " + source + " to " + target);
    }

    private Type type(String role, TypeName name) {
        Type type = Analyzer.type(context, name).type();
        if (type.category() == TypeCategory.PSEUDO) {
            throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, role + " data type " + name + " is a pseudo-type");
        }
        return type;
    }

    private Routine function(Definition.Signature signature, Type source, Type target) {
        RoutineLookup routines = new RoutineLookup(context);
        Routine routine = signature.parameters() == null
                ? routines.lock(Definition.ObjectKind.FUNCTION, signature)
                : SupportFunction.exact(context, signature.name(), routines.declaredInputTypes(signature.parameters()));
        List<Type> parameters = routine.parameterTypes();
        String fault;
        if (parameters.isEmpty() || parameters.size() > 3) {
            fault = "cast function must take one to three arguments";
        } else if (!isSameForm(source, parameters.getFirst())) {
            fault = "argument of cast function must match or be binary-coercible from source data type";
        } else if (!parameters
                .subList(1, parameters.size())
                .equals(List.of(Types.INT4, Types.BOOL).subList(0, parameters.size() - 1))) {
            fault = "further arguments of cast function must be of the types integer and boolean";
        } else if (!isSameForm(routine.resultType(), target)) {
            fault = "return data type of cast function must match or be binary-coercible to target data type";
        } else if (routine.returnsSet()) {
            fault = "cast function must not return a set";
        } else {
            return routine;
        }
        throw Errors.invalidObject(fault);
    }

    private boolean isSameForm(Type from, Type to) {
        Cast cast = builtins.cast(from.baseType(), to);
        return from == to
                || (find(from, to) instanceof UserCast own
                        && own.routineOid() == UserCast.WITHOUT_FUNCTION
                        && own.context() == Cast.Context.IMPLICIT
                        && BaseType.representationOf(from) == BaseType.representationOf(to))
                || from.baseType() == to
                || (cast != null && cast.routine() == null && cast.context() == Cast.Context.IMPLICIT);
    }

    public UserCast lock(TypeName sourceName, TypeName targetName, LockMode mode) {
        Type source = Analyzer.type(context, sourceName).type();
        Type target = Analyzer.type(context, targetName).type();
        Errors.refuseIf(builtins.cast(source, target) != null, "changing a built-in cast");
        if (find(source, target) instanceof UserCast cast && names.lock(cast.oid(), mode)) {
            return cast;
        }
        throw new DatabaseException(SqlState.UNDEFINED_OBJECT, describe(source, target) + " does not exist");
    }

    public void drop(Definition.DropCast drop) {
        Type source;
        Type target;
        try {
            source = Analyzer.type(context, drop.source()).type();
            target = Analyzer.type(context, drop.target()).type();
        } catch (DatabaseException e) {
            Errors.failOrSkip(
                    context,
                    drop.ifExists() && (e.is(SqlState.UNDEFINED_OBJECT) || e.is(SqlState.INVALID_SCHEMA_NAME)),
                    e);
            return;
        }
        UserCast cast = find(source, target);
        if (cast != null && names.lock(cast.oid(), LockMode.ACCESS_EXCLUSIVE)) {
            Removal.drop(context, List.of(cast.oid()), drop.cascade());
        } else if (builtins.cast(source, target) != null) {
            throw Errors.requiredBySystem("drop", describe(source, target));
        } else {
            Errors.failOrSkip(
                    context,
                    drop.ifExists(),
                    new DatabaseException(SqlState.UNDEFINED_OBJECT, describe(source, target) + " does not exist"));
        }
    }

    private @Nullable UserCast find(Type source, Type target) {
        return context.catalog().cast(source, target);
    }

    private static String describe(Type source, Type target) {
        return "cast from type " + source + " to type " + target;
    }
}
