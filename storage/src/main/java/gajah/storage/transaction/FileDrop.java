package gajah.storage.transaction;

import java.util.function.LongConsumer;

/** The one kind of action that a prepared transaction keeps through a restart. */
public record FileDrop(long fileId, LongConsumer dropper) implements Runnable {
    @Override
    public void run() {
        dropper.accept(fileId);
    }
}
