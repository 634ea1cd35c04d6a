package gajah.sql.syntax.tree;

import org.jspecify.annotations.Nullable;

/** An entry of a select list or of RETURNING. The position is where the expression starts. */
public record SelectItem(Expression expression, @Nullable String alias, int position) {}
