package gajah.processor;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/** A parameter's or result's Java type, and the code that moves such a value out of and into a slot. */
record JavaType(String name, boolean nullable) {
    static final String ROW_SOURCE = "gajah.sql.routine.RowSource";
    static final String ACCUMULATOR = "gajah.sql.routine.Accumulator";
    static final String WINDOW_FUNCTION = "gajah.sql.execute.WindowFunction";
    static final String ARGUMENTS = "gajah.sql.routine.Arguments";
    static final String CALL_TYPES = "gajah.sql.routine.CallTypes";
    private static final String STRING = "java.lang.String";
    private static final String OBJECT = "java.lang.Object";

    private static final Map<String, String> UNBOXED = Map.of(
            "java.lang.Boolean", "boolean",
            "java.lang.Short", "short",
            "java.lang.Integer", "int",
            "java.lang.Long", "long",
            "java.lang.Float", "float",
            "java.lang.Double", "double");
    private static final Map<String, String> DESCRIPTORS =
            Map.of("boolean", "Z", "short", "S", "int", "I", "long", "J", "float", "F", "double", "D", "byte[]", "[B");
    private static final Set<String> UNSIGNED_32_BITS = Set.of("oid", "xid", "cid", "regclass", "regtype");

    static JavaType of(TypeMirror type) {
        boolean nullable = type.getAnnotationMirrors().stream()
                .anyMatch(
                        annotation -> annotation.getAnnotationType().toString().endsWith(".Nullable"));
        String name = switch (type) {
            case DeclaredType declared -> declared.asElement().toString();
            case ArrayType array -> of(array.getComponentType()).name() + "[]";
            default -> type.getKind().name().toLowerCase(Locale.ROOT);
        };
        return new JavaType(name, nullable);
    }

    boolean is(String className) {
        return name.equals(className);
    }

    private String unboxed() {
        return UNBOXED.getOrDefault(name, name);
    }

    String inferSqlType() {
        return switch (unboxed()) {
            case "boolean" -> "bool";
            case "short" -> "int2";
            case "int" -> "int4";
            case "long" -> "int8";
            case "float" -> "float4";
            case "double" -> "float8";
            case "void" -> "void";
            case "byte[]", STRING -> "text";
            case "gajah.sql.type.number.Numeric" -> "numeric";
            case "gajah.sql.type.time.Interval" -> "interval";
            case "java.util.UUID" -> "uuid";
            default -> throw new DeclarationException("the signature must give the SQL type for " + name);
        };
    }

    /** Whether a slot's content is this very type, so that bytecode can pass it with no conversion. */
    boolean isDirect(String sqlType) {
        return !UNBOXED.containsKey(name)
                && !Set.of(STRING, OBJECT, ARGUMENTS, ROW_SOURCE, ACCUMULATOR, "void")
                        .contains(name)
                && !isZeroExtended(sqlType);
    }

    private boolean isZeroExtended(String sqlType) {
        return unboxed().equals("int") && UNSIGNED_32_BITS.contains(sqlType);
    }

    String descriptor() {
        return DESCRIPTORS.getOrDefault(name, "L" + name.replace('.', '/') + ";");
    }

    /** An expression for the argument of this number. */
    String read(int argument) {
        String slot = "a[" + argument + "]";
        String bits = "v.longs[" + slot + "]";
        String value = switch (unboxed()) {
            case "boolean" -> bits + " != 0";
            case "short", "int" -> "(" + unboxed() + ") " + bits;
            case "long" -> bits;
            case "float" -> "(float) v.getDouble(" + slot + ")";
            case "double" -> "v.getDouble(" + slot + ")";
            case STRING -> "gajah.sql.type.codec.Utf8.decode((byte[]) v.objects[" + slot + "])";
            case OBJECT -> "v.boxed(" + slot + ", types.argument(" + argument + "))";
            case ARGUMENTS -> "new " + ARGUMENTS + "(v, a, types, " + argument + ")";
            default -> "(" + name + ") v.objects[" + slot + "]";
        };
        return nullable ? "v.nulls[" + slot + "] ? null : " + value : value;
    }

    /** Statements that put the value of the expression in the result slot. */
    String write(String expression, String sqlType) {
        if (UNBOXED.containsKey(name)) {
            return "var x = " + expression + "; if (x == null) { v.setNull(r); } else { " + put("x", sqlType) + " }";
        }
        return put(expression, sqlType);
    }

    private String put(String value, String sqlType) {
        return switch (unboxed()) {
            case "boolean" -> "v.setLong(r, " + value + " ? 1 : 0);";
            case "short", "int", "long" ->
                "v.setLong(r, " + value + (isZeroExtended(sqlType) ? " & 0xFFFFFFFFL);" : ");");
            case "float", "double" -> "v.setDouble(r, " + value + ");";
            case "void" -> value + "; v.setLong(r, 0);";
            case STRING -> "v.setJava(r, " + value + ");";
            case OBJECT -> "v.setBoxed(r, " + value + ");";
            default -> "v.setObject(r, " + value + ");";
        };
    }
}
