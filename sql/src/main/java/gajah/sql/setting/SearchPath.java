package gajah.sql.setting;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The schemas that unqualified names are looked for in, of which only those count that the role may use. */
public record SearchPath(List<String> schemaNames, int roleOid) {
    // Written out because the generated methods cost a bootstrap at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof SearchPath that
                        && roleOid == that.roleOid
                        && schemaNames.equals(that.schemaNames));
    }

    @Override
    public int hashCode() {
        return 31 * schemaNames.hashCode() + roleOid;
    }
}
