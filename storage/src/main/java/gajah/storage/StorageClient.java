package gajah.storage;

import gajah.storage.recovery.ClientState;

/**
 * The layer above, whose own state (the catalog, sequences) is made durable by checkpoints, by commit attachments and
 * by {@link Storage#logState}.
 */
public interface StorageClient extends ClientState {}
