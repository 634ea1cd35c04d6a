package gajah.sql.evaluate;

/** Computes something from a frame's slots into others. Immutable: what it must remember goes in a slot. */
public interface Step {
    void run(Frame frame);
}
