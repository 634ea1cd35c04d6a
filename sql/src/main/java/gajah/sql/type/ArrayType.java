package gajah.sql.type;

final class ArrayType extends PseudoType {
    private final Type element;

    ArrayType(int oid, Type element) {
        super(oid, 0, "_" + element.name(), element.displayName() + "[]", 'A', -1, false);
        this.element = element;
    }

    @Override
    public Type elementType() {
        return element;
    }
}
