package gajah.sql.type;

/** A point in the plane. */
public record Point(double x, double y) {}
