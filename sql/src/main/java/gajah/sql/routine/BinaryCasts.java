package gajah.sql.routine;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares casts that keep the value as it is, each as {@code source -> target}. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.SOURCE)
public @interface BinaryCasts {
    String[] implicit() default {};

    String[] assignment() default {};
}
