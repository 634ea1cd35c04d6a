package gajah.storage.wal;

import gajah.storage.bytes.Bytes;
import gajah.storage.file.FileSystem;
import gajah.storage.file.RandomFile;
import java.util.function.Consumer;

/** Changes the records of a closed directory's log, and mends their checksums. */
public final class LogEditor {
    private LogEditor() {}

    /** The edit gets each intact record that lies within one segment, and may change its bytes but not its length. */
    public static void edit(FileSystem files, int segmentBytes, Consumer<WalRecord> edit) {
        for (long number : new Segments(files, segmentBytes).existing()) {
            try (RandomFile file = files.open(Segments.path(number))) {
                byte[] bytes = new byte[(int) file.size()];
                file.read(0, bytes, 0, bytes.length);
                editSegment(bytes, number * segmentBytes, edit);
                file.write(0, bytes, 0, bytes.length);
                file.sync();
            }
        }
    }

    private static void editSegment(byte[] bytes, long startLsn, Consumer<WalRecord> edit) {
        WalRecord record = new WalRecord();
        for (int at = 0; at + RecordFormat.HEADER_BYTES <= bytes.length; at++) {
            int length = Bytes.getInt(bytes, at);
            if (RecordFormat.isPlausible(bytes, at, startLsn + at) && length <= bytes.length - at) {
                record.pointAt(bytes, at, length, startLsn + at);
                if (record.hasValidChecksum()) {
                    edit.accept(record);
                    int body = RecordFormat.bodyChecksum(bytes, at, length);

                    Bytes.putInt(
                            bytes, at + RecordFormat.CHECKSUM, RecordFormat.checksum(body, startLsn + at, bytes, at));
                    at += length - 1;
                }
            }
        }
    }

    /** Makes the record's images part of its payload, so that redo changes the pages as it finds them. */
    public static void disownImages(WalRecord record) {
        int end = record.offset() + (int) (record.endLsn() - record.lsn());
        for (int page = 0; page < record.pageCount(); page++) {
            if (record.imageLength(page) > 0) {
                int reference = end - (record.pageCount() - page) * RecordFormat.PAGE_REFERENCE_BYTES;
                Bytes.putShort(record.bytes(), reference, RecordFormat.PAGE_CHANGED);
            }
        }
    }
}
