package gajah.sql.type;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** pg_node_tree: text that only the system catalogs make, for pg_get_expr to read. */
final class NodeTreeType extends TextType {
    NodeTreeType() {
        super(194, 0, "pg_node_tree", "pg_node_tree", TypeCategory.INTERNAL);
    }

    @Override
    byte[] accept(byte[] text, int offset, int length, int typmod) {
        throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "cannot accept a value of type pg_node_tree");
    }
}
