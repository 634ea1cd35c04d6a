package gajah.sql.syntax.tree;

import java.util.List;

/** FOR VALUES, or DEFAULT. MINVALUE and MAXVALUE arrive as column references. */
public sealed interface PartitionValues {
    record Default() implements PartitionValues {}

    record In(List<Expression> values) implements PartitionValues {}

    record FromTo(List<Expression> from, List<Expression> to) implements PartitionValues {}

    record Hash(int modulus, int remainder) implements PartitionValues {}
}
