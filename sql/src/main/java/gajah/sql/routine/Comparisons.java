package gajah.sql.routine;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares all six comparison operators from one method that returns a negative number, zero or a positive one. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.SOURCE)
public @interface Comparisons {
    /** Signatures whose names are completed with eq, ne, lt, le, gt and ge: {@code int48(int4, int8)}. */
    String[] value();

    /** See {@link Routine#sharesOrdering}. */
    boolean sharesOrdering() default true;

    /** A method of the same class and parameters that tests equality faster. */
    String equality() default "";
}
