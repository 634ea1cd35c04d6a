package gajah.sql.syntax.tree;

/** One SQL statement. Each family of statements is a sealed interface of its own. */
public sealed interface Statement
        permits Query, Modification, TransactionControl, SessionCommand, Definition, Utility {}
