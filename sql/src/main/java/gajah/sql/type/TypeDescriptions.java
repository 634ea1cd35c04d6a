package gajah.sql.type;

import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes enough about a type to read its values back without a catalog. A domain comes back as its base type. */
final class TypeDescriptions {
    private static final int BUILTIN = 0;
    private static final int ARRAY = 1;
    private static final int ENUM = 2;
    private static final int COMPOSITE = 3;

    private TypeDescriptions() {}

    static void write(Type declared, ByteSink out) {
        Type type = declared.baseType();
        Type element = type.elementType();
        if (Types.byOid(type.oid()) != null) {
            out.put(BUILTIN).putIntBigEndian(type.oid());
        } else if (element != null) {
            write(element, out.put(ARRAY).putIntBigEndian(type.oid()));
        } else if (type instanceof EnumType enumeration) {
            writeIdentity(type, out.put(ENUM))
                    .putIntBigEndian(enumeration.labels().size());
            enumeration.labels().forEach(label -> writeText(label.name(), out).putLongBigEndian(label.key()));
        } else {
            List<CompositeType.Attribute> attributes = ((CompositeType) type).attributes();
            writeIdentity(type, out.put(COMPOSITE)).putIntBigEndian(attributes.size());
            attributes.forEach(attribute ->
                    write(attribute.type(), writeText(attribute.name(), out).put(attribute.dropped() ? 1 : 0)));
        }
    }

    static Type read(ByteReader in) {
        int kind = in.nextByte();
        int oid = in.nextInt();
        if (kind == BUILTIN || kind == ARRAY) {
            return kind == ARRAY ? new ArrayType(oid, read(in)) : Objects.requireNonNull(Types.byOid(oid));
        }
        String name = readText(in);
        TypeIdentity identity = new TypeIdentity(oid, 0, name, name);
        List<EnumType.Label> labels = new ArrayList<>();
        List<CompositeType.Attribute> attributes = new ArrayList<>();
        for (int left = in.nextInt(); left > 0; left--) {
            String member = readText(in);
            if (kind == ENUM) {
                labels.add(new EnumType.Label(member, in.nextLong(), 0, false));
            } else {
                boolean dropped = in.nextByte() != 0;
                attributes.add(new CompositeType.Attribute(member, read(in), Type.NO_TYPMOD, dropped));
            }
        }
        return kind == ENUM ? new EnumType(identity, labels) : new CompositeType(identity, attributes);
    }

    private static ByteSink writeIdentity(Type type, ByteSink out) {
        return writeText(type.displayName(), out.putIntBigEndian(type.oid()));
    }

    static ByteSink writeText(String text, ByteSink out) {
        byte[] bytes = Utf8.encode(text);
        return out.putIntBigEndian(bytes.length).put(bytes);
    }

    static String readText(ByteReader in) {
        return Utf8.decode(in.nextBytes(in.nextInt()));
    }
}
