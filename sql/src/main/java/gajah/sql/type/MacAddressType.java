package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import java.util.HexFormat;
import java.util.List;

/** macaddr and macaddr8: six or eight bytes, held as an unsigned number. Both are stored in eight. */
public final class MacAddressType extends UnsignedType {
    private static final int SHORT_BYTES = 6;
    private static final long INSERTED = 0xFFFEL << 24;
    private static final long LAST_THREE_BYTES = 0xFFFFFF;

    /** How the twelve digits of a macaddr may be grouped, apart from byte by byte. */
    private static final List<String> GROUPINGS =
            List.of("000000:000000", "000000-000000", "0000.0000.0000", "0000-0000-0000", "000000000000");

    private final int bytes;

    MacAddressType(int oid, int arrayOid, String name, int bytes) {
        super(oid, arrayOid, name, TypeCategory.USER, Long.BYTES);
        this.bytes = bytes;
    }

    /** Puts FF FE after the manufacturer's three bytes. */
    public static long widen(long address) {
        return (address & ~LAST_THREE_BYTES) << 16 | INSERTED | (address & LAST_THREE_BYTES);
    }

    public static long narrow(long address) {
        long narrow = (address >>> 16 & ~LAST_THREE_BYTES) | (address & LAST_THREE_BYTES);
        if (widen(narrow) != address) {
            throw DataErrors.outOfRange("macaddr8 data out of range to convert to macaddr");
        }
        return narrow;
    }

    /** The value with all its bits set. */
    public long mask() {
        return -1L >>> (Long.BYTES - bytes) * Byte.SIZE;
    }

    @Override
    public int declaredLength() {
        return bytes;
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        String written = Utf8.decode(text, offset, length);
        return bytes == SHORT_BYTES ? parseShort(written) : parseLong(written);
    }

    private long parseShort(String written) {
        String text = written.strip();
        String shape = text.replaceAll("\\p{XDigit}", "0");
        if (GROUPINGS.contains(shape)) {
            return HexFormat.fromHexDigitsToLong(text.replaceAll("[-:.]", ""));
        }
        if (!shape.matches("0{1,8}(:0{1,8}){5}|0{1,8}(-0{1,8}){5}")) {
            throw DataErrors.invalidText(name(), written);
        }
        long address = 0;
        for (String part : text.split("[-:]", -1)) {
            long octet = HexFormat.fromHexDigitsToLong(part);
            if (octet > 0xFF) {
                throw DataErrors.outOfRange("invalid octet value in \"macaddr\" value: \"" + written + "\"");
            }
            address = address << Byte.SIZE | octet;
        }
        return address;
    }

    /** Pairs of digits, of which any may be followed by the one separator. */
    private long parseLong(String written) {
        String text = written.strip();
        String digits = text.replaceAll("[-:.]", "");
        if ((digits.length() != 2 * SHORT_BYTES && digits.length() != 2 * Long.BYTES)
                || !text.matches("(\\p{XDigit}{2}:?)+|(\\p{XDigit}{2}-?)+|(\\p{XDigit}{2}\\.?)+")) {
            throw DataErrors.invalidText(name(), written);
        }
        long address = HexFormat.fromHexDigitsToLong(digits);
        return digits.length() == 2 * SHORT_BYTES ? widen(address) : address;
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        for (int i = bytes - 1; i >= 0; i--) {
            out.putUtf8(HexFormat.of().toHexDigits((byte) (value >>> i * Byte.SIZE)));
            if (i > 0) {
                out.put(':');
            }
        }
    }

    @Override
    public void receive(byte[] binary, int offset, int length, int typmod, Values out, int slot) {
        if (length == SHORT_BYTES && bytes != SHORT_BYTES) {
            Types.MACADDR.receive(binary, offset, length, typmod, out, slot);
            out.setLong(slot, widen(out.longs[slot]));
        } else {
            super.receive(binary, offset, length, typmod, out, slot);
        }
    }

    @Override
    long received(long value, int typmod) {
        return value & mask();
    }
}
