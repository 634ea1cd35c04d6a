package gajah.benchmarks.curves;

import gajah.benchmarks.harness.Ratios;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Draws a chart. A line's colour says which server it is, and its dashes which variant. */
final class SvgPlot {
    private static final int WIDTH = 720;
    private static final int HEIGHT = 400;
    private static final int LEFT = 90;
    private static final int RIGHT = 690;
    private static final int TOP = 80;
    private static final int BOTTOM = 345;
    private static final int GRID_LINES = 5;

    private final Chart chart;
    private final StringBuilder svg = new StringBuilder();
    private final TreeSet<Long> xs = new TreeSet<>();
    private final double gridStep;

    private SvgPlot(Chart chart) {
        this.chart = chart;
        double highest = 0;
        for (NavigableMap<Long, Double> line : chart.lines.values()) {
            xs.addAll(line.keySet());
            highest = Math.max(highest, Collections.max(line.values()));
        }
        double unit = Math.pow(10, Math.floor(Math.log10(highest / GRID_LINES)));
        gridStep = Math.ceil(highest / GRID_LINES / unit) * unit;
    }

    static String draw(Chart chart) {
        return new SvgPlot(chart).draw();
    }

    private String draw() {
        add("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + WIDTH + " " + HEIGHT
                + "' font-family='sans-serif' font-size='12'>");
        add("<rect width='100%' height='100%' fill='white'/>");
        text(LEFT, 24, "font-size='15' font-weight='bold'", chart.title);
        text((LEFT + RIGHT) / 2, HEIGHT - 14, "text-anchor='middle'", chart.xLabel);
        text(-(TOP + BOTTOM) / 2, 18, "text-anchor='middle' transform='rotate(-90)'", chart.yLabel);
        for (int i = 0; i <= GRID_LINES; i++) {
            long y = y(i * gridStep);
            add("<path d='M" + LEFT + " " + y + "H" + RIGHT + "' stroke='#ddd'/>");
            text(LEFT - 8, y + 4, "text-anchor='end'", Ratios.number(i * gridStep));
        }
        xs.forEach(x -> text(x(x), BOTTOM + 18, "text-anchor='middle'", Ratios.number(x)));
        int[] drawn = new int[2];
        chart.lines.forEach((label, line) -> {
            int server = label.startsWith("Gajah") ? 0 : 1;
            line(label, line, server, drawn[server]++);
        });
        return svg + "</svg>\n";
    }

    private void line(String label, NavigableMap<Long, Double> points, int server, int variant) {
        String style = "fill='none' stroke-width='2.5' stroke='" + (server == 0 ? "#c2410c" : "#336791") + "'"
                + (variant == 0 ? "" : " stroke-dasharray='" + 6 / variant + " 4'");
        StringJoiner path = new StringJoiner(" ");
        points.forEach((x, y) -> path.add(x(x) + "," + y(y)));
        add("<polyline points='" + path + "' " + style + "/>");
        int legendX = LEFT + 290 * server;
        int legendY = 44 + 16 * variant;
        add("<path d='M" + legendX + " " + legendY + "h28' " + style + "/>");
        text(legendX + 34, legendY + 4, "", label);
    }

    private long x(long value) {
        double span = scaled(xs.last()) - scaled(xs.first());
        return Math.round(LEFT + (span == 0 ? 0.5 : (scaled(value) - scaled(xs.first())) / span) * (RIGHT - LEFT));
    }

    private double scaled(long value) {
        return chart.logarithmicX ? Math.log((double) value) : (double) value;
    }

    private long y(double value) {
        return Math.round(BOTTOM - value / (GRID_LINES * gridStep) * (BOTTOM - TOP));
    }

    private void text(long x, long y, String attributes, String words) {
        add("<text x='" + x + "' y='" + y + "' " + attributes + ">"
                + words.replace("&", "&amp;").replace("<", "&lt;") + "</text>");
    }

    private void add(String element) {
        svg.append(element).append('\n');
    }
}
