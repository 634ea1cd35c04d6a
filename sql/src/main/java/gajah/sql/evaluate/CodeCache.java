package gajah.sql.evaluate;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An engine's generated classes, by their bytes. Equal programs of different sessions or plans get one class, which
 * the JIT then compiles once. The classes are hidden, so they are unloaded when nothing uses them.
 */
public final class CodeCache {
    private static final int MAX_CLASSES = 4096;

    private record Key(ByteBuffer bytecode, List<Step> folded) {}

    private final Map<Key, Constructor<? extends Program.Compiled>> classes = new HashMap<>();

    synchronized Program.Compiled instantiate(byte[] bytecode, List<Step> folded, Step[] opaque) {
        Key key = new Key(ByteBuffer.wrap(bytecode), folded);
        try {
            Constructor<? extends Program.Compiled> constructor = classes.get(key);
            if (constructor == null) {
                if (classes.size() == MAX_CLASSES) {
                    classes.clear();
                }
                constructor = MethodHandles.lookup()
                        .defineHiddenClassWithClassData(bytecode, folded, true)
                        .lookupClass()
                        .asSubclass(Program.Compiled.class)
                        .getDeclaredConstructor(Step[].class);
                classes.put(key, constructor);
            }
            return constructor.newInstance((Object) opaque);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("generated code does not load", e);
        }
    }

    /** For a generated class's initializer. */
    static Step foldedStep(MethodHandles.Lookup generated, int index) throws IllegalAccessException {
        return MethodHandles.classDataAt(generated, "_", Step.class, index);
    }
}
