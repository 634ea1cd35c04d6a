package gajah.sql.type;

import gajah.sql.type.codec.TextReader;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/**
 * A named row type: one made by CREATE TYPE, or a table's. A value has only the fields that are not dropped. The stored
 * form has an item for each attribute that the type had at the time, dropped ones too, so adding or dropping an
 * attribute rewrites nothing.
 */
public final class CompositeType extends RowType {
    /** A dropped one keeps its place, and any type. */
    public record Attribute(String name, Type type, int typmod, boolean dropped) {}

    private final List<Attribute> attributes;
    private final List<Attribute> fields;
    private final List<String> fieldNames;
    private final List<Type> fieldTypes;

    public CompositeType(TypeIdentity identity, List<Attribute> attributes) {
        super(identity, TypeCategory.COMPOSITE);
        List<Attribute> live = new ArrayList<>();
        List<String> names = new ArrayList<>();
        List<Type> types = new ArrayList<>();
        for (Attribute attribute : attributes) {
            if (!attribute.dropped()) {
                live.add(attribute);
                names.add(attribute.name());
                types.add(attribute.type());
            }
        }
        this.attributes = List.copyOf(attributes);
        fields = List.copyOf(live);
        fieldNames = List.copyOf(names);
        fieldTypes = List.copyOf(types);
    }

    public List<Attribute> attributes() {
        return attributes;
    }

    /** The attributes that are not dropped: the fields of a value, in order. */
    public List<Attribute> fields() {
        return fields;
    }

    public List<Type> fieldTypes() {
        return fieldTypes;
    }

    /** The place among {@link #fields}, or -1. */
    public int fieldNumber(String name) {
        return fieldNames.indexOf(name);
    }

    /** Keeps the values, one for each field. */
    public RecordValue row(Values values) {
        assert values.size() == fields.size();
        return new RecordValue(fieldNames, fieldTypes, values);
    }

    @Override
    public boolean isOrdered() {
        return fieldTypes.stream().allMatch(Type::isOrdered);
    }

    @Override
    public boolean containsDomain() {
        return fieldTypes.stream().anyMatch(Type::containsDomain);
    }

    @Override
    public void checkDomains(Values in, int slot, Environment environment) {
        for (int i = 0; !in.nulls[slot] && i < fields.size(); i++) {
            fieldTypes.get(i).checkDomains(((RecordValue) in.object(slot)).fields(), i, environment);
        }
    }

    @Override
    public void parse(byte[] text, int offset, int length, int typmod, Environment environment, Values out, int slot) {
        TextReader in = new TextReader(text, offset, length, "record");
        Values values = new Values(fields.size());
        in.skipSpace().expect('(', "Missing left parenthesis.");
        for (int i = 0; i < fields.size(); i++) {
            if (i > 0) {
                in.expect(',', "Too few columns.");
            }
            byte[] item = in.item(",)");
            if (item != null) {
                fieldTypes.get(i).parse(item, 0, item.length, fields.get(i).typmod(), environment, values, i);
            }
        }
        in.expect(')', "Too many columns.");
        in.expectEnd("Junk after right parenthesis.");
        out.setObject(slot, row(values));
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        ByteReader in = new ByteReader(bytes, offset, length);
        int count = in.nextInt();
        if (count != fields.size()) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH, "wrong number of columns: " + count + ", expected " + fields.size());
        }
        Values values = new Values(count);
        for (int i = 0; i < count; i++) {
            ByteReader.checkBinaryType(in.nextInt(), fieldTypes.get(i));
            in.receiveItem(fieldTypes.get(i), fields.get(i).typmod(), values, i);
        }
        in.expectEnd();
        out.setObject(slot, row(values));
    }

    @Override
    public void store(Values in, int slot, ByteSink out) {
        RecordValue row = (RecordValue) in.object(slot);
        int field = 0;
        for (int i = 0; i < attributes.size(); i++) {
            Attribute attribute = attributes.get(i);
            if (attribute.dropped() || field == row.size()) {
                out.putInt(-1);
            } else {
                attribute.type().writeItem(row.fields(), field++, false, out);
            }
        }
    }

    @Override
    public void load(byte[] bytes, int offset, int length, Values out, int slot) {
        ByteReader in = new ByteReader(bytes, offset, length);
        Values values = new Values(fields.size());
        int field = 0;
        for (int i = 0; i < attributes.size() && in.remaining() > 0; i++) {
            if (attributes.get(i).dropped()) {
                in.skipItem();
            } else {
                in.loadItem(attributes.get(i).type(), values, field++);
            }
        }
        out.setObject(slot, row(values));
    }
}
