package gajah.sql.routine;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares a public static method that returns a {@link RowSource} as a relation of {@code pg_catalog}. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.SOURCE)
public @interface SystemView {
    /**
     * {@code name(column type, ...) [#oid]}. A name may begin with {@code information_schema.}, as a function's may.
     */
    String[] value();
}
