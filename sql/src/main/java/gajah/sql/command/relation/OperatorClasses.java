package gajah.sql.command.relation;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SupportFunction;
import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Auxiliary.Member;
import gajah.sql.catalog.Auxiliary.OperatorClass;
import gajah.sql.catalog.Auxiliary.OperatorFamily;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionKey;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.IndexMethods;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.RoutineLookup;
import gajah.sql.command.routine.UserOperators;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.AuxiliaryCommand;
import gajah.sql.syntax.tree.AuxiliaryCommand.Item;
import gajah.sql.syntax.tree.AuxiliaryCommand.Target;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Users' operator classes and families. Values are always ordered as their type orders them, so a class can only choose
 * a hash.
 */
final class OperatorClasses {
    private static final List<String> ORDER = List.of("<", "<=", "=", ">=", ">");
    private static final int SEEDED_HASH = 2;

    private final Context context;
    private final Names names;
    private final Auxiliaries auxiliaries;

    OperatorClasses(Context context) {
        this.context = context;
        names = new Names(context);
        auxiliaries = new Auxiliaries(context);
    }

    OperatorFamily createFamily(Target target) {
        int schemaOid = names.creationSchema(target.name());
        IndexMethods.named(target.method());
        context.access().requireSuperuser("create an operator family");
        auxiliaries.claim(
                schemaOid, OperatorFamily.KIND, target.method(), target.name().name());
        OperatorFamily family =
                new OperatorFamily(names.newOid(), schemaOid, target.name().name(), target.method(), List.of());
        context.sessionCatalog().put(family);
        return family;
    }

    void createClass(AuxiliaryCommand.CreateClass create) {
        Target target = create.defined();
        int schemaOid = names.creationSchema(target.name());
        Index.Method method = IndexMethods.named(target.method());
        context.access().requireSuperuser("create an operator class");
        Type type = names.lockType(Analyzer.type(context, create.type()).type());
        Target familyName = Auxiliaries.family(
                create.family() != null
                        ? create.family()
                        : new QualifiedName(
                                null,
                                context.catalog().schemaName(schemaOid),
                                target.name().name(),
                                0),
                target.method());
        Auxiliary family = auxiliaries.findAndLock(familyName, LockMode.ACCESS_SHARE);
        if (family == null && create.family() != null) {
            throw auxiliaries.missing(familyName);
        }
        List<Member> members = new ArrayList<>();
        for (Item item : create.items()) {
            if (!item.kind().equals("storage")) {
                add(members, member(item, method, type));
            }
        }
        auxiliaries.claim(
                schemaOid, OperatorClass.KIND, target.method(), target.name().name());
        Errors.refuseIf(
                create.isDefault() && method == Index.Method.BTREE, "a user's default operator class for btree");
        context.sessionCatalog()
                .put(new OperatorClass(
                        names.newOid(),
                        schemaOid,
                        target.name().name(),
                        target.method(),
                        (family == null ? createFamily(familyName) : family).oid(),
                        type.oid(),
                        create.isDefault(),
                        List.copyOf(members)));
    }

    void alter(AuxiliaryCommand.AlterFamily alter) {
        OperatorFamily family = (OperatorFamily) auxiliaries.lockOwn(alter.family());
        context.access().requireSuperuser("alter an operator family");
        Index.Method method = IndexMethods.named(family.method());
        List<Member> given = new ArrayList<>();
        for (Item item : alter.items()) {
            if (item.kind().equals("storage")
                    || (item.kind().equals("operator") && item.types().isEmpty())) {
                throw new DatabaseException(
                        SqlState.SYNTAX_ERROR,
                        "ALTER OPERATOR FAMILY takes no STORAGE, and needs an operator's argument types");
            }
            add(given, member(item, method, null));
        }
        List<Member> members = new ArrayList<>(family.members());
        for (Member member : given) {
            if (members.removeIf(member::hasPlaceOf) == alter.adding()) {
                throw new DatabaseException(
                        alter.adding() ? SqlState.DUPLICATE_OBJECT : SqlState.UNDEFINED_OBJECT,
                        describe(member) + (alter.adding() ? " already exists" : " does not exist")
                                + " in operator family " + Errors.quote(family.name()));
            }
            if (alter.adding()) {
                members.add(member);
            }
        }
        context.sessionCatalog()
                .put(new OperatorFamily(
                        family.oid(), family.schemaOid(), family.name(), family.method(), List.copyOf(members)));
    }

    private void add(List<Member> members, Member member) {
        if (members.stream().anyMatch(member::hasPlaceOf)) {
            throw Errors.invalidObject(describe(member) + " appears more than once");
        }
        members.add(member);
    }

    private String describe(Member member) {
        return (member.isOperator() ? "operator " : "function ") + member.number() + "("
                + context.catalog().type(member.leftTypeOid()) + ","
                + context.catalog().type(member.rightTypeOid()) + ")";
    }

    private Member member(Item item, Index.Method method, @Nullable Type classType) {
        boolean isOperator = item.kind().equals("operator");
        int limit = switch (method) {
            case BTREE -> isOperator ? ORDER.size() : 6;
            case HASH -> isOperator ? 1 : 3;
            default -> isOperator ? Short.MAX_VALUE : 15;
        };
        if (item.number() < 1 || item.number() > limit) {
            throw Errors.invalidObject(
                    "invalid " + item.kind() + " number " + item.number() + ", must be between 1 and " + limit);
        }
        if (item.types().size() > 2) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "one or two argument types must be specified");
        }
        List<Type> types = item.types().stream()
                .map(name -> Analyzer.type(context, name).type())
                .toList();
        QualifiedName name = item.name();
        int objectOid = 0;
        if (name != null && isOperator) {
            types = types.isEmpty() ? List.of(Objects.requireNonNull(classType), classType) : types;
            objectOid = new UserOperators(context).lockReferenced(name, types);
            if (item.forOrdering() && method != Index.Method.GIST && method != Index.Method.SPGIST) {
                throw Errors.invalidObject(
                        "access method " + Errors.quote(method.label()) + " does not support ordering operators");
            }
        } else if (name != null) {
            Routine function = function(name, item, method);
            UserOperators.lockReferences(names, List.of(), List.of(function));
            objectOid = function.oid();
            types = types.isEmpty() ? impliedTypes(function, item.number(), method, classType) : types;
        }
        return new Member(
                isOperator,
                item.number(),
                types.getFirst().oid(),
                types.getLast().oid(),
                objectOid);
    }

    private Routine function(QualifiedName name, Item item, Index.Method method) {
        RoutineLookup routines = new RoutineLookup(context);
        Routine function = item.parameters() == null
                ? routines.lookUp(new Definition.Signature(name, null))
                : SupportFunction.exact(context, name, routines.declaredInputTypes(item.parameters()));
        int parameters = function.parameterTypes().size();
        boolean fits = switch (method) {
            case BTREE -> item.number() != 1 || (parameters == 2 && function.resultType() == Types.INT4);
            case HASH ->
                item.number() > SEEDED_HASH
                        || (parameters == item.number()
                                && function.resultType() == (item.number() == SEEDED_HASH ? Types.INT8 : Types.INT4));
            default -> true;
        };
        if (!fits) {
            throw Errors.invalidObject(
                    method.label() + " function " + item.number() + " has the wrong arguments or result type");
        }
        return function;
    }

    private static List<Type> impliedTypes(
            Routine function, int number, Index.Method method, @Nullable Type classType) {
        if (method == Index.Method.BTREE && number == 1) {
            return function.parameterTypes();
        }
        if (method == Index.Method.HASH && number <= SEEDED_HASH) {
            return function.parameterTypes().subList(0, 1);
        }
        if (classType == null) {
            throw Errors.invalidObject("associated data types must be specified for index support function");
        }
        return List.of(classType);
    }

    /** The user's class that a partition key names; null if it names none. */
    @Nullable
    OperatorClass forPartitionKey(@Nullable QualifiedName name, PartitionKey.Strategy strategy) {
        String method = strategy == PartitionKey.Strategy.HASH ? "hash" : "btree";
        return name == null
                ? null
                : (OperatorClass) auxiliaries.findAndLock(
                        new Target(OperatorClass.KIND, name, method, null, null), LockMode.ACCESS_SHARE);
    }

    /**
     * Checks that the class can divide values of the type, and returns its seeded hash function; 0 for a class that
     * orders.
     */
    int hashFunction(OperatorClass used, Type type) {
        Type declared = Objects.requireNonNull(context.catalog().type(used.typeOid()));
        if (declared.oid() != type.baseType().oid()
                && !(declared == Types.TEXT && type.baseType().oid() == Types.VARCHAR.oid())) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH,
                    "operator class " + Errors.quote(used.name()) + " does not accept data type " + type);
        }
        boolean hashes = used.method().equals("hash");
        int functionOid = 0;
        List<Member> members = new ArrayList<>(used.members());
        // A dump gives a class's hash functions to its family.
        if (context.catalog().object(used.familyOid()) instanceof OperatorFamily family) {
            family.members().stream()
                    .filter(member -> member.leftTypeOid() == declared.oid() && member.rightTypeOid() == declared.oid())
                    .forEach(members::add);
        }
        for (Member member : members) {
            if (member.isOperator()) {
                Routine builtin = context.instance().service(Builtins.class).byOid(member.objectOid());
                Errors.refuseIf(
                        builtin == null || !(hashes ? "=" : ORDER.get(member.number() - 1)).equals(builtin.operator()),
                        "an operator class that does not compare as its type does");
            } else if (hashes && member.number() == SEEDED_HASH) {
                functionOid = member.objectOid();
            }
        }
        if (hashes && functionOid == 0) {
            throw Errors.invalidObject("operator class " + Errors.quote(used.name())
                    + " of access method hash is missing support function 2 for type " + type);
        }
        return functionOid;
    }
}
