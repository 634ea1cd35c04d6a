package gajah.sql.routine;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Has the {@link BuiltinIndex} of the whole module generated in the package of the annotated element. */
@Target({ElementType.TYPE, ElementType.PACKAGE})
@Retention(RetentionPolicy.SOURCE)
public @interface IndexBuiltins {
    /** The simple name of the generated class. */
    String value();
}
