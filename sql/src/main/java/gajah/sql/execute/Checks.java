package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's CHECK constraints, over the new row in the frame. */
final class Checks {
    private final String[] names;
    private final Program[] passes;

    Checks(Compiler compiler, List<QueryTree.Check> checks) {
        names = new String[checks.size()];
        passes = new Program[names.length];
        for (int i = 0; i < names.length; i++) {
            names[i] = checks.get(i).name();
            Expr notFalse = new Expr.Test(checks.get(i).condition(), Expr.Test.Outcome.FALSE, true, Types.BOOL);
            passes[i] = compiler.builder().require(notFalse).build();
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
