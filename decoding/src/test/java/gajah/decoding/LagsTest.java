package gajah.decoding;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LagsTest {
    @Test
    void isTheTimeFromSendingToTheReport() {
        Lags lags = new Lags();
        lags.sent(100, 1_000);
        lags.sent(200, 5_000);
        assertThat(lags.reported(50, 5_500)).isNull();
        assertThat(lags.reported(100, 6_000)).isEqualTo(5_000);
        assertThat(lags.reported(100, 20_000))
                .as("grows while the client is stuck")
                .isEqualTo(15_000);
        assertThat(lags.reported(200, 21_000)).isEqualTo(16_000);
        assertThat(lags.reported(200, 30_000)).as("ends once it has caught up").isNull();
    }
}
