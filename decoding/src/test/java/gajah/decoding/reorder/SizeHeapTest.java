package gajah.decoding.reorder;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SizeHeapTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void agreesWithAScan(long seed) {
        Random random = new Random(seed);
        SizeHeap<SizeHeap.Entry> heap = new SizeHeap<>();
        List<SizeHeap.Entry> all = Stream.generate(SizeHeap.Entry::new)
                .limit(1 + random.nextInt(200))
                .toList();
        Map<SizeHeap.Entry, Long> model = new HashMap<>();
        for (int step = 0; step < 20_000; step++) {
            SizeHeap.Entry entry = all.get(random.nextInt(all.size()));
            int choice = random.nextInt(10);
            if (choice < 6) {
                long size = random.nextInt(1000);
                heap.resize(entry, size);
                model.put(entry, size);
            } else if (choice < 8) {
                heap.remove(entry);
                model.remove(entry);
            } else if (!model.isEmpty()) {
                assertThat(model.get(heap.largest())).isEqualTo(Collections.max(model.values()));
                assertThat(heap.total())
                        .isEqualTo(
                                model.values().stream().mapToLong(size -> size).sum());
            }
        }
    }
}
