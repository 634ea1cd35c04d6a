package gajah.sql.plpgsql;

/** An instruction that is ready to run. */
@FunctionalInterface
interface Action {
    int NEXT = 0;
    int RETURN = -1;

    /** Returns {@link #NEXT}, {@link #RETURN}, or the signal of an EXIT or CONTINUE that is on its way out. */
    int run(Activation call);

    static int exit(int label) {
        return 2 * label + 1;
    }

    static int goOn(int label) {
        return 2 * label + 2;
    }
}
