package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of CREATE TABLE, of ADD COLUMN or of a function's column definition list. */
public record ColumnDefinition(
        String name,
        TypeName type,
        @Nullable String storage,
        @Nullable String compression,
        @Nullable QualifiedName collation,
        List<ConstraintDefinition> constraints,
        int position)
        implements Definition.TableElement {}
