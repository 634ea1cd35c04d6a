package gajah.sql.plpgsql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The names that one point of a body can see, newest first. An entry with no variable opens a level, and its name is
 * the level's label.
 */
record Namespace(
        @Nullable Namespace outer,
        @Nullable String name,
        @Nullable Variable variable) {
    /** What a dotted name denotes: a variable, or a field of one. */
    record Reference(Variable variable, @Nullable String field) {}

    static Namespace root(@Nullable String label) {
        return new Namespace(null, label, null);
    }

    Namespace level(@Nullable String label) {
        return new Namespace(this, label, null);
    }

    Namespace with(String newName, Variable newVariable) {
        return new Namespace(this, newName, newVariable);
    }

    boolean declaresInInnermostLevel(String sought) {
        for (Namespace entry = this; entry != null && entry.variable != null; entry = entry.outer) {
            if (sought.equals(entry.name)) {
                return true;
            }
        }
        return false;
    }

    /** Resolves {@code variable}, {@code record.field}, {@code label.variable} or {@code label.record.field}. */
    @Nullable
    Reference find(List<String> parts) {
        int count = parts.size();
        Variable underLabel = null;
        for (Namespace entry = this; entry != null; entry = entry.outer) {
            Variable found = entry.variable;
            boolean first = parts.getFirst().equals(entry.name);
            if (found == null) {
                if (first && underLabel != null && (count == 2 || (count == 3 && underLabel.isRecord()))) {
                    return new Reference(underLabel, count == 3 ? parts.get(2) : null);
                }
                underLabel = null;
            } else if (first && (count == 1 || (count == 2 && found.isRecord()))) {
                return new Reference(found, count == 2 ? parts.get(1) : null);
            } else if (count > 1 && underLabel == null && parts.get(1).equals(entry.name)) {
                underLabel = found;
            }
        }
        return null;
    }
}
