package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements on statistics objects, operator classes and families, and ALTER OPERATOR. */
public sealed interface AuxiliaryCommand {
    /** As the client is told. */
    String tag();

    /**
     * An object that a statement names.
     *
     * @param kind as messages have it
     * @param method of an operator class or family; else ""
     * @param left an operator's left operand
     */
    record Target(
            String kind,
            QualifiedName name,
            String method,
            @Nullable TypeName left,
            @Nullable TypeName right) {
        public static final String OPERATOR = "operator";
    }

    /**
     * An item of an operator class or family. One that is to be dropped has no name.
     *
     * @param kind operator, function or storage
     * @param types the operands, or what stands for them; for storage the one type
     * @param parameters a function's, if they are given
     */
    record Item(
            String kind,
            int number,
            @Nullable QualifiedName name,
            List<TypeName> types,
            @Nullable List<Definition.FunctionParameter> parameters,
            boolean forOrdering) {}

    record CreateStatistics(
            String tag,
            @Nullable QualifiedName name,
            boolean ifNotExists,
            List<String> kinds,
            List<IndexElement> keys,
            QualifiedName table)
            implements AuxiliaryCommand {}

    record CreateEventTrigger(String tag, String name, String event, List<String> tags, QualifiedName function)
            implements AuxiliaryCommand {}

    record CreateFamily(String tag, Target family) implements AuxiliaryCommand {}

    record CreateClass(
            String tag,
            Target defined,
            boolean isDefault,
            TypeName type,
            @Nullable QualifiedName family,
            List<Item> items)
            implements AuxiliaryCommand {}

    record AlterFamily(String tag, Target family, boolean adding, List<Item> items) implements AuxiliaryCommand {}

    record AlterOperator(String tag, Target operator, List<Definition.Attribute> attributes)
            implements AuxiliaryCommand {}

    /** The action is a new name, schema or owner, a statistics target, or when an event trigger fires. */
    record Alter(String tag, Target target, boolean ifExists, AlterAction action) implements AuxiliaryCommand {}

    record Drop(String tag, List<Target> targets, boolean ifExists, boolean cascade) implements AuxiliaryCommand {}

    record Comment(String tag, Target target, @Nullable String text) implements AuxiliaryCommand {}
}
