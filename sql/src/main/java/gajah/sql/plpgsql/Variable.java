package gajah.sql.plpgsql;

import gajah.sql.analyze.SizedType;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A variable and its slot. The slot of a record holds a {@link RecordRow}.
 *
 * @param rowType the fixed columns of a record declared with a table's type; null when it takes those of any row
 */
record Variable(
        String name,
        int slot,
        SizedType type,
        boolean constant,
        boolean notNull,
        @Nullable List<ResultColumn> rowType) {
    Variable(String name, int slot, Type type) {
        this(name, slot, new SizedType(type), false, false, null);
    }

    boolean isRecord() {
        return type.type() == Types.RECORD;
    }
}
