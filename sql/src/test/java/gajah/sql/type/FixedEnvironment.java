package gajah.sql.type;

import gajah.sql.type.time.Formats;

/** A session with the given formats, whose clock stands at 2000-01-01. */
record FixedEnvironment(Formats formats) implements Environment {
    static final FixedEnvironment DEFAULT = new FixedEnvironment(Formats.DEFAULT);

    @Override
    public long transactionTimestamp() {
        return 0;
    }

    @Override
    public long statementTimestamp() {
        return 0;
    }

    @Override
    public void checkInterrupt() {}
}
