package gajah.storage.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteSinkTest {
    @Test
    void printsNumbersAsTheJdkDoes() {
        Random random = new Random(1);
        List<Long> values = new ArrayList<>(List.of(0L, Long.MIN_VALUE, Long.MAX_VALUE));
        for (long power = 1; power > 0 && power <= Long.MAX_VALUE / 10; power *= 10) {
            values.addAll(List.of(power, -power, power * 10 - 1, 1 - power * 10));
        }
        for (long multiple = 10_000; multiple <= 100_000_000; multiple += 10_000) {
            values.addAll(List.of(multiple - 1, multiple, multiple / 10_000));
        }
        random.longs(20_000).forEach(bits -> values.add(bits >> random.nextInt(64)));
        for (long value : values) {
            assertThat(new ByteSink(1).putDecimal(value).toString()).isEqualTo(Long.toString(value));
            int width = 1 + random.nextInt(30);
            String digits = Long.toString(value & Long.MAX_VALUE);
            assertThat(new ByteSink(1).putDigits(value & Long.MAX_VALUE, width).toString())
                    .isEqualTo("0".repeat(Math.max(0, width - digits.length())) + digits);
        }
    }
}
