package gajah.processor.prelink;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/** Rewrites a directory of classes in place. They, and what they depend on, must be on the class path. */
public final class Prelinker {
    private Prelinker() {}

    public static void main(String[] arguments) throws IOException {
        rewrite(Path.of(arguments[0]), Prelinker.class.getClassLoader());
    }

    static void rewrite(Path directory, ClassLoader loader) throws IOException {
        for (Map.Entry<String, List<ClassNode>> members : readNests(directory).entrySet()) {
            for (ClassNode changed : new Nest(members.getKey(), members.getValue(), loader).rewrite()) {
                ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
                changed.accept(writer);
                Files.write(directory.resolve(changed.name + ".class"), writer.toByteArray());
            }
        }
    }

    /** By the name of their top-level class, and sorted, so that the output is always the same. */
    private static Map<String, List<ClassNode>> readNests(Path directory) throws IOException {
        Map<String, List<ClassNode>> nests = new TreeMap<>();
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class"))
                    .sorted()
                    .toList()) {
                ClassNode node = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(node, 0);
                nests.computeIfAbsent(
                                node.nestHostClass == null ? node.name : node.nestHostClass, host -> new ArrayList<>())
                        .add(node);
            }
        }
        return nests;
    }
}
