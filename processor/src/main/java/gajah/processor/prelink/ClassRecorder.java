package gajah.processor.prelink;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs some statements on the embedded driver, and lists the classes that they load, in that order. The driver loads
 * them ahead of their use.
 */
public final class ClassRecorder extends URLClassLoader {
    private final Thread recorded = Thread.currentThread();
    private final Set<String> names = new LinkedHashSet<>();

    private ClassRecorder(List<URL> classPath) {
        super(classPath.toArray(URL[]::new), getPlatformClassLoader());
    }

    /** The arguments are a script and the list to write. The driver must be on the class path. */
    public static void main(String[] arguments) throws Exception {
        Path list = Path.of(arguments[1]);
        Files.deleteIfExists(list);
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        try (ClassRecorder recorder = new ClassRecorder(classPath)) {
            Files.write(list, recorder.run(Path.of(arguments[0])));
        }
    }

    private List<String> run(Path script) throws Exception {
        recorded.setContextClassLoader(this);
        Class<?> api = loadClass("gajah.jdbc.Gajah");
        try (AutoCloseable database = (AutoCloseable) api.getMethod("inMemory").invoke(null)) {
            // The application's own thread loads these while the list is read.
            Set<String> ofOpening = Set.copyOf(names);
            try (Connection connection = (Connection) api.getMethod("connect").invoke(database)) {
                play(script, connection);
            }
            return names.stream().filter(name -> !ofOpening.contains(name)).toList();
        }
    }

    private static void play(Path script, Connection connection) throws IOException, SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : Files.readString(script).split(";\\R", 0)) {
                statement.execute(sql);
            }
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = super.loadClass(name, resolve);
        if (Thread.currentThread() == recorded) {
            names.add(name);
        }
        return loaded;
    }
}
