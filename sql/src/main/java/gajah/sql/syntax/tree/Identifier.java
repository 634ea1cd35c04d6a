package gajah.sql.syntax.tree;

/** A plain name, usually of a column, that errors may point at. */
public record Identifier(String name, int position) {}
