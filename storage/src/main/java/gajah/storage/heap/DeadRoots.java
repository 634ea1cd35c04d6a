package gajah.storage.heap;

import java.util.Arrays;
import java.util.BitSet;

/** The dead roots that one round of vacuum frees, in ascending order, each with the link that it passed on. */
final class DeadRoots {
    private long[] addresses = new long[64];
    private long[] links = new long[64];
    private final BitSet pages = new BitSet();
    private int count;
    private boolean hasStubs;

    void add(long address, long link, boolean isStub) {
        if (count == addresses.length) {
            addresses = Arrays.copyOf(addresses, 2 * count);
            links = Arrays.copyOf(links, 2 * count);
        }
        addresses[count] = address;
        links[count++] = link;
        pages.set(RowAddress.page(address));
        hasStubs |= isStub;
    }

    int count() {
        return count;
    }

    long address(int index) {
        return addresses[index];
    }

    boolean hasStubs() {
        return hasStubs;
    }

    boolean contains(long address) {
        return indexOf(address) >= 0;
    }

    /** Follows a link past all of these roots, remembering whether the key changed on the way. */
    long bypass(long link) {
        long result = link;
        // Stubs that nothing reaches may point anywhere, so the walk is bounded.
        for (int hops = 0; hops <= count; hops++) {
            int index = indexOf(Link.next(result));
            if (index < 0) {
                return result;
            }
            result = Link.of(
                    Link.next(links[index]), (Link.flags(result) | Link.flags(links[index])) & Link.KEY_CHANGED);
        }
        return Link.ROW_ENDED;
    }

    void clear() {
        count = 0;
        hasStubs = false;
        pages.clear();
    }

    private int indexOf(long address) {
        return pages.get(RowAddress.page(address)) ? Arrays.binarySearch(addresses, 0, count, address) : -1;
    }
}
