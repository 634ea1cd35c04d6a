package gajah.sql.syntax;

import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.PartitionValues;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The clauses of partitioning. */
final class PartitionParser {
    private PartitionParser() {}

    static Definition.@Nullable PartitionBy key(TokenStream in) {
        if (!in.acceptPhrase("partition", "by")) {
            return null;
        }
        return new Definition.PartitionBy(in.name(), in.parenthesized(IndexParser::element));
    }

    /** The parenthesized part of PARTITION OF, if there is one. */
    static List<Definition.TableElement> elements(TokenStream in) {
        return in.at("(") ? in.parenthesized(PartitionParser::element) : List.of();
    }

    private static Definition.TableElement element(TokenStream in) {
        if (ConstraintParser.atTableConstraint(in)) {
            return ConstraintParser.ofTable(in);
        }
        Identifier name = in.identifier();
        in.acceptPhrase("with", "options");
        List<ConstraintDefinition> constraints = new ArrayList<>();
        // As in PostgreSQL, a partition keeps its parent's collation whatever is written.
        while (TableParser.collation(in) != null || ConstraintParser.atColumnConstraint(in)) {
            if (ConstraintParser.atColumnConstraint(in)) {
                constraints.add(ConstraintParser.ofColumn(in, name));
            }
        }
        return new Definition.ColumnOptions(name.name(), List.copyOf(constraints));
    }

    static PartitionValues values(TokenStream in) {
        if (in.accept("default")) {
            return new PartitionValues.Default();
        }
        in.expect("for", "values");
        return switch (in.expectOneOf("in", "from", "with")) {
            case "in" -> new PartitionValues.In(expressions(in));
            case "from" -> {
                List<Expression> from = expressions(in);
                in.expect("to");
                yield new PartitionValues.FromTo(from, expressions(in));
            }
            default -> hash(in);
        };
    }

    private static List<Expression> expressions(TokenStream in) {
        in.expect("(");
        List<Expression> values = PrimaryParser.expressions(in);
        in.expect(")");
        return values;
    }

    private static PartitionValues hash(TokenStream in) {
        Map<String, Integer> given = new HashMap<>();
        in.expect("(");
        do {
            int position = in.position();
            String word = in.expectOneOf("modulus", "remainder");
            if (given.put(word, in.integer()) != null) {
                throw new DatabaseException(
                                SqlState.DUPLICATE_OBJECT, word + " for hash partition provided more than once")
                        .at(position);
            }
        } while (in.accept(","));
        in.expect(")");
        Integer modulus = given.get("modulus");
        Integer remainder = given.get("remainder");
        if (modulus == null || remainder == null) {
            throw TokenStream.invalid(
                    (modulus == null ? "modulus" : "remainder") + " for hash partition must be specified", 0);
        }
        return new PartitionValues.Hash(modulus, remainder);
    }

    /** ATTACH or DETACH PARTITION; null if neither is here. */
    static @Nullable AlterAction action(TokenStream in, Definition.ObjectKind kind) {
        if (in.acceptPhrase("attach", "partition")) {
            return new AlterAction.AttachPartition(
                    in.qualifiedName(), kind == Definition.ObjectKind.INDEX ? null : values(in));
        }
        if (!in.acceptPhrase("detach", "partition")) {
            return null;
        }
        QualifiedName name = in.qualifiedName();
        return new AlterAction.DetachPartition(
                name,
                in.accept("concurrently")
                        ? AlterAction.DetachPartition.Mode.CONCURRENTLY
                        : in.accept("finalize")
                                ? AlterAction.DetachPartition.Mode.FINALIZE
                                : AlterAction.DetachPartition.Mode.AT_ONCE);
    }
}
