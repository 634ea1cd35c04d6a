package gajah.sql.routine;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The functions of this class exist only where CREATE EXTENSION has put them in the catalog. Its operators, casts and
 * aggregates are always there, so each must take a type of the extension.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.SOURCE)
public @interface InExtension {
    String value();
}
