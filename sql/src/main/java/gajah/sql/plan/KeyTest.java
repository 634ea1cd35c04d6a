package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.routine.Comparison;

/** A condition that compares an index's key, given by its number, with a constant or a parameter. */
public record KeyTest(int key, Comparison comparison, Expr value, Expr condition) {}
