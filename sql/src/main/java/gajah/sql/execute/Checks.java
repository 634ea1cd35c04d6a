package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Named conditions on the new row in the frame. */
final class Checks {
    private final String[] names;
    private final Program[] passes;

    /** A CHECK constraint lets NULL pass, and a view's condition does not. */
    Checks(Compiler compiler, List<QueryTree.Check> checks, boolean nullPasses) {
        names = new String[checks.size()];
        passes = new Program[names.length];
        for (int i = 0; i < names.length; i++) {
            names[i] = checks.get(i).name();
            Expr condition = checks.get(i).condition();
            passes[i] = compiler.builder()
                    .require(
                            nullPasses
                                    ? new Expr.Test(condition, Expr.Test.Outcome.FALSE, true, Types.BOOL)
                                    : condition)
                    .build();
        }
    }

    /** The name of the first one that the row fails, if any. */
    @Nullable
    String firstFailed(Frame frame) {
        for (int i = 0; i < passes.length; i++) {
            if (!passes[i].run(frame)) {
                return names[i];
            }
        }
        return null;
    }
}
