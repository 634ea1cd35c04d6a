package gajah.sql.largeobject;

import gajah.sql.type.codec.DataErrors;

/** An open object, and a position in it. */
final class Descriptor {
    final Pages pages;
    final boolean writable;
    long position;

    Descriptor(Pages pages, boolean writable) {
        this.pages = pages;
        this.writable = writable;
    }

    long seek(long offset, int whence) {
        long target = offset
                + switch (whence) {
                    case 0 -> 0;
                    case 1 -> position;
                    case 2 -> pages.size();
                    default -> throw DataErrors.invalidParameter("invalid whence setting: " + whence);
                };
        if (target < 0 || target > Pages.MAX_BYTES) {
            throw DataErrors.invalidParameter("invalid large object seek target: " + target);
        }
        position = target;
        return target;
    }
}
