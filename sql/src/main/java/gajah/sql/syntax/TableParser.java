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
import gajah.sql.syntax.tree.PartitionValues;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
        if (in.accept("of")) {
            List<TableElement> elements = new ArrayList<>(List.of(new Definition.OfType(typeOfTable(in))));
            elements.addAll(PartitionParser.elements(in));
            Definition.PartitionBy key = PartitionParser.key(in);
            return new Definition.CreateTable(
                    header(in, name, persistence, ifNotExists), List.copyOf(elements), List.of(), null, key);
        }
        if (in.acceptPhrase("partition", "of")) {
            List<QualifiedName> parent = List.of(in.qualifiedName());
            List<TableElement> elements = PartitionParser.elements(in);
            PartitionValues values = PartitionParser.values(in);
            Definition.PartitionBy key = PartitionParser.key(in);
            return new Definition.CreateTable(
                    header(in, name, persistence, ifNotExists), elements, parent, values, key);
        }
        boolean namesOnly =
                in.peek(1).isName() && (in.peek(2).is(",") || in.peek(2).is(")"));
        if (in.at("(") && !namesOnly) {
            List<TableElement> elements = in.parenthesizedOrEmpty(TableParser::element);
            List<QualifiedName> parents =
                    in.accept("inherits") ? in.parenthesized(TokenStream::qualifiedName) : List.of();
            Definition.PartitionBy key = PartitionParser.key(in);
            return new Definition.CreateTable(header(in, name, persistence, ifNotExists), elements, parents, null, key);
        }
        List<String> columns = in.optionalNames();
        TableHeader header = header(in, name, persistence, ifNotExists);
        in.expect("as");
        Statement query = in.at("execute") ? SessionParser.execute(in) : QueryParser.query(in);
        return new Definition.CreateTableAs(header, columns, query, withData(in));
    }

    static TypeName typeOfTable(TokenStream in) {
        return new TypeName(in.qualifiedName(), List.of(), 0, false, false);
    }

    static Definition materializedView(TokenStream in, Persistence persistence) {
        boolean ifNotExists = in.ifNotExists();
        QualifiedName name = in.qualifiedName();
        List<String> columns = in.optionalNames();
        TableHeader header = header(in, name, persistence, ifNotExists);
        in.expect("as");
        return new Definition.CreateMaterializedView(
                header, columns, QueryParser.withoutInto(in, "a materialized view"), withData(in));
    }

    static boolean withData(TokenStream in) {
        if (!in.accept("with")) {
            return true;
        }
        boolean withData = !in.accept("no");
        in.expect("data");
        return withData;
    }

    private static TableHeader header(
            TokenStream in, QualifiedName name, Persistence persistence, boolean ifNotExists) {
        if (in.accept("using")) {
            Placement.requireTableMethod(in.name());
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

    static void tablespace(TokenStream in) {
        if (in.accept("tablespace")) {
            Placement.requireTablespace(in.name());
        }
    }

    private static TableElement element(TokenStream in) {
        if (in.accept("like")) {
            return like(in);
        }
        return ConstraintParser.atTableConstraint(in) ? ConstraintParser.ofTable(in) : column(in);
    }

    private static TableElement like(TokenStream in) {
        String[] parts = {
            "comments",
            "compression",
            "constraints",
            "defaults",
            "generated",
            "identity",
            "indexes",
            "statistics",
            "storage"
        };
        QualifiedName table = in.qualifiedName();
        Set<String> including = new HashSet<>();
        while (in.at("including") || in.at("excluding")) {
            boolean included = in.next().is("including");
            List<String> named = in.accept("all") ? List.of(parts) : List.of(in.expectOneOf(parts));
            if (included) {
                including.addAll(named);
            } else {
                named.forEach(including::remove);
            }
        }
        return new Definition.LikeTable(table, Set.copyOf(including));
    }

    static ColumnDefinition column(TokenStream in) {
        return column(in, in.identifier());
    }

    /** What follows a column's name. */
    static ColumnDefinition column(TokenStream in, Identifier name) {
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
