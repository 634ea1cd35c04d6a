package gajah.benchmarks.harness;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import gajah.jdbc.Gajah;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;

/** A durable Gajah in this JVM, on a scratch directory. */
public final class EmbeddedGajah implements AutoCloseable {
    private final Path data = Files.createTempDirectory("gajah-benchmark");
    private final Gajah gajah;

    public EmbeddedGajah() throws IOException, SQLException {
        gajah = Gajah.open(data, Map.of("shared_buffers", "1GB", "max_wal_size", "4GB"));
    }

    public Target target() throws SQLException {
        return new Target(gajah.dataSource());
    }

    @Override
    public void close() throws IOException {
        gajah.close();
        MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
