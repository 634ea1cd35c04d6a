package gajah.sql.plan;

import gajah.sql.query.Expr;
import java.util.List;

/** An entry of WITH that is computed once, as far as its readers need it. */
public record CommonPlan(int id, String name, Node root, List<Expr.ColumnRef> columns, List<String> columnNames) {}
