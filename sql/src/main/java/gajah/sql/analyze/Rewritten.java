package gajah.sql.analyze;

import gajah.sql.query.QueryTree;
import java.util.List;

/**
 * The statements that rules have made of one. They run in turn, and each sees the changes of those before it.
 *
 * @param returning which of them gives the rows of RETURNING; -1 for none
 * @param counted which of them gives the command tag's count; -1 for none
 */
public record Rewritten(List<QueryTree> steps, int returning, int counted) {}
