package gajah.sql.plan;

/** What a node is expected to cost, in units of reading one page, and to return. */
public record Estimate(double startupCost, double totalCost, double rows, int widthBytes) {
    private static final double MAX_ROWS = 1e100;

    public Estimate {
        rows = Math.clamp(rows, 1, MAX_ROWS);
    }

    /** The cost of the first so many rows. */
    double costOf(double wantedRows) {
        return startupCost + (totalCost - startupCost) * Math.min(1, wantedRows / rows);
    }

    /** After more work on each row as it passes. */
    Estimate streamed(double costPerRow, double newRows) {
        return new Estimate(startupCost, totalCost + rows * costPerRow, newRows, widthBytes);
    }

    /** After more work on all rows, before the first is returned. */
    Estimate gathered(double costPerRow, double newRows) {
        double startup = totalCost + rows * costPerRow;
        return new Estimate(startup, startup + newRows * Costs.ROW, newRows, widthBytes);
    }
}
