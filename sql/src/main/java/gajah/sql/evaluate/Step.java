package gajah.sql.evaluate;

/** Computes something from a frame's slots into others. Immutable: what it must remember goes in a slot. */
public interface Step {
    void run(Frame frame);

    /**
     * A record that generated code holds as a constant, so that the JIT folds its slots and types into the code.
     * Programs share their class only if these are equal.
     */
    interface Folded extends Step {}
}
