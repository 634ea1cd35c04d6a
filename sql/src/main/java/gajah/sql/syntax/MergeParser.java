package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.Modification.Merge;
import gajah.sql.syntax.tree.Modification.Overriding;
import gajah.sql.syntax.tree.WithClause;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** MERGE. */
final class MergeParser {
    private MergeParser() {}

    static Modification merge(TokenStream in, @Nullable WithClause with) {
        in.expect("merge", "into");
        FromItem.Relation table = ModificationParser.table(in);
        in.expect("using");
        FromItem source = FromParser.item(in);
        in.expect("on");
        Expression on = ExpressionParser.expression(in);
        List<Merge.When> whens = new ArrayList<>();
        do {
            whens.add(when(in));
        } while (in.at("when"));
        return new Merge(with, table, source, on, List.copyOf(whens), ModificationParser.returning(in));
    }

    private static Merge.When when(TokenStream in) {
        int position = in.position();
        in.expect("when");
        Merge.Match match = Merge.Match.MATCHED;
        if (in.acceptPhrase("not", "matched")) {
            boolean bySource =
                    in.accept("by") && in.expectOneOf("source", "target").equals("source");
            match = bySource ? Merge.Match.NOT_MATCHED_BY_SOURCE : Merge.Match.NOT_MATCHED_BY_TARGET;
        } else {
            in.expect("matched");
        }
        Expression condition = ExpressionParser.after(in, "and");
        in.expect("then");
        return new Merge.When(match, condition, action(in, match), position);
    }

    private static Merge.Action action(TokenStream in, Merge.Match match) {
        if (in.acceptPhrase("do", "nothing")) {
            return new Merge.DoNothing();
        }
        if (match != Merge.Match.NOT_MATCHED_BY_TARGET) {
            if (in.accept("delete")) {
                return new Merge.DeleteRow();
            }
            in.expect("update", "set");
            return new Merge.UpdateRow(in.list(ModificationParser::setClause));
        }
        in.expect("insert");
        if (in.acceptPhrase("default", "values")) {
            return new Merge.InsertRow(List.of(), Overriding.NONE, List.of());
        }
        List<Modification.Target> columns = in.at("(") ? in.parenthesized(ModificationParser::target) : List.of();
        Overriding overriding = ModificationParser.overriding(in);
        in.expect("values");
        return new Merge.InsertRow(columns, overriding, in.parenthesized(ExpressionParser::expression));
    }
}
