package gajah.sql.plpgsql;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.catalog.Catalog;
import gajah.sql.context.Context;
import gajah.sql.evaluate.FrameLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells whether a program made from these expressions may still run, and on which frames. */
final class Validity {
    private final List<AnalyzedExpression> expressions;
    private final int frameSize;
    private @Nullable Catalog checkedCatalog;
    private int checkedSettings;

    Validity(List<AnalyzedExpression> expressions, FrameLayout layout) {
        this.expressions = expressions;
        frameSize = layout.size();
    }

    /** A few loads: true if nothing has changed since the last check, and the call's frame is large enough. */
    boolean isUnchanged(Activation call) {
        Context context = call.context;
        return checkedCatalog == context.catalog()
                && checkedSettings == context.settings().version()
                && frameSize <= call.slots;
    }

    /** Grows the call's frame, and returns false if a name no longer means what it did. */
    boolean check(Activation call) {
        call.growFrame();
        if (isUnchanged(call)) {
            return true;
        }
        Catalog catalog = call.context.catalog();
        for (AnalyzedExpression expression : expressions) {
            if (!expression.isCurrent(call.context)) {
                return false;
            }
        }
        checkedCatalog = catalog;
        checkedSettings = call.context.settings().version();
        return true;
    }
}
