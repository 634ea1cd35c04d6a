package gajah.server.listener;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LookoutTest {
    private static final int TURNS = 2000;

    private final AtomicReference<Lookout> lastReporter = new AtomicReference<>();
    private final Lookout lookout = new Lookout(lastReporter);

    @BeforeEach
    void needsASpareCore() {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
    }

    private static boolean watches(Lookout lookout, boolean answersAtOnce) throws IOException {
        boolean[] looked = {false};
        lookout.watchFor(() -> {
            looked[0] = true;
            return answersAtOnce;
        });
        return looked[0];
    }

    private int watchedTurns(boolean answersAtOnce) throws IOException {
        int count = 0;
        for (int turn = 0; turn < TURNS; turn++) {
            count += watches(lookout, answersAtOnce) ? 1 : 0;
        }
        return count;
    }

    @Test
    void watchesForALoneClientOnlyWhileItIsQuick() throws IOException {
        assertThat(watchedTurns(true)).isGreaterThan(TURNS * 9 / 10);
        assertThat(watchedTurns(false)).isLessThan(TURNS / 100);
    }

    @Test
    void doesNotWatchBesideAnotherClient() throws IOException {
        Lookout other = new Lookout(lastReporter);
        for (int turn = 0; turn < TURNS; turn++) {
            assertThat(watches(lookout, true)).isFalse();
            assertThat(watches(other, true)).isFalse();
        }
    }
}
