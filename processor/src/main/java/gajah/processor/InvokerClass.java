package gajah.processor;

import java.util.ArrayList;
import java.util.List;

/**
 * The source of the class that calls one owner's methods on slots. One class serves them all, because a class for each
 * would slow down both the build and start-up; each call is a small method of its own, so that the JIT compiles it.
 */
final class InvokerClass {
    private final String name;
    private final int number;
    private final List<String> calls = new ArrayList<>();
    private final StringBuilder predicates = new StringBuilder();
    private int predicateCount;

    InvokerClass(String owner, int number) {
        this.name = owner + "Invoker";
        this.number = number;
    }

    String name() {
        return name;
    }

    int number() {
        return number;
    }

    /** Returns the number of the call that runs these statements. */
    int addCall(String statements) {
        if (!calls.contains(statements)) {
            calls.add(statements);
        }
        return calls.indexOf(statements);
    }

    /** Adds a static method that passes its parameters to the target, between a prefix and a suffix. */
    JavaMethod addPredicate(JavaMethod like, String prefix, String target, String suffix) {
        String method = "test" + predicateCount++;
        boolean plain = like.environment().isEmpty();
        predicates.append("    public static boolean %s(%s%s x, %s y) { return %s%s.%s(%sx, y)%s; }\n"
                .formatted(
                        method,
                        plain ? "" : like.environment() + " e, ",
                        like.arguments().get(0).name(),
                        like.arguments().get(1).name(),
                        prefix,
                        like.owner(),
                        target,
                        plain ? "" : "e, ",
                        suffix));
        return new JavaMethod(
                name,
                like.extension(),
                method,
                like.environment(),
                false,
                like.arguments(),
                new JavaType("boolean", false));
    }

    String source() {
        StringBuilder cases = new StringBuilder();
        StringBuilder methods = new StringBuilder();
        for (int i = 0; i < calls.size(); i++) {
            cases.append("            case %d -> call%d(e, v, a, r);\n".formatted(i, i));
            methods.append("    private void call%d(Environment e, Values v, int[] a, int r) { %s }\n"
                    .formatted(i, calls.get(i)));
        }
        int dot = name.lastIndexOf('.');
        return """
                package %1$s;

                import gajah.sql.routine.CallTypes;
                import gajah.sql.routine.Invoker;
                import gajah.sql.type.Environment;
                import gajah.sql.type.Values;

                @javax.annotation.processing.Generated("gajah.processor.BuiltinProcessor")
                @SuppressWarnings({"all", "NullAway"})
                public final class %2$s implements Invoker {
                    private final int call;
                    private final CallTypes types;

                    public %2$s(int call, CallTypes types) {
                        this.call = call;
                        this.types = types;
                    }

                    @Override
                    public void invoke(Environment e, Values v, int[] a, int r) {
                        switch (call) {
                %3$s            default -> throw new AssertionError(call);
                        }
                    }

                %4$s%5$s}
                """.formatted(name.substring(0, dot), name.substring(dot + 1), cases, methods, predicates);
    }
}
