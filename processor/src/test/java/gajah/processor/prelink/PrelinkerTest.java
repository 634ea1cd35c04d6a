package gajah.processor.prelink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

class PrelinkerTest {
    @TempDir
    Path root;

    private Path classes;

    @BeforeEach
    void rewriteSamples() throws Exception {
        classes = Files.createDirectories(root.resolve("gajah/processor/prelink"));
        Path compiled =
                Path.of(Samples.class.getResource("Samples.class").toURI()).getParent();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(compiled, "Samples*.class")) {
            for (Path file : files) {
                Files.copy(file, classes.resolve(file.getFileName()));
            }
        }
        Prelinker.rewrite(root, getClass().getClassLoader());
    }

    @Test
    void resultsAreThoseThatTheJvmGives() throws Exception {
        assertThat(runRewritten()).isEqualTo(new Samples().get());
    }

    @Test
    void rewritingAgainChangesNothing() throws Exception {
        byte[] once = Files.readAllBytes(classes.resolve("Samples.class"));
        Prelinker.rewrite(root, getClass().getClassLoader());
        assertThat(classes.resolve("Samples.class")).hasBinaryContent(once);
        assertThat(runRewritten()).isEqualTo(new Samples().get());
    }

    @Test
    void onlyTheSerializableLambdaIsLeftToTheJvm() throws IOException {
        ClassNode samples = new ClassNode();
        new ClassReader(Files.readAllBytes(classes.resolve("Samples.class"))).accept(samples, 0);
        List<String> bootstraps = new ArrayList<>();
        for (MethodNode method : samples.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof InvokeDynamicInsnNode site) {
                    bootstraps.add(site.bsm.getName());
                }
            }
        }
        assertThat(bootstraps).containsOnly("altMetafactory");
    }

    private Object runRewritten() throws Exception {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {root.toUri().toURL()}, null)) {
            return ((Supplier<?>) loader.loadClass(Samples.class.getName())
                            .getConstructor()
                            .newInstance())
                    .get();
        }
    }
}
