package gajah.sql.analyze;

import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.UserCast;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Cast;
import gajah.sql.routine.Routine;
import gajah.sql.type.BaseType;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Converts values between types, and finds the type that several values can share. */
final class Coercion {
    private enum Route {
        NONE,
        SAME,
        DECLARED,
        USER,
        FIELDS,
        ANCESTOR,
        ELEMENTS,
        TEXT
    }

    private final Analysis analysis;

    Coercion(Analysis analysis) {
        this.analysis = analysis;
    }

    /** The target is not polymorphic. */
    boolean allows(Type source, Type target, Conversion conversion) {
        return source == target
                || source == Types.UNKNOWN
                || target == Types.ANY
                || route(source.baseType(), target.baseType(), conversion) != Route.NONE;
    }

    /** Whether an explicit cast needs no routine, so that a call of the type's name means that cast. */
    boolean isTrivial(Type source, Type target) {
        Route route = route(source.baseType(), target.baseType(), Conversion.EXPLICIT);
        Cast cast = analysis.resolver.builtins().cast(source.baseType(), target.baseType());
        return cast != null
                ? cast.routine() == null
                : route == Route.SAME || (route == Route.TEXT && !Types.isRow(source));
    }

    /** The value of a domain as one of its base type. */
    static Expr toBase(Expr value) {
        Type type = value.type();
        return type instanceof DomainType
                ? new Expr.Relabel(value, type.baseType(), type.baseTypmod(value.typmod()))
                : value;
    }

    /** Checks a value against the domains in its type, if there are any. */
    Expr checked(Expr value, Conversion conversion) {
        return value.type().containsDomain()
                ? Calls.builtin(
                        analysis, "check_domains", List.of(value), value.type(), value.typmod(), formOf(conversion))
                : value;
    }

    private static Expr.Call.Form formOf(Conversion conversion) {
        return conversion == Conversion.EXPLICIT ? Expr.Call.Form.EXPLICIT_CAST : Expr.Call.Form.IMPLICIT_CAST;
    }

    /** Neither type is a domain. */
    private Route route(Type given, Type wanted, Conversion conversion) {
        Type source = given.bare();
        Type target = wanted.bare();
        if (source == target || (source instanceof CompositeType && target == Types.RECORD)) {
            return Route.SAME;
        }
        if (source == Types.RECORD && target instanceof CompositeType) {
            return Route.FIELDS;
        }
        if (source instanceof CompositeType
                && target instanceof CompositeType
                && analysis.context.catalog().definer(source.oid()) instanceof Table table
                && (table.ofTypeOid() == target.oid() || descends(table, target))) {
            return Route.ANCESTOR;
        }
        Cast cast = analysis.resolver.builtins().cast(source, target);
        UserCast defined = cast == null ? analysis.resolver.cast(source, target) : null;
        Type from = source.elementType();
        Type to = target.elementType();
        if (cast != null) {
            if (cast.isAllowedIn(place(conversion))) {
                return Route.DECLARED;
            }
        } else if (defined != null) {
            if (defined.context().compareTo(place(conversion)) <= 0) {
                return Route.USER;
            }
        } else if (from != null
                && to != null
                && (conversion == Conversion.EXPLICIT || (target != Types.OIDVECTOR && target != Types.INT2VECTOR))
                && allows(from, to, conversion)) {
            return Route.ELEMENTS;
        } else if ((target.category() == TypeCategory.STRING && conversion != Conversion.IMPLICIT)
                || (source.category() == TypeCategory.STRING
                        && conversion == Conversion.EXPLICIT
                        && !target.isPolymorphic())) {
            return Route.TEXT;
        }
        return conversion == Conversion.VARIABLE ? Route.TEXT : Route.NONE;
    }

    /** Whether a table has the row type's fields from a parent. */
    private boolean descends(@Nullable CatalogObject definer, Type row) {
        if (!(definer instanceof Table table)) {
            return false;
        }
        return table.rowType().oid() == row.oid()
                || table.lineage().parentOids().stream()
                        .anyMatch(oid -> descends(analysis.context.catalog().table(oid), row));
    }

    private static Cast.Context place(Conversion conversion) {
        return switch (conversion) {
            case IMPLICIT -> Cast.Context.IMPLICIT;
            case ASSIGNMENT, VARIABLE -> Cast.Context.ASSIGNMENT;
            case EXPLICIT -> Cast.Context.EXPLICIT;
        };
    }

    /** Null if the conversion is not allowed. */
    @Nullable
    Expr attempt(Expr value, Type type, int typmod, Conversion conversion) {
        if (type == Types.ANY
                || (type.isPolymorphic()
                        && value.type() != Types.UNKNOWN
                        && Polymorphism.accepts(type, value.type()))) {
            return value;
        }
        if (!allows(value.type(), type, conversion)) {
            return null;
        }
        if (type == Types.RECORD && Types.isRow(value.type())) {
            return value;
        }
        Expr result = limit(retype(value, type, typmod, conversion), typmod, conversion);
        return result == value ? value : analysis.derived(result, value);
    }

    Expr convert(Expr value, Type type, int typmod, Conversion conversion, int position) {
        Expr result = attempt(value, type, typmod, conversion);
        if (result == null) {
            throw new DatabaseException(SqlState.CANNOT_COERCE, "cannot cast type " + value.type() + " to " + type)
                    .at(position);
        }
        return result;
    }

    /** For a conversion that resolution has found to be possible. */
    Expr implicit(Expr value, Type type) {
        return value.type() == type ? value : convert(value, type, Type.NO_TYPMOD, Conversion.IMPLICIT, 0);
    }

    /** A value whose type nothing else decides is text. */
    Expr resolved(Expr value) {
        return value.type() == Types.UNKNOWN ? implicit(value, Types.TEXT) : value;
    }

    /** For the operand of a construct, such as WHERE, that takes one type. */
    Expr require(Expr value, Type type, String construct) {
        Expr result = attempt(value, type, Type.NO_TYPMOD, Conversion.ASSIGNMENT);
        if (result == null) {
            throw new DatabaseException(
                            SqlState.DATATYPE_MISMATCH,
                            "argument of " + construct + " must be type " + type + ", not type " + value.type())
                    .at(analysis.position(value));
        }
        if (analysis.sawSetCall && Exprs.returnsSet(result)) {
            throw new DatabaseException(
                            SqlState.DATATYPE_MISMATCH, "argument of " + construct + " must not return a set")
                    .at(analysis.position(value));
        }
        return result;
    }

    /** The subject is what the message calls the value: "expression" or "default expression". */
    Expr assign(Expr value, String column, Type type, int typmod, String subject) {
        Expr result = attempt(value, type, typmod, Conversion.ASSIGNMENT);
        if (result == null) {
            throw new DatabaseException(
                            SqlState.DATATYPE_MISMATCH,
                            "column \"" + column + "\" is of type " + type + " but " + subject + " is of type "
                                    + value.type())
                    .hint("You will need to rewrite or cast the expression.")
                    .at(analysis.position(value));
        }
        return result;
    }

    private Expr retype(Expr value, Type type, int typmod, Conversion conversion) {
        Type source = value.type();
        if (source.equals(type)) {
            return value;
        }
        if (source.bare() == type.bare()) {
            return new Expr.Relabel(value, type, value.typmod());
        }
        if (source == Types.UNKNOWN
                && value instanceof Expr.Parameter parameter
                && analysis.inputs.variables() == null) {
            return checked(analysis.inputs.infer(parameter, type), conversion);
        }
        if (type instanceof DomainType) {
            int baseTypmod = type.baseTypmod(Type.NO_TYPMOD);
            Expr base = limit(retype(value, type.baseType(), baseTypmod, conversion), baseTypmod, conversion);
            return checked(new Expr.Relabel(base, type, Type.NO_TYPMOD), conversion);
        }
        if (source instanceof DomainType) {
            return retype(toBase(value), type, typmod, conversion);
        }
        if (source == Types.UNKNOWN) {
            return checked(
                    value instanceof Expr.Constant constant
                            ? Literals.typed(analysis, constant, type, typmod)
                            : new Expr.TextCast(value, type),
                    conversion);
        }
        return switch (route(source, type, conversion)) {
            case SAME -> new Expr.Relabel(value, type, Type.NO_TYPMOD);
            case USER -> userCast(value, type, typmod, conversion);
            case ANCESTOR ->
                Calls.builtin(analysis, "ancestor_row", List.of(value), type, Type.NO_TYPMOD, formOf(conversion));
            case FIELDS -> eachField(value, (CompositeType) type, conversion);
            case DECLARED -> {
                Routine routine = Objects.requireNonNull(
                                analysis.resolver.builtins().cast(source, type))
                        .routine();
                yield routine == null
                        ? new Expr.Relabel(value, type, Type.NO_TYPMOD)
                        : call(routine, value, type, typmod, conversion);
            }
            case ELEMENTS -> eachElement(value, type, typmod, conversion);
            case TEXT -> checked(new Expr.TextCast(value, type), conversion);
            case NONE -> throw new AssertionError("no cast from " + source + " to " + type);
        };
    }

    private Expr userCast(Expr value, Type type, int typmod, Conversion conversion) {
        UserCast cast = Objects.requireNonNull(analysis.resolver.cast(value.type(), type));
        analysis.resolver.dependOn(cast.oid());
        if (cast.routineOid() == UserCast.WITHOUT_FUNCTION) {
            return reinterpreted(value, type, conversion);
        }
        if (cast.routineOid() == 0) {
            return checked(new Expr.TextCast(value, type), conversion);
        }
        Routine routine = analysis.resolver.routine(cast.routineOid());
        analysis.resolver.demands.call(routine);
        return call(routine, value, type, typmod, conversion);
    }

    private Expr reinterpreted(Expr value, Type type, Conversion conversion) {
        return type.byValue() && BaseType.representationOf(value.type()) != BaseType.representationOf(type)
                ? Calls.builtin(analysis, "reinterpret", List.of(value), type, Type.NO_TYPMOD, formOf(conversion))
                : new Expr.Relabel(value, type, Type.NO_TYPMOD);
    }

    /** Applies a length or a precision. */
    private Expr limit(Expr value, int typmod, Conversion conversion) {
        Type type = value.type();
        if (typmod == value.typmod() || (typmod == Type.NO_TYPMOD && conversion != Conversion.EXPLICIT)) {
            return value;
        }
        if (value instanceof Expr.Constant constant && constant.value() == null) {
            return new Expr.Constant(type, typmod, null);
        }
        if (typmod != Type.NO_TYPMOD && type.elementType() != null) {
            return eachElement(value, type, typmod, conversion);
        }
        Routine routine = typmod == Type.NO_TYPMOD
                ? null
                : analysis.resolver.builtins().lengthCoercion(BaseType.representationOf(type));
        return routine == null ? new Expr.Relabel(value, type, typmod) : call(routine, value, type, typmod, conversion);
    }

    /** A row whose fields are not known until it is computed goes through text. */
    private Expr eachField(Expr row, CompositeType type, Conversion conversion) {
        List<Range.Field> given = Fields.of(analysis, row);
        if (given == null || !Composites.isConstructor(row)) {
            return checked(new Expr.TextCast(row, type), conversion);
        }
        List<CompositeType.Attribute> wanted = type.fields();
        DatabaseException refusal = new DatabaseException(SqlState.CANNOT_COERCE, "cannot cast type record to " + type)
                .at(analysis.position(row));
        if (given.size() != wanted.size()) {
            throw refusal.detail("Input has too " + (given.size() < wanted.size() ? "few" : "many") + " columns.");
        }
        List<Expr> members = new ArrayList<>();
        for (CompositeType.Attribute field : wanted) {
            Expr value = given.get(members.size()).value();
            Expr member = attempt(value, field.type(), field.typmod(), conversion);
            if (member == null) {
                throw refusal.detail("Cannot cast type " + value.type() + " to " + field.type() + " in column "
                        + (members.size() + 1) + ".");
            }
            members.add(member);
        }
        return Composites.row(analysis, members, type);
    }

    private Expr eachElement(Expr array, Type type, int typmod, Conversion conversion) {
        int id = analysis.newId();
        Expr element = new Expr.Bound(id, Objects.requireNonNull(array.type().elementType()), array.typmod());
        Expr converted = convert(element, Objects.requireNonNull(type.elementType()), typmod, conversion, 0);
        return analysis.binders.unify(new Expr.ArrayMap(id, array, converted, type, typmod));
    }

    private static Expr call(Routine cast, Expr value, Type type, int typmod, Conversion conversion) {
        boolean explicit = conversion == Conversion.EXPLICIT;
        int count = cast.parameterTypes().size();
        List<Expr> arguments =
                List.of(value, Literals.int4(typmod), Literals.bool(explicit)).subList(0, count);
        return new Expr.Call(
                cast, List.copyOf(arguments), type, count > 1 ? typmod : Type.NO_TYPMOD, formOf(conversion));
    }

    /** The type that the values of a construct such as UNION or CASE all take. */
    Type commonType(List<Expr> values, String construct) {
        Type common = Types.UNKNOWN;
        List<Type> types = Overloads.typesOf(values);
        if (areOneDomain(Collating.bare(types))) {
            return types.getFirst().withCollation(Collating.common(types));
        }
        for (Expr value : values) {
            Type wider = wider(common, value.type().baseType().bare());
            if (wider == null) {
                throw new DatabaseException(
                                SqlState.DATATYPE_MISMATCH,
                                construct + " types " + common + " and " + value.type() + " cannot be matched")
                        .at(analysis.position(value));
            }
            common = wider;
        }
        return common == Types.UNKNOWN ? Types.TEXT : Collating.result(common, Collating.common(types));
    }

    /** Null unless all of them convert to one type implicitly. */
    @Nullable
    Type commonType(List<Type> types) {
        Type common = Types.UNKNOWN;
        if (areOneDomain(types)) {
            return types.getFirst();
        }
        for (Type type : types) {
            common = wider(common, type.baseType().bare());
            if (common == null) {
                return null;
            }
        }
        for (Type type : types) {
            if (!allows(type, common, Conversion.IMPLICIT)) {
                return null;
            }
        }
        return common == Types.UNKNOWN ? Types.TEXT : Collating.result(common, Collating.common(types));
    }

    private static boolean areOneDomain(List<Type> types) {
        return types.getFirst() instanceof DomainType && Collections.frequency(types, types.getFirst()) == types.size();
    }

    private @Nullable Type wider(Type soFar, Type next) {
        if (next == Types.UNKNOWN || next == soFar) {
            return soFar;
        }
        if (soFar == Types.UNKNOWN) {
            return next;
        }
        if (soFar.category() != next.category()) {
            return null;
        }
        boolean widens = !soFar.isPreferred()
                && allows(soFar, next, Conversion.IMPLICIT)
                && !allows(next, soFar, Conversion.IMPLICIT);
        return widens ? next : soFar;
    }

    Expr toCommon(Expr value, Type type, String construct) {
        Expr result = attempt(value, type, Type.NO_TYPMOD, Conversion.IMPLICIT);
        if (result == null) {
            throw new DatabaseException(
                            SqlState.CANNOT_COERCE,
                            construct + " could not convert type " + value.type() + " to " + type)
                    .at(analysis.position(value));
        }
        return result;
    }

    /** Converts the values to their common type. */
    List<Expr> unify(List<Expr> values, String construct) {
        Type type = commonType(values, construct);
        List<Expr> converted = new ArrayList<>();
        for (Expr value : values) {
            converted.add(toCommon(value, type, construct));
        }
        return List.copyOf(converted);
    }

    /** The typmod of values of one type, if they all have the same. */
    static int commonTypmod(List<Expr> values) {
        int typmod = values.getFirst().typmod();
        for (Expr value : values) {
            if (value.typmod() != typmod) {
                return Type.NO_TYPMOD;
            }
        }
        return typmod;
    }
}
