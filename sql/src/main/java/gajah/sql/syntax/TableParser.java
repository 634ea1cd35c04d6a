package gajah.sql.syntax;

import gajah.sql.syntax.tree.ColumnDefinition;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Definition.OnCommit;
import gajah.sql.syntax.tree.Definition.Persistence;
import gajah.sql.syntax.tree.Definition.TableElement;
import gajah.sql.syntax.tree.Definition.TableHeader;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE and its columns. */
final class TableParser {
    private TableParser() {}

    static Persistence persistence(TokenStream in) {
        if (in.accept("local") || in.accept("global") || in.at("temp") || in.at("temporary")) {
            in.expectOneOf("temp", "temporary");
            return Persistence.TEMPORARY;
        }
        return in.accept("unlogged") ? Persistence.UNLOGGED : Persistence.PERMANENT;
    }

    /** What follows CREATE TABLE. */
    static Definition table(TokenStream in, Persistence persistence) {
        boolean ifNotExists = in.ifNotExists();
        QualifiedName name = in.qualifiedName();
        in.refuse("of", "CREATE TABLE OF a type");
        in.refuse("partition", "table partitioning");
        boolean namesOnly =
                in.peek(1).isName() && (in.peek(2).is(",") || in.peek(2).is(")"));
        if (in.at("(") && !namesOnly) {
            List<TableElement> elements = in.parenthesizedOrEmpty(TableParser::element);
            in.refuse("inherits", "table inheritance");
            in.refuse("partition", "table partitioning");
            return new Definition.CreateTable(header(in, name, persistence, ifNotExists), elements);
        }
        List<String> columns = in.optionalNames();
        TableHeader header = header(in, name, persistence, ifNotExists);
        in.expect("as");
        in.refuse("execute", "CREATE TABLE AS EXECUTE");
        Query query = QueryParser.query(in);
        boolean withData = true;
        if (in.accept("with")) {
            withData = !in.accept("no");
            in.expect("data");
        }
        return new Definition.CreateTableAs(header, columns, query, withData);
    }

    private static TableHeader header(
            TokenStream in, QualifiedName name, Persistence persistence, boolean ifNotExists) {
        if (in.accept("using") && !in.name().equals("heap")) {
            throw in.unsupported("a table access method other than heap");
        }
        List<Option> parameters = in.acceptPhrase("without", "oids") ? List.of() : OptionParser.with(in);
        OnCommit onCommit = null;
        if (in.acceptPhrase("on", "commit")) {
            if (in.acceptPhrase("preserve", "rows")) {
                onCommit = OnCommit.PRESERVE_ROWS;
            } else if (in.acceptPhrase("delete", "rows")) {
                onCommit = OnCommit.DELETE_ROWS;
            } else {
                in.expect("drop");
                onCommit = OnCommit.DROP;
            }
        }
        tablespace(in);
        return new TableHeader(name, persistence, ifNotExists, parameters, onCommit);
    }

    /** Everything lives in the default tablespace, which dumps and schema tools often name. */
    static void tablespace(TokenStream in) {
        if (in.accept("tablespace") && !in.name().equals("pg_default")) {
            throw in.unsupported("a tablespace other than pg_default");
        }
    }

    private static TableElement element(TokenStream in) {
        in.refuse("like", "CREATE TABLE (LIKE ...)");
        return ConstraintParser.atTableConstraint(in) ? ConstraintParser.ofTable(in) : column(in);
    }

    static ColumnDefinition column(TokenStream in) {
        Identifier name = in.identifier();
        TypeName type = TypeParser.typeName(in);
        String storage = in.accept("storage") ? nameOrDefault(in) : null;
        String compression = in.accept("compression") ? nameOrDefault(in) : null;
        QualifiedName collation = null;
        List<ConstraintDefinition> constraints = new ArrayList<>();
        while (in.at("collate") || ConstraintParser.atColumnConstraint(in)) {
            if (!in.at("collate")) {
                constraints.add(ConstraintParser.ofColumn(in, name));
            } else if (collation == null) {
                collation = collation(in);
            } else {
                throw TokenStream.invalid("multiple COLLATE clauses not allowed", in.position());
            }
        }
        return new ColumnDefinition(
                name.name(), type, storage, compression, collation, List.copyOf(constraints), name.position());
    }

    static String nameOrDefault(TokenStream in) {
        return in.take(in.at("default") || in.peek().isName());
    }

    static @Nullable QualifiedName collation(TokenStream in) {
        return in.accept("collate") ? in.qualifiedName() : null;
    }
}
