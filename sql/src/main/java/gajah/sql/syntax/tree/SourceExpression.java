package gajah.sql.syntax.tree;

/** An expression that the catalog stores, with its text, which parses to the same tree apart from positions. */
public record SourceExpression(Expression expression, String text) {}
