package gajah.sql.evaluate;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LSTORE;

import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Emits loads and stores of slots, wherever each lives: in an instruction, a local variable or the frame. */
final class SlotCode {
    static final int FRAME = 1;
    private static final int LONGS = 2;
    private static final int OBJECTS = 3;
    private static final int NULLS = 4;
    private static final int SPARE = 5;

    // The offsets of one slot's local variables.
    private static final int LONG_PART = 0;
    private static final int OBJECT_PART = 2;
    private static final int NULL_PART = 3;
    private static final int PARTS = 4;

    private final MethodVisitor code;
    private final SlotUse use;
    private final Map<Integer, Integer> locals = new HashMap<>();

    /** Emits the method's prologue. */
    SlotCode(MethodVisitor code, SlotUse use) {
        this.code = code;
        this.use = use;
        loadArray("longs", "[J", LONGS);
        loadArray("objects", "[Ljava/lang/Object;", OBJECTS);
        loadArray("nulls", "[Z", NULLS);
        for (int slot : use.temporaries()) {
            int local = SPARE + PARTS * (locals.size() + 1);
            locals.put(slot, local);
            code.visitInsn(LCONST_0);
            code.visitVarInsn(LSTORE, local + LONG_PART);
            code.visitInsn(ACONST_NULL);
            code.visitVarInsn(ASTORE, local + OBJECT_PART);
            code.visitInsn(ICONST_1);
            code.visitVarInsn(ISTORE, local + NULL_PART);
        }
    }

    private void loadArray(String field, String descriptor, int local) {
        code.visitVarInsn(ALOAD, FRAME);
        code.visitFieldInsn(GETFIELD, Type.getInternalName(Frame.class), field, descriptor);
        code.visitVarInsn(ASTORE, local);
    }

    void loadLong(int slot) {
        Long constant = use.constantAt(slot);
        if (constant != null) {
            code.visitLdcInsn(constant);
        } else {
            load(slot, Type.LONG_TYPE, LONG_PART, LONGS);
        }
    }

    void loadObject(int slot) {
        load(slot, Type.getType(Object.class), OBJECT_PART, OBJECTS);
    }

    void loadNull(int slot) {
        if (use.constantAt(slot) != null) {
            code.visitInsn(ICONST_0);
        } else {
            load(slot, Type.BOOLEAN_TYPE, NULL_PART, NULLS);
        }
    }

    void storeLong(int slot) {
        store(slot, Type.LONG_TYPE, LONG_PART, LONGS);
    }

    void storeObject(int slot) {
        store(slot, Type.getType(Object.class), OBJECT_PART, OBJECTS);
    }

    void storeNull(int slot) {
        store(slot, Type.BOOLEAN_TYPE, NULL_PART, NULLS);
    }

    private void load(int slot, Type type, int part, int array) {
        Integer local = locals.get(slot);
        if (local != null) {
            code.visitVarInsn(type.getOpcode(ILOAD), local + part);
        } else {
            code.visitVarInsn(ALOAD, array);
            code.visitLdcInsn(slot);
            code.visitInsn(type.getOpcode(IALOAD));
        }
    }

    private void store(int slot, Type type, int part, int array) {
        Integer local = locals.get(slot);
        code.visitVarInsn(type.getOpcode(ISTORE), (local != null ? local : SPARE) + part);
        if (local == null) {
            code.visitVarInsn(ALOAD, array);
            code.visitLdcInsn(slot);
            code.visitVarInsn(type.getOpcode(ILOAD), SPARE + part);
            code.visitInsn(type.getOpcode(IASTORE));
        }
    }
}
