package gajah.sql.plan.explain;

import gajah.sql.plan.Node;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What EXPLAIN shows.
 *
 * @param measurements null if the plan was not run
 */
public record ExplainOptions(
        boolean costs,
        boolean timing,
        boolean verbose,
        @Nullable IdentityHashMap<Node, Measurement> measurements) {}
