package gajah.sql.routine;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares a public static method as a function, operator, cast or aggregate. The package's page has examples. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.SOURCE)
@Repeatable(Builtin.Several.class)
public @interface Builtin {
    /** Signatures: {@code name[([variadic] [name] type [= default], ...)] [-> result] [#oid]}. */
    String[] value();

    /** The symbol of the prefix or infix operator that each signature also is. */
    String operator() default "";

    /**
     * Makes each signature the cast from its first parameter to its result; from a type to itself, its length coercion.
     */
    Cast.Context[] cast() default {};

    /** If left out: immutable, but stable with an {@code Environment}, and volatile with a subtype of that. */
    Volatility[] volatility() default {};

    @Target(ElementType.METHOD)
    @Retention(RetentionPolicy.SOURCE)
    @interface Several {
        Builtin[] value();
    }
}
