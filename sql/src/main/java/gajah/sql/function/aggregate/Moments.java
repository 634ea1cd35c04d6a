package gajah.sql.function.aggregate;

import gajah.sql.function.number.FloatFunctions;

/** The count and sum of some floats, and the sum of their squared distances from their mean. */
final class Moments {
    private double count;
    private double sum;
    private double squares;

    /** Returns the value's distance from the mean, times the count: NaN once a value was not finite. */
    double add(double value) {
        count++;
        sum = FloatFunctions.add(sum, value);
        return Double.isFinite(sum) ? value * count - sum : Double.NaN;
    }

    /** What the product of two results of {@link #add} is divided by. */
    double pairs() {
        return Math.max(1, count * (count - 1));
    }

    void addSquare(double square) {
        squares = FloatFunctions.checked(squares + square, false, true);
    }

    double count() {
        return count;
    }

    double sum() {
        return sum;
    }

    double mean() {
        return sum / count;
    }

    double squares() {
        return squares;
    }
}
