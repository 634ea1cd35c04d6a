package gajah.processor.prelink;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * A lambda or a method reference: what it captures, and how it calls its target, by {@code LambdaMetafactory}'s rules.
 */
final class Lambda {
    static final Type OBJECT = Type.getType(Object.class);

    private static final Map<Type, Class<?>> WRAPPERS = Map.of(
            Type.BOOLEAN_TYPE,
            Boolean.class,
            Type.BYTE_TYPE,
            Byte.class,
            Type.CHAR_TYPE,
            Character.class,
            Type.SHORT_TYPE,
            Short.class,
            Type.INT_TYPE,
            Integer.class,
            Type.LONG_TYPE,
            Long.class,
            Type.FLOAT_TYPE,
            Float.class,
            Type.DOUBLE_TYPE,
            Double.class);

    record Field(String name, Type type) {}

    private final Method implemented;
    private final Type[] captured;
    private final Handle target;

    /** The implemented method's type, with the interface's type arguments filled in. */
    private final Type instantiated;

    Lambda(InvokeDynamicInsnNode site) {
        implemented = new Method(site.name, ((Type) site.bsmArgs[0]).getDescriptor());
        captured = Type.getArgumentTypes(site.desc);
        target = (Handle) site.bsmArgs[1];
        instantiated = (Type) site.bsmArgs[2];
    }

    Method implemented() {
        return implemented;
    }

    /** Named by type and count, so that the lambdas of a class use the same few. */
    List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        for (Type value : captured) {
            Type type = isReference(value) ? OBJECT : value;
            long earlier =
                    fields.stream().filter(field -> field.type().equals(type)).count();
            fields.add(new Field(type.getDescriptor().substring(0, 1) + earlier, type));
        }
        return fields;
    }

    /** Writes the body of the implemented method, in the class that has the fields. */
    void writeCall(GeneratorAdapter code, Type holder) {
        Type owner = Type.getObjectType(target.getOwner());
        List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        Type result = Type.getReturnType(target.getDesc());
        int opcode;
        if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            code.newInstance(owner);
            code.dup();
            result = owner;
            opcode = Opcodes.INVOKESPECIAL;
        } else if (target.getTag() == Opcodes.H_INVOKESTATIC) {
            opcode = Opcodes.INVOKESTATIC;
        } else {
            wanted.addFirst(owner);
            opcode = target.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
        }
        List<Field> fields = fields();
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(holder, fields.get(i).name(), fields.get(i).type());
            convert(code, fields.get(i).type(), captured[i], wanted.get(i));
        }
        Type[] given = implemented.getArgumentTypes();
        for (int i = 0; i < given.length; i++) {
            code.loadArg(i);
            convert(code, given[i], instantiated.getArgumentTypes()[i], wanted.get(captured.length + i));
        }
        code.visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        if (implemented.getReturnType().getSort() != Type.VOID) {
            convert(code, result, result, implemented.getReturnType());
        }
        code.returnValue();
    }

    /** The value on the stack is declared as one type, and known to have a second, which may be narrower. */
    private static void convert(GeneratorAdapter code, Type declared, Type known, Type wanted) {
        if (declared.equals(wanted)) {
            return;
        }
        if (isReference(wanted)) {
            if (isReference(declared)) {
                code.checkCast(wanted);
            } else {
                Type boxed = unwrapped(wanted, declared);
                code.cast(declared, boxed);
                code.valueOf(boxed);
            }
        } else if (isReference(declared)) {
            Type unboxed = unwrapped(known, wanted);
            code.unbox(unboxed);
            code.cast(unboxed, wanted);
        } else {
            code.cast(declared, wanted);
        }
    }

    private static Type unwrapped(Type wrapper, Type otherwise) {
        return WRAPPERS.keySet().stream()
                .filter(primitive -> wrapper(primitive).equals(wrapper))
                .findAny()
                .orElse(otherwise);
    }

    static Type wrapper(Type primitive) {
        return Type.getType(Objects.requireNonNull(WRAPPERS.get(primitive)));
    }

    static boolean isReference(Type type) {
        return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
    }
}
