package gajah.storage.buffer;

import java.util.Locale;

/** What a file's pages hold. */
public enum PageKind {
    HEAP,
    INDEX,
    STATUS,
    SUBTRANSACTION;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /**
     * Whether there is one such file, addressed by transaction id. Its pages get no images: redo of their changes is
     * idempotent, and so mends a torn one.
     */
    boolean isTransactionMap() {
        return this == STATUS || this == SUBTRANSACTION;
    }
}
