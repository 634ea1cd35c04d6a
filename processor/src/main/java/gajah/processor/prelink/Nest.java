package gajah.processor.prelink;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A top-level class and those inside it, which may use each other's private members. So may the classes added here. */
final class Nest {
    /**
     * A nest's lambdas of these interfaces share a class, as one is quicker to load than many. Nobody asks whether an
     * object implements them. Any other lambda gets its own class, which lets the JIT tell it from the rest.
     */
    private static final Set<String> SHARING = Set.of(
            "java.lang.Runnable",
            "java.util.Comparator",
            "java.util.function.BiConsumer",
            "java.util.function.BiFunction",
            "java.util.function.BinaryOperator",
            "java.util.function.BiPredicate",
            "java.util.function.BooleanSupplier",
            "java.util.function.Consumer",
            "java.util.function.Function",
            "java.util.function.IntFunction",
            "java.util.function.Predicate",
            "java.util.function.Supplier",
            "java.util.function.ToDoubleFunction",
            "java.util.function.ToIntFunction",
            "java.util.function.ToLongFunction",
            "java.util.function.UnaryOperator");

    private final ClassNode host;
    private final List<ClassNode> members;
    private final ClassLoader loader;
    private final List<LambdaClass> added = new ArrayList<>();
    private @Nullable LambdaClass shared;

    Nest(String hostName, List<ClassNode> members, ClassLoader loader) {
        // A class that an earlier run added may have outlived its source.
        this.host = members.stream()
                .filter(member -> member.name.equals(hostName))
                .findAny()
                .orElse(members.getFirst());
        this.members = members;
        this.loader = loader;
    }

    /** Returns the classes to write: none if there was nothing to do. */
    List<ClassNode> rewrite() {
        boolean changed = false;
        for (ClassNode member : members) {
            for (MethodNode method : List.copyOf(member.methods)) {
                for (AbstractInsnNode instruction : method.instructions.toArray()) {
                    if (instruction instanceof InvokeDynamicInsnNode site) {
                        changed |= replace(member, method, site);
                    }
                }
            }
        }
        List<ClassNode> result = new ArrayList<>(changed ? members : List.of());
        for (LambdaClass lambdas : added) {
            ClassNode node = lambdas.finish();
            host.visitNestMember(node.name);
            result.add(node);
        }
        return result;
    }

    private boolean replace(ClassNode owner, MethodNode method, InvokeDynamicInsnNode site) {
        String bootstrap = site.bsm.getOwner() + "." + site.bsm.getName();
        if (bootstrap.equals("java/lang/runtime/ObjectMethods.bootstrap")) {
            return RecordMethods.replaceBody(method, site);
        }
        InsnList code = new InsnList();
        if (bootstrap.equals("java/lang/invoke/LambdaMetafactory.metafactory")) {
            code = classFor(Type.getReturnType(site.desc)).add(site);
        } else if (bootstrap.equals("java/lang/runtime/SwitchBootstraps.typeSwitch") && TypeSwitch.isOnClasses(site)) {
            String name = "switch$" + owner.methods.size();
            new TypeSwitch(site, loader)
                    .write(addMethod(
                            owner, Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC, name, site.desc));
            code.add(new MethodInsnNode(
                    Opcodes.INVOKESTATIC, owner.name, name, site.desc, (owner.access & Opcodes.ACC_INTERFACE) != 0));
        } else {
            return false;
        }
        method.instructions.insert(site, code);
        method.instructions.remove(site);
        return true;
    }

    private LambdaClass classFor(Type implemented) {
        if (!SHARING.contains(implemented.getClassName())) {
            return addClass();
        }
        if (shared == null) {
            shared = addClass();
        }
        return shared;
    }

    private LambdaClass addClass() {
        added.add(new LambdaClass(host, host.name + "$$" + added.size()));
        return added.getLast();
    }

    static GeneratorAdapter addMethod(ClassNode owner, int access, String name, String descriptor) {
        return new GeneratorAdapter(owner.visitMethod(access, name, descriptor, null, null), access, name, descriptor);
    }

    /** Places a jump's target, where the stack is empty and the only variables are the parameters. */
    static void mark(GeneratorAdapter code, Label label) {
        code.mark(label);
        code.getDelegate().visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    }
}
