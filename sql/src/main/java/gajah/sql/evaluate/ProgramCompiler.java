package gajah.sql.evaluate;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.D2F;
import static org.objectweb.asm.Opcodes.F2D;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V21;

import gajah.sql.context.Context;
import gajah.sql.evaluate.CoreStep.Branch;
import gajah.sql.evaluate.CoreStep.Condition;
import gajah.sql.query.Expr.Test.Outcome;
import gajah.sql.routine.BuiltinRoutine.DirectCall;
import gajah.sql.type.ValueVector;
import gajah.sql.type.ValueVector.Form;
import gajah.sql.type.number.Numeric;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes a program's steps as one method of a class. */
final class ProgramCompiler {
    private static final String BASE = Type.getInternalName(Program.Compiled.class);
    private static final String NAME = Type.getInternalName(Program.class) + "Code";
    private static final String STEP = Type.getDescriptor(Step.class);
    private static final String FRAME = Type.getDescriptor(Frame.class);
    private static final String STEPS = Type.getDescriptor(Step[].class);

    private final MethodVisitor code;
    private final SlotCode slots;
    private final List<Step> opaque = new ArrayList<>();
    private final List<Step> folded = new ArrayList<>();

    private ProgramCompiler(MethodVisitor code, SlotUse use) {
        this.code = code;
        this.slots = new SlotCode(code, use);
    }

    static Program.Compiled compile(Condition[] conditions, Step rest, SlotUse use, CodeCache cache) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected String getCommonSuperClass(String left, String right) {
                // Every object is cast where it is used, so no class need be loaded to merge two.
                return "java/lang/Object";
            }
        };
        writer.visit(V21, ACC_FINAL, NAME, null, BASE, null);
        MethodVisitor constructor = writer.visitMethod(0, "<init>", "(" + STEPS + ")V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitVarInsn(ALOAD, 1);
        constructor.visitMethodInsn(INVOKESPECIAL, BASE, "<init>", "(" + STEPS + ")V", false);
        constructor.visitInsn(RETURN);
        constructor.visitMaxs(0, 0);

        ProgramCompiler compiler =
                new ProgramCompiler(writer.visitMethod(0, "run", "(" + FRAME + ")Z", null, null), use);
        compiler.body(conditions, rest);
        writeRepeat(writer.visitMethod(0, "repeat", "(" + FRAME + "IJI)V", null, null));
        writeConstants(writer, compiler.folded.size());
        return cache.instantiate(writer.toByteArray(), compiler.folded, compiler.opaque.toArray(new Step[0]));
    }

    /** A static final field for each folded step, filled from the class's data. */
    private static void writeConstants(ClassWriter writer, int count) {
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
        String lookup = Type.getDescriptor(MethodHandles.Lookup.class);
        for (int i = 0; i < count; i++) {
            writer.visitField(Opcodes.ACC_STATIC | ACC_FINAL, "step" + i, STEP, null, null);
            code.visitMethodInsn(
                    INVOKESTATIC, Type.getInternalName(MethodHandles.class), "lookup", "()" + lookup, false);
            code.visitLdcInsn(i);
            code.visitMethodInsn(
                    INVOKESTATIC,
                    Type.getInternalName(CodeCache.class),
                    "foldedStep",
                    "(" + lookup + "I)" + STEP,
                    false);
            code.visitFieldInsn(Opcodes.PUTSTATIC, NAME, "step" + i, STEP);
        }
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    /** Each class has its own loop, into which the JIT inlines its own {@code run}. */
    private static void writeRepeat(MethodVisitor code) {
        int counter = 2;
        int step = 3;
        int rounds = 5;
        Label again = new Label();
        code.visitLabel(again);
        code.visitVarInsn(ALOAD, 0);
        code.visitVarInsn(ALOAD, SlotCode.FRAME);
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, BASE, "run", "(" + FRAME + ")Z", false);
        code.visitInsn(Opcodes.POP);
        code.visitVarInsn(ALOAD, SlotCode.FRAME);
        code.visitFieldInsn(GETFIELD, Type.getInternalName(Frame.class), "longs", "[J");
        code.visitVarInsn(Opcodes.ILOAD, counter);
        code.visitInsn(Opcodes.DUP2);
        code.visitInsn(Opcodes.LALOAD);
        code.visitVarInsn(Opcodes.LLOAD, step);
        code.visitInsn(Opcodes.LADD);
        code.visitInsn(Opcodes.LASTORE);
        code.visitIincInsn(rounds, -1);
        code.visitVarInsn(Opcodes.ILOAD, rounds);
        code.visitJumpInsn(IFNE, again);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    private void body(Condition[] conditions, Step rest) {
        Label failed = new Label();
        for (Condition condition : conditions) {
            jumpUnless(condition, failed);
        }
        emit(rest);
        code.visitInsn(ICONST_1);
        code.visitInsn(IRETURN);
        code.visitLabel(failed);
        code.visitInsn(ICONST_0);
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
    }

    private void emit(Step step) {
        switch (step) {
            case CoreStep.Block block -> {
                for (Step inner : block.steps()) {
                    emit(inner);
                }
            }
            case CoreStep.Move move -> move(move);
            case CoreStep.FirstOf choice -> firstOf(choice);
            case CoreStep.Load load when Form.of(load.type()) != Form.OTHER -> loadFromVector(load);
            case CoreStep.Store store -> storeInVector(store);
            case CoreStep.Invoke call when call.direct() != null -> invoke(call, Objects.requireNonNull(call.direct()));
            case Step.Folded constant -> {
                code.visitFieldInsn(Opcodes.GETSTATIC, NAME, "step" + folded.size(), STEP);
                folded.add(constant);
                callStep();
            }
            default -> {
                code.visitVarInsn(ALOAD, 0);
                code.visitFieldInsn(GETFIELD, BASE, "opaque", STEPS);
                code.visitLdcInsn(opaque.size());
                code.visitInsn(AALOAD);
                opaque.add(step);
                callStep();
            }
        }
    }

    private void callStep() {
        code.visitVarInsn(ALOAD, SlotCode.FRAME);
        code.visitMethodInsn(INVOKEINTERFACE, Type.getInternalName(Step.class), "run", "(" + FRAME + ")V", true);
    }

    private void move(CoreStep.Move move) {
        if (move.byValue()) {
            slots.loadLong(move.from());
            slots.storeLong(move.to());
        } else {
            slots.loadObject(move.from());
            slots.storeObject(move.to());
        }
        slots.loadNull(move.from());
        slots.storeNull(move.to());
    }

    private void loadFromVector(CoreStep.Load load) {
        Label end = new Label();
        pushVectorAndRow(load.vectorSlot(), load.rowSlot());
        callVector("isNull", "(I)Z");
        slots.storeNull(load.slot());
        slots.loadNull(load.slot());
        code.visitJumpInsn(IFNE, end);
        pushVectorAndRow(load.vectorSlot(), load.rowSlot());
        Form form = Form.of(load.type());
        String getter = form == Form.LONG ? "longAt" : form == Form.BYTES ? "bytesAt" : "numericAt";
        callVector(getter, "(I)" + javaType(form).getDescriptor());
        if (form == Form.LONG) {
            slots.storeLong(load.slot());
        } else {
            slots.storeObject(load.slot());
        }
        code.visitLabel(end);
    }

    private void storeInVector(CoreStep.Store store) {
        Label isNull = new Label();
        Label end = new Label();
        pushVectorAndRow(store.vectorSlot(), store.rowSlot());
        slots.loadNull(store.slot());
        code.visitJumpInsn(IFNE, isNull);
        load(store.slot(), javaType(store.form()));
        callVector("put", "(I" + javaType(store.form()).getDescriptor() + ")V");
        code.visitJumpInsn(GOTO, end);
        code.visitLabel(isNull);
        callVector("putNull", "(I)V");
        code.visitLabel(end);
    }

    private static Type javaType(Form form) {
        return form == Form.LONG ? Type.LONG_TYPE : Type.getType(form == Form.BYTES ? byte[].class : Numeric.class);
    }

    private void pushVectorAndRow(int vectorSlot, int rowSlot) {
        load(vectorSlot, Type.getType(ValueVector.class));
        load(rowSlot, Type.INT_TYPE);
    }

    private void callVector(String method, String descriptor) {
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, Type.getInternalName(ValueVector.class), method, descriptor, false);
    }

    private void firstOf(CoreStep.FirstOf choice) {
        Label end = new Label();
        for (Branch branch : choice.branches()) {
            Label next = new Label();
            jumpUnless(branch.condition(), next);
            emit(branch.action());
            code.visitJumpInsn(GOTO, end);
            code.visitLabel(next);
        }
        emit(choice.otherwise());
        code.visitLabel(end);
    }

    private void jumpUnless(Condition condition, Label failed) {
        emit(condition.prepare());
        Label mismatch = condition.negated() ? new Label() : failed;
        slots.loadNull(condition.slot());
        if (condition.outcome() == Outcome.NULL) {
            code.visitJumpInsn(IFEQ, mismatch);
        } else {
            code.visitJumpInsn(IFNE, mismatch);
            slots.loadLong(condition.slot());
            code.visitInsn(L2I);
            code.visitJumpInsn(condition.outcome() == Outcome.TRUE ? IFEQ : IFNE, mismatch);
        }
        if (condition.negated()) {
            code.visitJumpInsn(GOTO, failed);
            code.visitLabel(mismatch);
        }
    }

    private void invoke(CoreStep.Invoke call, DirectCall direct) {
        Label isNull = new Label();
        Label end = new Label();
        for (int argument : call.arguments()) {
            slots.loadNull(argument);
            code.visitJumpInsn(IFNE, isNull);
        }
        Type[] parameters = Type.getArgumentTypes(direct.descriptor());
        int next = 0;
        if (direct.takesEnvironment()) {
            code.visitVarInsn(ALOAD, SlotCode.FRAME);
            code.visitFieldInsn(
                    GETFIELD, Type.getInternalName(Frame.class), "context", Type.getDescriptor(Context.class));
            next++;
        }
        for (int argument : call.arguments()) {
            load(argument, parameters[next++]);
        }
        code.visitMethodInsn(INVOKESTATIC, direct.ownerInternalName(), direct.methodName(), direct.descriptor(), false);
        Type result = Type.getReturnType(direct.descriptor());
        if (result.getSort() >= Type.ARRAY) {
            slots.storeObject(call.result());
            slots.loadObject(call.result());
            code.visitJumpInsn(IFNULL, isNull);
        } else {
            widen(result);
            slots.storeLong(call.result());
        }
        code.visitInsn(ICONST_0);
        code.visitJumpInsn(GOTO, end);
        code.visitLabel(isNull);
        code.visitInsn(ICONST_1);
        code.visitLabel(end);
        slots.storeNull(call.result());
    }

    private void load(int slot, Type parameter) {
        if (parameter.getSort() >= Type.ARRAY) {
            slots.loadObject(slot);
            code.visitTypeInsn(CHECKCAST, parameter.getInternalName());
            return;
        }
        slots.loadLong(slot);
        switch (parameter.getSort()) {
            case Type.LONG -> {}
            case Type.FLOAT, Type.DOUBLE -> {
                code.visitMethodInsn(INVOKESTATIC, "java/lang/Double", "longBitsToDouble", "(J)D", false);
                if (parameter.getSort() == Type.FLOAT) {
                    code.visitInsn(D2F);
                }
            }
            default -> code.visitInsn(L2I);
        }
    }

    private void widen(Type result) {
        switch (result.getSort()) {
            case Type.LONG -> {}
            case Type.FLOAT, Type.DOUBLE -> {
                if (result.getSort() == Type.FLOAT) {
                    code.visitInsn(F2D);
                }
                code.visitMethodInsn(INVOKESTATIC, "java/lang/Double", "doubleToRawLongBits", "(D)J", false);
            }
            default -> code.visitInsn(I2L);
        }
    }
}
