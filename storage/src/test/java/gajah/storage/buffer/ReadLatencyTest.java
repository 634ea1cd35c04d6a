package gajah.storage.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReadLatencyTest {
    private final ReadLatency latency = new ReadLatency();

    private void readWithOneSlowIn(int period) {
        for (int read = 1; read <= 1000; read++) {
            latency.record(read % period == 0 ? 200_000 : 2_000);
        }
    }

    @Test
    void followsTheShareOfSlowReads() {
        readWithOneSlowIn(50);
        assertThat(latency.isHigh()).isFalse();
        readWithOneSlowIn(4);
        assertThat(latency.isHigh()).isTrue();
        readWithOneSlowIn(50);
        assertThat(latency.isHigh()).isFalse();
    }
}
