package gajah.sql.syntax.tree;

import java.util.List;

/**
 * A type as written. The standard's spellings are already translated: {@code double precision} is pg_catalog.float8,
 * and {@code char} is pg_catalog.bpchar with the modifier 1. An interval's modifiers are PostgreSQL's mask of fields
 * and then the precision, if any.
 *
 * @param columnReference whether the name is followed by %TYPE, and so names a column
 */
public record TypeName(
        QualifiedName name, List<String> modifiers, int arrayDimensions, boolean setOf, boolean columnReference) {
    public static TypeName system(String name, int position) {
        return new TypeName(QualifiedName.system(name, position), List.of(), 0, false, false);
    }

    public int position() {
        return name.position();
    }

    @Override
    public String toString() {
        return name + (columnReference ? "%TYPE" : "") + (arrayDimensions > 0 ? "[]" : "");
    }
}
