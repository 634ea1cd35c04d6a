package gajah.sql.catalog;

import gajah.sql.routine.Routine;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An extension in a database. Its members are ordinary types and routines, which are dropped only with it. */
public record InstalledExtension(int oid, String name, int schemaOid, String version, List<Integer> memberOids)
        implements CatalogObject {
    /** The language of a member routine. Its body is the extension's name, a point, and the function's name there. */
    public static final String LANGUAGE = "internal";

    @Override
    public List<Integer> references() {
        List<Integer> references = new ArrayList<>(memberOids);
        references.add(schemaOid);
        return references;
    }

    /**
     * The schema that PostgreSQL has a built-in in. The operators and aggregates of citext are found on any path here,
     * but dumps name them by the extension's schema: unqualified, PostgreSQL would take those of text.
     */
    public static int schemaOf(Catalog catalog, Routine builtin) {
        return !builtin.parameterTypes().isEmpty()
                        && builtin.parameterTypes().getFirst() == Types.CITEXT
                        && catalog.definer(Types.CITEXT.oid()) instanceof UserType citext
                ? citext.schemaOid()
                : builtin.schemaOid();
    }

    /** The extension that the object is a member of, if any. */
    public static @Nullable InstalledExtension owning(Catalog catalog, int oid) {
        for (CatalogObject dependent : catalog.dependents(oid)) {
            if (dependent instanceof InstalledExtension extension && extension.memberOids.contains(oid)) {
                return extension;
            }
        }
        return null;
    }
}
