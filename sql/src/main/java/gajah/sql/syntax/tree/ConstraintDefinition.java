package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constraint of a table or a column. One written on a column lists that column as if it were the table's. */
public record ConstraintDefinition(@Nullable String name, Rule rule, Attributes attributes, int position)
        implements Definition.TableElement {
    public record Attributes(
            boolean deferrable, boolean initiallyDeferred, boolean notValid, boolean noInherit, boolean notEnforced) {
        public static final Attributes NONE = new Attributes(false, false, false, false, false);
    }

    public sealed interface Rule {}

    public record NotNull(String column) implements Rule {}

    /** The word NULL after a column's type. */
    public record AllowNull() implements Rule {}

    public record DefaultValue(SourceExpression value) implements Rule {}

    public record Check(SourceExpression condition) implements Rule {}

    /** GENERATED ALWAYS or BY DEFAULT AS IDENTITY, with the options of {@link Definition.CreateSequence}. */
    public record Identity(boolean always, @Nullable TypeName type, List<Option> options) implements Rule {}

    public record Generated(SourceExpression value, boolean stored) implements Rule {}

    /** UNIQUE or PRIMARY KEY. With USING INDEX it names an index and no columns. */
    public record Unique(
            boolean primary,
            List<Identifier> columns,
            List<Identifier> include,
            boolean withoutOverlaps,
            boolean nullsNotDistinct,
            List<Option> parameters,
            @Nullable String existingIndex)
            implements Rule {}

    public record Exclude(
            String method,
            List<Element> elements,
            List<Identifier> include,
            List<Option> parameters,
            @Nullable SourceExpression where)
            implements Rule {
        public record Element(IndexElement key, QualifiedName operator) {}
    }

    public record ForeignKey(
            List<Identifier> columns,
            QualifiedName table,
            List<Identifier> referenced,
            boolean period,
            boolean referencedPeriod,
            boolean matchFull,
            Action onUpdate,
            Action onDelete,
            List<Identifier> onDeleteColumns)
            implements Rule {}

    public enum Action {
        NO_ACTION,
        RESTRICT,
        CASCADE,
        SET_NULL,
        SET_DEFAULT
    }
}
