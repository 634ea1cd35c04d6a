package gajah.sql.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PersistentMapTest {
    /** Has few different hashes, spread over all bits, so that chains and deep branches both occur. */
    private record Key(int number) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Key that && number == that.number;
        }

        @Override
        public int hashCode() {
            return Integer.reverse(number / 3) ^ (number / 3 % 2);
        }
    }

    @Test
    void agreesWithAHashMapAndLeavesOldVersionsAlone() {
        Random random = new Random(1);
        PersistentMap<Key, Integer> map = new PersistentMap<>();
        Map<Key, Integer> model = new HashMap<>();
        Map<PersistentMap<Key, Integer>, Map<Key, Integer>> versions = new HashMap<>();
        for (int step = 0; step < 20_000; step++) {
            Key key = new Key(random.nextInt(500));
            Integer value = random.nextInt(3) == 0 ? null : step;
            map = map.with(key, value);
            model.compute(key, (same, old) -> value);
            if (step % 1000 == 0) {
                versions.put(map, new HashMap<>(model));
            }
        }
        versions.forEach((version, expected) -> {
            assertThat(version.values()).containsExactlyInAnyOrderElementsOf(expected.values());
            for (int number = 0; number < 500; number++) {
                assertThat(version.get(new Key(number))).isEqualTo(expected.get(new Key(number)));
            }
        });
        for (Key key : model.keySet()) {
            map = map.with(key, null);
        }
        assertThat(map.isEmpty()).isTrue();
    }
}
