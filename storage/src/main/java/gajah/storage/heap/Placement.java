package gajah.storage.heap;

/** Where an update put the new version. Reused between updates. */
public final class Placement {
    public long address;

    /** False when the old version's index entries lead to the new one too. */
    public boolean needsIndexEntries;
}
