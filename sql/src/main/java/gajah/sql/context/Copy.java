package gajah.sql.context;

import gajah.storage.bytes.ByteSink;

/** A COPY that exchanges data with the client. It has no columns, and its tag is known when the data ends. */
public interface Copy extends Cursor {
    @Override
    boolean isBinary();

    int columnCount();

    /** COPY FROM STDIN. */
    interface In extends Copy {
        /** Data may be cut anywhere. The bytes are not kept. */
        void write(byte[] data, int offset, int length);

        void finish();
    }

    /** COPY TO STDOUT. */
    interface Out extends Copy {
        /** Appends the next row, header or trailer; false, appending nothing, at the end. */
        boolean read(ByteSink out);
    }
}
