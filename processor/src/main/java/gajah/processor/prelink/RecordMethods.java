package gajah.processor.prelink;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A record's implicit {@code equals} and {@code hashCode}, with the results that the JDK gives. */
final class RecordMethods {
    private static final Type OBJECTS = Type.getType(Objects.class);

    private final GeneratorAdapter code;
    private final Type record;
    private final List<Handle> fields;

    private RecordMethods(MethodNode method, InvokeDynamicInsnNode site) {
        code = new GeneratorAdapter(method, method.access, method.name, method.desc);
        record = (Type) site.bsmArgs[0];
        fields = Arrays.stream(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
    }

    /** Leaves {@code toString}, which only a debugger or a failure calls. */
    static boolean replaceBody(MethodNode method, InvokeDynamicInsnNode site) {
        if (site.name.equals("toString")) {
            return false;
        }
        method.instructions.clear();
        method.localVariables = null;
        RecordMethods body = new RecordMethods(method, site);
        if (site.name.equals("equals")) {
            body.writeEquals();
        } else {
            body.writeHashCode();
        }
        return true;
    }

    private void writeEquals() {
        Label differs = new Label();
        code.loadArg(0);
        code.instanceOf(record);
        code.ifZCmp(GeneratorAdapter.EQ, differs);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.loadThis();
            code.getField(record, field.getName(), type);
            code.loadArg(0);
            code.checkCast(record);
            code.getField(record, field.getName(), type);
            if (Lambda.isReference(type)) {
                code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
                code.ifZCmp(GeneratorAdapter.EQ, differs);
            } else if (type.getSort() == Type.FLOAT || type.getSort() == Type.DOUBLE) {
                code.invokeStatic(Lambda.wrapper(type), new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
                code.ifZCmp(GeneratorAdapter.NE, differs);
            } else {
                code.ifCmp(type, GeneratorAdapter.NE, differs);
            }
        }
        code.push(true);
        code.returnValue();
        Nest.mark(code, differs);
        code.push(false);
        code.returnValue();
    }

    private void writeHashCode() {
        code.push(0);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            code.getField(record, field.getName(), type);
            if (Lambda.isReference(type)) {
                code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
            } else {
                code.invokeStatic(Lambda.wrapper(type), new Method("hashCode", Type.INT_TYPE, new Type[] {type}));
            }
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
        code.returnValue();
    }
}
