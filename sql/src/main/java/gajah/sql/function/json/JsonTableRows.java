package gajah.sql.function.json;

import gajah.sql.routine.RowSource;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.json.Jsonb;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The rows of JSON_TABLE. An item is joined to the rows of each of its nested paths in turn, or stands alone if they
 * have none. A row holds, for each path that it comes from, the item and its number.
 */
final class JsonTableRows implements RowSource {
    /** The items that one path found in one value, and how far they have been read. */
    private static final class Scan {
        final int path;
        final List<Jsonb> items;
        int number;
        /** The next path that may be nested in this one. */
        int candidate = Integer.MAX_VALUE;

        boolean itemHasRow = true;

        Scan(int path, List<Jsonb> items) {
            this.path = path;
            this.items = items;
        }

        byte[] item() {
            return items.get(number - 1).toValue();
        }
    }

    private final Environment environment;
    private final ArrayValue paths;
    private final ArrayValue parents;
    private final Map<String, Object> variables;
    private final boolean raises;
    private final List<Scan> open = new ArrayList<>();

    JsonTableRows(
            Environment environment,
            byte[] jsonb,
            ArrayValue paths,
            ArrayValue parents,
            Map<String, Object> variables,
            boolean raises) {
        if (paths.size() == 0 || paths.size() != parents.size() || paths.hasNulls() || parents.hasNulls()) {
            throw DataErrors.invalidParameter("each path must have a parent");
        }
        this.environment = environment;
        this.paths = paths;
        this.parents = parents;
        this.variables = variables;
        this.raises = raises;
        open.add(scan(0, jsonb));
    }

    private Scan scan(int path, byte[] jsonb) {
        List<Object> items = new ArrayList<>();
        try {
            new PathEvaluator(environment, jsonb, (byte[]) paths.elements().object(path), variables::get, true)
                    .addAll(items);
        } catch (DatabaseException e) {
            PathFunctions.passOver(e, !raises);
            items.clear();
        }
        return new Scan(path, items.stream().map(PathEvaluator::toJsonb).toList());
    }

    @Override
    public boolean next(Values out, int slot) {
        while (!open.isEmpty()) {
            Scan scan = open.getLast();
            if (scan.candidate < paths.size()) {
                int path = scan.candidate++;
                if (parents.elements().longs[path] == scan.path + 1) {
                    open.add(scan(path, scan.item()));
                }
            } else if (!scan.itemHasRow) {
                write(out, slot);
                return true;
            } else if (scan.number < scan.items.size()) {
                scan.number++;
                scan.candidate = scan.path + 1;
                scan.itemHasRow = false;
            } else {
                open.removeLast();
            }
        }
        return false;
    }

    private void write(Values out, int slot) {
        Values items = new Values(paths.size());
        Values numbers = new Values(paths.size());
        for (Scan scan : open) {
            scan.itemHasRow = true;
            items.setObject(scan.path, scan.item());
            numbers.setLong(scan.path, scan.number);
        }
        out.setObject(slot, ArrayValue.of(Types.JSONB, items));
        out.setObject(slot + 1, ArrayValue.of(Types.INT4, numbers));
    }
}
