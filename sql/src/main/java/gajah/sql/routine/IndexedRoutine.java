package gajah.sql.routine;

import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A built-in read from its index entry. The entry's fields have tabs between them, and the items of a list have the
 * unit separator: name, kind, volatility, flags, result type, parameter types, parameter names, defaults, output names,
 * output types, operator, comparison, owner number, method number, and the three parts of a direct call.
 */
final class IndexedRoutine implements BuiltinRoutine {
    private final BuiltinIndex index;
    private final int oid;
    private final int schemaOid;
    private final String name;
    private final Kind kind;
    private final Volatility volatility;
    private final String flags;
    private final Type resultType;
    private final List<Type> parameterTypes;
    private final List<String> parameterNames;
    private final List<String> parameterDefaults;
    private final List<Output> outputs;
    private final @Nullable String operator;
    private final @Nullable Comparison comparison;
    private final int owner;
    private final int method;
    private final @Nullable DirectCall directCall;

    private final BuiltinRoutine spreading;
    /** The plain routine, if this one spreads an array for it. */
    private final @Nullable BuiltinRoutine plain;

    IndexedRoutine(BuiltinIndex index, int oid, String entry) {
        this(index, oid, entry, null);
    }

    private IndexedRoutine(BuiltinIndex index, int oid, String entry, @Nullable BuiltinRoutine plain) {
        this.plain = plain;
        String[] fields = entry.split("\t", -1);
        this.index = index;
        this.oid = oid;
        name = fields[0].substring(fields[0].indexOf('.') + 1);
        schemaOid = name.equals(fields[0]) ? Builtins.PG_CATALOG_OID : Builtins.INFORMATION_SCHEMA_OID;
        kind = Kind.values()[Integer.parseInt(fields[1])];
        volatility = Volatility.values()[Integer.parseInt(fields[2])];
        flags = fields[3];
        resultType = type(fields[4]);
        parameterTypes = types(fields[5]);
        parameterNames = items(fields[6]);
        parameterDefaults = items(fields[7]);
        outputs = outputs(items(fields[8]), types(fields[9]));
        operator = fields[10].isEmpty() ? null : fields[10];
        comparison = fields[11].isEmpty() ? null : Comparison.values()[Integer.parseInt(fields[11])];
        owner = Integer.parseInt(fields[12]);
        method = Integer.parseInt(fields[13]);
        directCall = fields[14].isEmpty() ? null : new DirectCall(fields[14], fields[15], fields[16], has('e'));
        boolean spreads = plain == null && has('v') && parameterTypes.getLast() == Types.ANY;
        spreading = spreads ? new IndexedRoutine(index, oid, entry, this) : this;
    }

    static Type type(String name) {
        return name.equals(Types.CITEXT.name())
                ? Types.CITEXT
                : name.equals(Types.HSTORE.name()) ? Types.HSTORE : Objects.requireNonNull(Types.byName(name), name);
    }

    private static List<String> items(String field) {
        return field.isEmpty() ? List.of() : List.of(field.split("\u001F", -1));
    }

    private static List<Type> types(String field) {
        List<Type> types = new ArrayList<>();
        for (String name : items(field)) {
            types.add(type(name));
        }
        return List.copyOf(types);
    }

    private static List<Output> outputs(List<String> names, List<Type> types) {
        List<Output> outputs = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            outputs.add(new Output(names.get(i), types.get(i)));
        }
        return List.copyOf(outputs);
    }

    boolean isInExtension() {
        return has('x');
    }

    private boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    @Override
    public Invoker invoker(List<Type> argumentTypes, Type resolvedResultType) {
        CallTypes types = new CallTypes(argumentTypes, resolvedResultType);
        // Of all such functions in PostgreSQL, only format has a result when the array is NULL.
        return plain == null
                ? index.invoker(owner, method, types)
                : new SpreadInvoker(plain, types, name.equals("format"));
    }

    @Override
    public BuiltinRoutine spreading() {
        return spreading;
    }

    @Override
    public boolean spreadsArray() {
        return plain != null;
    }

    @Override
    public @Nullable DirectCall directCall() {
        return directCall;
    }

    @Override
    public int oid() {
        return oid;
    }

    @Override
    public int schemaOid() {
        return schemaOid;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public List<Type> parameterTypes() {
        return parameterTypes;
    }

    @Override
    public List<String> parameterNames() {
        return parameterNames;
    }

    @Override
    public List<String> parameterDefaults() {
        return parameterDefaults;
    }

    @Override
    public boolean isVariadic() {
        return has('v');
    }

    @Override
    public Type resultType() {
        return resultType;
    }

    @Override
    public boolean returnsSet() {
        return has('r');
    }

    @Override
    public List<Output> outputs() {
        return outputs;
    }

    @Override
    public boolean isStrict() {
        return has('s');
    }

    @Override
    public Volatility volatility() {
        return volatility;
    }

    @Override
    public @Nullable String operator() {
        return operator;
    }

    @Override
    public @Nullable Comparison comparison() {
        return comparison;
    }

    @Override
    public boolean sharesOrdering() {
        return has('o');
    }

    @Override
    public String toString() {
        return name + parameterTypes;
    }
}
