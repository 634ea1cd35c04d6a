package gajah.processor;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/**
 * A static method that implements built-ins.
 *
 * @param environment the class of its leading environment parameter, or "" if it has none
 * @param extension the extension that its class belongs to, or ""
 * @param arguments the parameters that stand for SQL arguments
 */
record JavaMethod(
        String owner,
        String extension,
        String name,
        String environment,
        boolean takesTypes,
        List<JavaType> arguments,
        JavaType result) {
    static final String ENVIRONMENT = "gajah.sql.type.Environment";

    static JavaMethod of(ExecutableElement method, boolean takesEnvironment) {
        TypeElement owner = (TypeElement) Objects.requireNonNull(method.getEnclosingElement());
        if (!method.getModifiers().containsAll(Set.of(Modifier.PUBLIC, Modifier.STATIC))
                || !owner.getModifiers().contains(Modifier.PUBLIC)
                || owner.getNestingKind().isNested()) {
            throw new DeclarationException("a built-in is a public static method of a public top-level class");
        }
        List<JavaType> arguments = new ArrayList<>();
        method.getParameters().forEach(parameter -> arguments.add(JavaType.of(parameter.asType())));
        String environment = takesEnvironment ? arguments.removeFirst().name() : "";
        boolean takesTypes = !arguments.isEmpty() && arguments.getFirst().is(JavaType.CALL_TYPES);
        if (takesTypes) {
            arguments.removeFirst();
        }
        return new JavaMethod(
                owner.toString(),
                Attributes.of(owner, BuiltinProcessor.ANNOTATIONS + "InExtension").stream()
                        .map(found -> found.string("value"))
                        .collect(Collectors.joining()),
                method.getSimpleName().toString(),
                environment,
                takesTypes,
                arguments,
                JavaType.of(method.getReturnType()));
    }

    List<Signature.Parameter> inferParameters() {
        return arguments.stream()
                .map(argument -> new Signature.Parameter("", argument.inferSqlType(), false, ""))
                .toList();
    }

    /** Whether it makes the state of an aggregate or window function, and so takes none of the arguments. */
    boolean isFactory() {
        return result.is(JavaType.ACCUMULATOR) || result.is(JavaType.WINDOW_FUNCTION);
    }

    boolean isStrict() {
        return !isFactory() && arguments.stream().noneMatch(type -> type.nullable() || type.is(JavaType.ARGUMENTS));
    }

    boolean isDirect(Signature signature) {
        return isStrict()
                && !takesTypes
                && result.isDirect(signature.result())
                && arguments.stream().allMatch(argument -> argument.isDirect(""));
    }

    String descriptor() {
        return arguments.stream()
                .map(JavaType::descriptor)
                .collect(Collectors.joining(
                        "",
                        environment.isEmpty() ? "(" : "(" + new JavaType(environment, false).descriptor(),
                        ")" + result.descriptor()));
    }

    /** The statements of an invoker, which has the environment in e, values in v, and the slots in a and r. */
    String invocation(Signature signature) {
        StringBuilder code = new StringBuilder();
        List<String> passed = new ArrayList<>();
        if (!environment.isEmpty()) {
            passed.add(environment.equals(ENVIRONMENT) ? "e" : "(" + environment + ") e");
        }
        if (takesTypes) {
            passed.add("types");
        }
        for (int i = 0; i < arguments.size(); i++) {
            JavaType argument = arguments.get(i);
            if (!isStrict() && !argument.nullable() && !argument.is(JavaType.ARGUMENTS)) {
                code.append("if (v.nulls[a[").append(i).append("]]) { v.setNull(r); return; } ");
            }
            passed.add(argument.read(i));
        }
        return code + result.write(owner + "." + name + "(" + String.join(", ", passed) + ")", signature.result());
    }
}
