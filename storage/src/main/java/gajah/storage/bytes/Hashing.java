package gajah.storage.bytes;

/** What the hash tables and checksums of all layers share. */
public final class Hashing {
    /**
     * 2<sup>64</sup> divided by the golden ratio. A product with it spreads neighbouring numbers over the high bits.
     * Stored checksums depend on it.
     */
    public static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Hashing() {}
}
