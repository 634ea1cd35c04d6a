package gajah.processor.prelink;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * The method behind a pattern switch. Given a value and the first case to try, it returns the first case from there
 * whose class the value has: -1 for null, and the number of cases if there is none.
 */
final class TypeSwitch {
    /** A longer switch finds its case by the name of the value's class, and so loads no class of the other cases. */
    private static final int MAX_CASES_TRIED_IN_TURN = 4;

    private final List<Class<?>> cases = new ArrayList<>();

    /** The test of each case, and then the end. */
    private final Label[] tests;

    TypeSwitch(InvokeDynamicInsnNode site, ClassLoader loader) {
        for (Object label : site.bsmArgs) {
            try {
                cases.add(Class.forName(((Type) label).getInternalName().replace('/', '.'), false, loader));
            } catch (ClassNotFoundException e) {
                throw new IllegalStateException("the class path lacks a class that a switch names", e);
            }
        }
        tests = Stream.generate(Label::new).limit(cases.size() + 1L).toArray(Label[]::new);
    }

    /** Cases may be constants too. */
    static boolean isOnClasses(InvokeDynamicInsnNode site) {
        return site.bsmArgs.length > 0 && Arrays.stream(site.bsmArgs).allMatch(Type.class::isInstance);
    }

    void write(GeneratorAdapter code) {
        Label isNull = new Label();
        Label first = new Label();
        code.loadArg(0);
        code.ifNull(isNull);
        code.loadArg(1);
        code.ifZCmp(GeneratorAdapter.EQ, cases.size() > MAX_CASES_TRIED_IN_TURN ? first : tests[0]);
        code.loadArg(1);
        code.visitTableSwitchInsn(0, cases.size() - 1, tests[cases.size()], Arrays.copyOf(tests, cases.size()));
        if (cases.size() > MAX_CASES_TRIED_IN_TURN) {
            Nest.mark(code, first);
            skipByName(code);
        }
        for (int i = 0; i <= cases.size(); i++) {
            Nest.mark(code, tests[i]);
            if (i < cases.size()) {
                code.loadArg(0);
                code.instanceOf(Type.getType(cases.get(i)));
                code.ifZCmp(GeneratorAdapter.EQ, tests[i + 1]);
            }
            code.push(i);
            code.returnValue();
        }
        Nest.mark(code, isNull);
        code.push(-1);
        code.returnValue();
    }

    /**
     * Jumps over the cases that the value cannot match. The classes that are known here are the cases and those that
     * sealed ones permit; any other class can match only a case that is open to more.
     */
    private void skipByName(GeneratorAdapter code) {
        int firstOpen = 0;
        while (firstOpen < cases.size() && isClosed(cases.get(firstOpen))) {
            firstOpen++;
        }
        // An unknown class may have a known one's hash, so no jump passes the first open case.
        Map<Integer, Integer> startByHash = new TreeMap<>();
        for (int i = 0; i < firstOpen; i++) {
            for (Class<?> known : finalClasses(cases.get(i)).toList()) {
                startByHash.putIfAbsent(known.getName().hashCode(), i);
            }
        }
        code.loadArg(0);
        code.invokeVirtual(Lambda.OBJECT, Method.getMethod("Class getClass()"));
        code.invokeVirtual(Type.getType(Class.class), Method.getMethod("String getName()"));
        code.invokeVirtual(Type.getType(String.class), Method.getMethod("int hashCode()"));
        code.visitLookupSwitchInsn(
                tests[firstOpen],
                startByHash.keySet().stream().mapToInt(Integer::intValue).toArray(),
                startByHash.values().stream().map(start -> tests[start]).toArray(Label[]::new));
    }

    /** Whether every instance has one of {@link #finalClasses}. */
    private static boolean isClosed(Class<?> type) {
        return type.isSealed()
                ? type.isInterface()
                        && Arrays.stream(type.getPermittedSubclasses()).allMatch(TypeSwitch::isClosed)
                : Modifier.isFinal(type.getModifiers()) && !type.isArray();
    }

    private static Stream<Class<?>> finalClasses(Class<?> closed) {
        return closed.isSealed()
                ? Arrays.stream(closed.getPermittedSubclasses()).flatMap(TypeSwitch::finalClasses)
                : Stream.of(closed);
    }
}
