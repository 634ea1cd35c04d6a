package gajah.sql.function.extension;

import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An extension that can be created, at the version of PostgreSQL's whose interface it has. */
public record BundledExtension(String name, String version, String description, List<Type> types) {
    public static final String STATEMENT_STATISTICS = "pg_stat_statements";

    public static final String TRIGRAMS = "pg_trgm";

    public static final List<BundledExtension> ALL = List.of(
            new BundledExtension(TRIGRAMS, "1.6", "similarity of texts, and indexes for it and for LIKE", List.of()),
            new BundledExtension("btree_gin", "1.3", "plain types as keys of GIN indexes", List.of()),
            new BundledExtension(
                    "btree_gist", "1.8", "plain types as keys of GiST indexes and exclusion constraints", List.of()),
            new BundledExtension("citext", "1.8", "text that ignores case in comparisons", List.of(Types.CITEXT)),
            new BundledExtension("hstore", "1.8", "sets of pairs of a key and a value", List.of(Types.HSTORE)),
            new BundledExtension(STATEMENT_STATISTICS, "1.12", "how often statements run, and for how long", List.of()),
            new BundledExtension("pgcrypto", "1.4", "digests, password hashes, ciphers and random bytes", List.of()),
            new BundledExtension("uuid-ossp", "1.1", "UUIDs of versions 1, 3, 4 and 5", List.of()));

    /** The operator that an extension's function serves, if any, given the body of its routine. */
    public static @Nullable String operatorOf(String body) {
        return switch (body.substring(body.indexOf('.') + 1)) {
            case "fetchval", "slice_array" -> "->";
            case "exist" -> "?";
            case "exists_any" -> "?|";
            case "exists_all" -> "?&";
            case "hs_contains" -> "@>";
            case "hs_contained" -> "<@";
            case "hs_concat" -> "||";
            case "delete" -> "-";
            case "hstore_to_array" -> "%%";
            case "hstore_to_matrix" -> "%#";
            case "populate_record" -> "#=";
            case "hstore_eq" -> "=";
            case "hstore_ne" -> "<>";
            case "similarity_op" -> "%";
            case "similarity_dist" -> "<->";
            case "word_similarity_op" -> "<%";
            case "word_similarity_commutator_op" -> "%>";
            case "word_similarity_dist_op" -> "<<->";
            case "word_similarity_dist_commutator_op" -> "<->>";
            case "strict_word_similarity_op" -> "<<%";
            case "strict_word_similarity_commutator_op" -> "%>>";
            case "strict_word_similarity_dist_op" -> "<<<->";
            case "strict_word_similarity_dist_commutator_op" -> "<->>>";
            default -> null;
        };
    }

    public static @Nullable BundledExtension named(String name) {
        return ALL.stream()
                .filter(extension -> extension.name.equals(name))
                .findFirst()
                .orElse(null);
    }
}
