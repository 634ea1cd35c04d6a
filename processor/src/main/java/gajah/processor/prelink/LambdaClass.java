package gajah.processor.prelink;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A class that stands for some lambdas. An instance holds the captured values, and a number that tells its lambda from
 * the others that implement the same method.
 */
final class LambdaClass {
    private static final String NUMBER = "number";
    private static final String FACTORY = "of";

    private final ClassNode node = new ClassNode();
    private final Type type;
    private final Map<Method, List<Lambda>> lambdas = new LinkedHashMap<>();

    /** The names of the fields and the descriptors of the constructors and factories so far. */
    private final Set<String> declared = new HashSet<>();

    LambdaClass(ClassNode host, String name) {
        type = Type.getObjectType(name);
        node.visit(
                host.version,
                Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC,
                name,
                null,
                Lambda.OBJECT.getInternalName(),
                null);
        node.visitNestHost(host.name);
    }

    /** Returns the code that takes the place of the site: it turns the captured values into an instance. */
    InsnList add(InvokeDynamicInsnNode site) {
        Lambda lambda = new Lambda(site);
        Type implemented = Type.getReturnType(site.desc);
        if (!node.interfaces.contains(implemented.getInternalName())) {
            node.interfaces.add(implemented.getInternalName());
        }
        List<Lambda> alike = lambdas.computeIfAbsent(lambda.implemented(), method -> new ArrayList<>());
        InsnList code = new InsnList();
        code.add(new IntInsnNode(Opcodes.SIPUSH, alike.size()));
        code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, node.name, FACTORY, factory(lambda, implemented), false));
        alike.add(lambda);
        return code;
    }

    private String factory(Lambda lambda, Type implemented) {
        List<Lambda.Field> fields = new ArrayList<>(lambda.fields());
        fields.add(new Lambda.Field(NUMBER, Type.INT_TYPE));
        Type[] parameters = fields.stream().map(Lambda.Field::type).toArray(Type[]::new);
        Method constructor = new Method("<init>", Type.VOID_TYPE, parameters);
        if (declared.add(constructor.getDescriptor())) {
            addConstructor(constructor, fields);
        }
        String descriptor = Type.getMethodDescriptor(implemented, parameters);
        if (declared.add(descriptor)) {
            GeneratorAdapter code = Nest.addMethod(node, Opcodes.ACC_STATIC, FACTORY, descriptor);
            code.newInstance(type);
            code.dup();
            code.loadArgs();
            code.invokeConstructor(type, constructor);
            code.returnValue();
        }
        return descriptor;
    }

    private void addConstructor(Method constructor, List<Lambda.Field> fields) {
        GeneratorAdapter code =
                Nest.addMethod(node, Opcodes.ACC_PRIVATE, constructor.getName(), constructor.getDescriptor());
        code.loadThis();
        code.invokeConstructor(Lambda.OBJECT, Method.getMethod("void <init>()"));
        for (int i = 0; i < fields.size(); i++) {
            Lambda.Field field = fields.get(i);
            if (declared.add(field.name())) {
                node.visitField(
                        Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL,
                        field.name(),
                        field.type().getDescriptor(),
                        null,
                        null);
            }
            code.loadThis();
            code.loadArg(i);
            code.putField(type, field.name(), field.type());
        }
        code.returnValue();
    }

    ClassNode finish() {
        lambdas.forEach(this::implement);
        return node;
    }

    private void implement(Method method, List<Lambda> alike) {
        GeneratorAdapter code = Nest.addMethod(node, Opcodes.ACC_PUBLIC, method.getName(), method.getDescriptor());
        if (alike.size() == 1) {
            alike.getFirst().writeCall(code, type);
            return;
        }
        Label[] cases = alike.stream().map(lambda -> new Label()).toArray(Label[]::new);
        code.loadThis();
        code.getField(type, NUMBER, Type.INT_TYPE);
        code.visitTableSwitchInsn(0, cases.length - 1, cases[0], cases);
        for (int i = 0; i < cases.length; i++) {
            Nest.mark(code, cases[i]);
            alike.get(i).writeCall(code, type);
        }
    }
}
