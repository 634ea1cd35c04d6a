package gajah.storage.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Unaligned access to byte arrays: little-endian unless the name ends in BigEndian. */
public final class Bytes {
    public static final byte[] EMPTY = new byte[0];

    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    public static short getShort(byte[] bytes, int offset) {
        return (short) SHORT.get(bytes, offset);
    }

    public static int getUnsignedShort(byte[] bytes, int offset) {
        return getShort(bytes, offset) & 0xFFFF;
    }

    public static int getInt(byte[] bytes, int offset) {
        return (int) INT.get(bytes, offset);
    }

    public static long getLong(byte[] bytes, int offset) {
        return (long) LONG.get(bytes, offset);
    }

    public static void putShort(byte[] bytes, int offset, int value) {
        SHORT.set(bytes, offset, (short) value);
    }

    public static void putInt(byte[] bytes, int offset, int value) {
        INT.set(bytes, offset, value);
    }

    public static void putLong(byte[] bytes, int offset, long value) {
        LONG.set(bytes, offset, value);
    }

    public static short getShortBigEndian(byte[] bytes, int offset) {
        return Short.reverseBytes(getShort(bytes, offset));
    }

    public static int getIntBigEndian(byte[] bytes, int offset) {
        return Integer.reverseBytes(getInt(bytes, offset));
    }

    public static long getLongBigEndian(byte[] bytes, int offset) {
        return Long.reverseBytes(getLong(bytes, offset));
    }

    public static void putIntBigEndian(byte[] bytes, int offset, int value) {
        putInt(bytes, offset, Integer.reverseBytes(value));
    }

    public static void putLongBigEndian(byte[] bytes, int offset, long value) {
        putLong(bytes, offset, Long.reverseBytes(value));
    }
}
