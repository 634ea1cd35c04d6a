package gajah.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;

/** Compares long outputs. */
final class Texts {
    private Texts() {}

    /** A failure shows only the lines that differ. */
    static void assertSame(String ofGajah, String ofPostgres) {
        assertThat(ofPostgres).isNotBlank();
        assertThat(new ByteArrayInputStream(ofGajah.getBytes(StandardCharsets.UTF_8)))
                .hasSameContentAs(new ByteArrayInputStream(ofPostgres.getBytes(StandardCharsets.UTF_8)));
    }
}
