package gajah.sql.largeobject;

import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.type.Privilege;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The functions that clients call, in SQL or through the protocol's function call. */
public final class LargeObjectFunctions {
    private static final int WRITE_MODE = 0x20000;
    private static final int READ_MODE = 0x40000;
    private static final int FILE_PIECE_BYTES = 128 * Pages.PAGE_BYTES;

    private LargeObjectFunctions() {}

    private static LargeObjects writing(Context context, String function) {
        context.requireWritable(function);
        return LargeObjects.of(context);
    }

    @Builtin("lo_create(oid) -> oid #715")
    public static long create(Context context, int oid) {
        return Integer.toUnsignedLong(writing(context, "lo_create()").create(oid));
    }

    /** The mode has long meant nothing. */
    @Builtin("lo_creat(int4) -> oid #957")
    public static long createWithMode(Context context, int mode) {
        return writing(context, "lo_creat()").create(0);
    }

    @Builtin("lo_from_bytea(oid, bytea) -> oid #3457")
    public static long createFrom(Context context, int wantedOid, byte[] bytes) {
        LargeObjects objects = writing(context, "lo_from_bytea()");
        int oid = objects.create(wantedOid);
        objects.pages(oid, null).write(0, bytes);
        return Integer.toUnsignedLong(oid);
    }

    @Builtin("lo_unlink(oid) #964")
    public static int unlink(Context context, int oid) {
        writing(context, "lo_unlink()").unlink(oid);
        return 1;
    }

    @Builtin("lo_open(oid, int4) #952")
    public static int open(Context context, int oid, int mode) {
        if ((mode & (WRITE_MODE | READ_MODE)) == 0) {
            throw DataErrors.invalidParameter("invalid flags for opening a large object: " + mode);
        }
        boolean writable = (mode & WRITE_MODE) != 0;
        return (writable ? writing(context, "lo_open(INV_WRITE)") : LargeObjects.of(context)).open(oid, writable);
    }

    @Builtin("lo_close(int4) #953")
    public static int close(Context context, int descriptor) {
        LargeObjects.of(context).close(descriptor);
        return 0;
    }

    @Builtin("loread(int4, int4) -> bytea #954")
    public static byte[] read(Context context, int number, int length) {
        Descriptor descriptor = LargeObjects.of(context).descriptor(number);
        byte[] bytes = descriptor.pages.read(descriptor.position, Math.max(0, length));
        descriptor.position += bytes.length;
        return bytes;
    }

    @Builtin("lowrite(int4, bytea) #955")
    public static int write(Context context, int number, byte[] bytes) {
        Descriptor descriptor = writing(context, "lowrite()").forWriting(number);
        descriptor.pages.write(descriptor.position, bytes);
        descriptor.position += bytes.length;
        return bytes.length;
    }

    @Builtin("lo_lseek64(int4, int8, int4) #3170")
    public static long seek(Context context, int descriptor, long offset, int whence) {
        return LargeObjects.of(context).descriptor(descriptor).seek(offset, whence);
    }

    @Builtin("lo_lseek(int4, int4, int4) #956")
    public static int seekNear(Context context, int descriptor, int offset, int whence) {
        return narrow(seek(context, descriptor, offset, whence), "lo_lseek", descriptor);
    }

    @Builtin("lo_tell64(int4) #3171")
    public static long tell(Context context, int descriptor) {
        return LargeObjects.of(context).descriptor(descriptor).position;
    }

    @Builtin("lo_tell(int4) #958")
    public static int tellNear(Context context, int descriptor) {
        return narrow(tell(context, descriptor), "lo_tell", descriptor);
    }

    private static int narrow(long position, String function, int descriptor) {
        if (position > Integer.MAX_VALUE) {
            throw new DatabaseException(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                    function + " result out of range for large-object descriptor " + descriptor);
        }
        return (int) position;
    }

    @Builtin({"lo_truncate(int4, int4) #1004", "lo_truncate64(int4, int8) #3172"})
    public static int truncate(Context context, int descriptor, long length) {
        writing(context, "lo_truncate()").forWriting(descriptor).pages.truncate(length);
        return 0;
    }

    @Builtin("lo_get(oid) -> bytea #3458")
    public static byte[] get(Context context, int oid) {
        return piece(context, oid, 0, Long.MAX_VALUE);
    }

    @Builtin("lo_get(oid, int8, int4) -> bytea #3459")
    public static byte[] getPiece(Context context, int oid, long position, int length) {
        if (length < 0) {
            throw DataErrors.invalidParameter("requested length cannot be negative");
        }
        return piece(context, oid, position, length);
    }

    private static byte[] piece(Context context, int oid, long position, long length) {
        Pages pages = LargeObjects.of(context).pages(oid, context.view(), Privilege.SELECT);
        return pages.read(new Descriptor(pages, false).seek(position, 0), length);
    }

    @Builtin("lo_put(oid, int8, bytea) #3460")
    public static void put(Context context, int oid, long position, byte[] bytes) {
        LargeObjects objects = writing(context, "lo_put()");
        Pages pages = objects.pages(oid, null, Privilege.SELECT, Privilege.UPDATE);
        objects.lock(oid);
        pages.write(new Descriptor(pages, true).seek(position, 0), bytes);
    }

    @Builtin("lo_import(text) -> oid #764")
    public static long importFile(Context context, String path) {
        return importFileAs(context, path, 0);
    }

    @Builtin("lo_import(text, oid) -> oid #767")
    public static long importFileAs(Context context, String path, int wantedOid) {
        LargeObjects objects = writing(context, "lo_import()");
        try (InputStream in = Files.newInputStream(Path.of(path))) {
            Pages pages = objects.pages(objects.create(wantedOid), null);
            long position = 0;
            for (byte[] piece = in.readNBytes(FILE_PIECE_BYTES);
                    piece.length > 0;
                    piece = in.readNBytes(FILE_PIECE_BYTES)) {
                pages.write(position, piece);
                position += piece.length;
            }
            return Integer.toUnsignedLong(pages.oid());
        } catch (IOException e) {
            throw fileError("read", path, e);
        }
    }

    @Builtin("lo_export(oid, text) #765")
    public static int exportFile(Context context, int oid, String path) {
        Pages pages = LargeObjects.of(context).pages(oid, context.view(), Privilege.SELECT);
        long size = pages.size();
        try (OutputStream out = Files.newOutputStream(Path.of(path))) {
            for (long position = 0; position < size; position += FILE_PIECE_BYTES) {
                out.write(pages.read(position, FILE_PIECE_BYTES));
            }
            return 1;
        } catch (IOException e) {
            throw fileError("write", path, e);
        }
    }

    private static DatabaseException fileError(String verb, String path, IOException cause) {
        return new DatabaseException(
                cause instanceof NoSuchFileException ? SqlState.UNDEFINED_FILE : SqlState.IO_ERROR,
                "could not " + verb + " server file \"" + path + "\"",
                cause);
    }
}
