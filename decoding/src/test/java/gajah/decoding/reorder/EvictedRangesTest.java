package gajah.decoding.reorder;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.storage.file.MemoryFileSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvictedRangesTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 50, 20_000})
    void coversExactlyTheRecordsThatWereNotCut(int records) {
        Random random = new Random(records);
        try (RangeFile file = new RangeFile(new MemoryFileSystem())) {
            EvictedRanges ranges = new EvictedRanges(file);
            TreeSet<Long> own = new TreeSet<>();
            TreeSet<Long> kept = new TreeSet<>();
            long lsn = 1L << 40;
            for (int i = 0; i < records; i++) {
                lsn += random.nextBoolean() ? 0 : random.nextInt(100_000);
                ranges.add(lsn, lsn + 40, false);
                own.add(lsn);
                kept.add(lsn);
                lsn += 40;
                if (random.nextInt(20) == 0) {
                    long from = lsn - random.nextInt(200_000);
                    ranges.cut(from, lsn);
                    kept.tailSet(from).clear();
                    lsn += 30;
                }
            }
            List<Long> found = new ArrayList<>();
            while (ranges.next()) {
                own.subSet(ranges.start(), ranges.end()).stream()
                        .filter(at -> !ranges.isCut(at))
                        .forEach(found::add);
            }
            assertThat(found).isEqualTo(List.copyOf(kept));
        }
    }
}
