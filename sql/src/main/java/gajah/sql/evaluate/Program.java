package gajah.sql.evaluate;

/** Conditions and computations over a frame. Shared by sessions; turns itself into bytecode once it is hot. */
public final class Program {
    /** Returns false at the first required condition that is not true. */
    public boolean run(Frame frame) {
        throw new UnsupportedOperationException();
    }

    /** True if running it does nothing. */
    public boolean isEmpty() {
        throw new UnsupportedOperationException();
    }
}
