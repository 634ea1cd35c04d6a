package gajah.server.listener;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class LookoutTest {
    private static final int TURNS = 2000;

    private final Lookout lookout = new Lookout();

    private boolean watches(boolean answersAtOnce) throws IOException {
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
            count += watches(answersAtOnce) ? 1 : 0;
        }
        return count;
    }

    @Test
    void watchesForALoneClientOnlyWhileItIsQuick() throws IOException {
        assertThat(watchedTurns(true)).isGreaterThan(TURNS * 9 / 10);
        assertThat(watchedTurns(false)).isLessThan(TURNS / 100);
    }
}
