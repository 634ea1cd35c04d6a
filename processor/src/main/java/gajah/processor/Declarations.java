package gajah.processor;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks the declarations of one module, and turns them into index entries and calls. */
final class Declarations {
    // Ordinals of Routine.Kind, Volatility and Cast.Context.
    private static final int FUNCTION = 0;
    private static final int AGGREGATE = 1;
    private static final int WINDOW = 2;
    private static final int VIEW = 4;
    private static final int IMMUTABLE = 0;
    private static final int STABLE = 1;
    private static final int VOLATILE = 2;
    private static final int IMPLICIT = 0;
    private static final int ASSIGNMENT = 1;

    /** In the order of the Comparison enum. */
    private record Test(String suffix, String symbol, String javaOperator) {}

    private static final List<Test> TESTS = List.of(
            new Test("eq", "=", "=="),
            new Test("ne", "<>", "!="),
            new Test("lt", "<", "<"),
            new Test("le", "<=", "<="),
            new Test("gt", ">", ">"),
            new Test("ge", ">=", ">="));

    /** What the annotation says besides the signature; a volatility of -1 is to be inferred. */
    private record Traits(int kind, int volatility, String operator, String comparison, boolean sharesOrdering) {}

    private final Set<String> typeConstants;
    private final IndexClass index = new IndexClass();
    private final Map<String, InvokerClass> owners = new LinkedHashMap<>();
    private final Set<String> identities = new HashSet<>();

    Declarations(Set<String> typeConstants) {
        this.typeConstants = typeConstants;
    }

    IndexClass index() {
        return index;
    }

    Collection<InvokerClass> invokerClasses() {
        return owners.values();
    }

    void addBuiltin(JavaMethod method, Attributes annotation) {
        int kind = method.result().is(JavaType.WINDOW_FUNCTION) ? WINDOW : method.isFactory() ? AGGREGATE : FUNCTION;
        Traits traits = new Traits(kind, annotation.ordinal("volatility"), annotation.string("operator"), "", false);
        int castContext = annotation.ordinal("cast");
        List<String> texts = annotation.strings("value").stream()
                .flatMap(text -> Signature.expand(text).stream())
                .toList();
        for (String text : texts) {
            Signature signature = Signature.parse(text, method);
            add(signature, method, owner(method), traits);
            if (castContext >= 0) {
                index.put(
                        "c " + signature.parameterTypes().getFirst() + " " + signature.result(),
                        castContext + " " + signature.effectiveOid(method.extension()));
            }
        }
    }

    void addView(JavaMethod method, Attributes annotation) {
        for (String text : annotation.strings("value")) {
            add(Signature.parseView(text, method), method, owner(method), new Traits(VIEW, -1, "", "", false));
        }
    }

    void addComparisons(JavaMethod method, Attributes annotation) {
        if (method.arguments().size() != 2 || !method.result().is("int")) {
            throw new DeclarationException("comparisons come from a method of two values that returns an int");
        }
        InvokerClass owner = owner(method);
        String equality = annotation.string("equality");
        boolean sharesOrdering = !annotation.string("sharesOrdering").equals("false");
        for (int i = 0; i < TESTS.size(); i++) {
            Test test = TESTS.get(i);
            JavaMethod predicate = i < 2 && !equality.isEmpty()
                    ? owner.addPredicate(method, i == 0 ? "" : "!", equality, "")
                    : owner.addPredicate(method, "", method.name(), " " + test.javaOperator() + " 0");
            for (String text : annotation.strings("value")) {
                Signature family = Signature.parse(comparisonName(text, i), method);
                Traits traits = new Traits(FUNCTION, -1, test.symbol(), Integer.toString(i), sharesOrdering);
                add(family.withName(family.name(), "bool"), predicate, owner, traits);
            }
        }
    }

    /** The suffix goes in place of a star, or else last. Before a slash stands the name for = and {@code <>}. */
    private static String comparisonName(String text, int test) {
        int end = text.contains("(") ? text.indexOf('(') : text.length();
        String[] names = text.substring(0, end).split("/", -1);
        String name = names[test < 2 ? 0 : names.length - 1];
        return (name.contains("*") ? name : name + "*")
                        .replace("*", TESTS.get(test).suffix())
                + text.substring(end);
    }

    void addBinaryCasts(Attributes annotation) {
        annotation.strings("implicit").forEach(cast -> addBinaryCast(cast, IMPLICIT));
        annotation.strings("assignment").forEach(cast -> addBinaryCast(cast, ASSIGNMENT));
    }

    private void addBinaryCast(String cast, int context) {
        List<String> types = List.of(cast.split(" -> ", 2));
        types.forEach(this::checkType);
        index.put("c " + String.join(" ", types), Integer.toString(context));
    }

    private InvokerClass owner(JavaMethod method) {
        return owners.computeIfAbsent(method.owner(), name -> new InvokerClass(name, owners.size()));
    }

    private void add(Signature signature, JavaMethod method, InvokerClass owner, Traits traits) {
        check(signature, method, traits);
        int oid = signature.effectiveOid(method.extension());
        List<Signature.Parameter> parameters = signature.parameters();
        boolean named =
                parameters.stream().anyMatch(parameter -> !parameter.name().isEmpty());
        boolean direct = method.isDirect(signature);
        String flags = (method.isStrict() ? "s" : "")
                + (signature.returnsSet() ? "r" : "")
                + (parameters.stream().anyMatch(Signature.Parameter::variadic) ? "v" : "")
                + (method.environment().isEmpty() ? "" : "e")
                + (method.extension().isEmpty() ? "" : "x")
                + (traits.sharesOrdering() ? "o" : "");
        Stream<Object> fields = Stream.of(
                signature.name(),
                traits.kind(),
                traits.volatility() >= 0 ? traits.volatility() : inferVolatility(method),
                flags,
                signature.result(),
                list(parameters, Signature.Parameter::type),
                named ? list(parameters, Signature.Parameter::name) : "",
                list(parameters, Signature.Parameter::defaultValue).replaceFirst("^\u001F+", ""),
                list(signature.outputs(), Signature.Parameter::name),
                list(signature.outputs(), Signature.Parameter::type),
                traits.operator(),
                traits.comparison(),
                owner.number(),
                owner.addCall(method.invocation(signature)),
                direct ? method.owner().replace('.', '/') : "",
                direct ? method.name() : "",
                direct ? method.descriptor() : "");
        index.put("r " + oid, fields.map(String::valueOf).collect(Collectors.joining("\t")));
        if (method.extension().isEmpty() || method.isFactory()) {
            index.addToList((traits.kind() == VIEW ? "v " : "f ") + signature.name(), oid);
        } else if (traits.operator().isEmpty()) {
            index.addToList("x " + method.extension(), oid);
        }
        if (!traits.operator().isEmpty()) {
            index.addToList("o " + traits.operator(), oid);
        }
    }

    private static int inferVolatility(JavaMethod method) {
        return switch (method.environment()) {
            case "" -> IMMUTABLE;
            case JavaMethod.ENVIRONMENT -> STABLE;
            default -> VOLATILE;
        };
    }

    private static String list(List<Signature.Parameter> parameters, Function<Signature.Parameter, String> part) {
        return parameters.stream().map(part).collect(Collectors.joining("\u001F"));
    }

    private void check(Signature signature, JavaMethod method, Traits traits) {
        signature.parameterTypes().forEach(this::checkType);
        signature.outputs().forEach(output -> checkType(output.type()));
        checkType(signature.result());
        if (method.arguments().size()
                != (method.isFactory() ? 0 : signature.parameters().size())) {
            throw new DeclarationException("the method's parameters do not match " + signature.identity());
        }
        if (method.result().is(JavaType.ROW_SOURCE)
                != (signature.returnsSet() || !signature.outputs().isEmpty())) {
            throw new DeclarationException("a RowSource goes with setof, table or record: " + signature.identity());
        }
        if (!identities.add((traits.kind() == VIEW ? "view " : "") + method.extension() + signature.identity())
                || (!traits.operator().isEmpty() && !identities.add(traits.operator() + signature.parameterTypes()))) {
            throw new DeclarationException("declared twice: " + signature.identity());
        }
    }

    private void checkType(String name) {
        if (!typeConstants.contains(name.replaceFirst("^_", "").toUpperCase(Locale.ROOT))) {
            throw new DeclarationException("Types has no constant for \"" + name + "\"");
        }
    }
}
