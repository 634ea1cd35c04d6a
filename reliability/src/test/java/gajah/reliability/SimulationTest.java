package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.storage.file.FaultyFileSystem;
import gajah.storage.file.FileSystem;
import gajah.storage.file.ForwardingFileSystem;
import gajah.storage.file.RandomFile;
import gajah.storage.file.UnsyncedFileSystem;
import gajah.storage.heap.RowRecord;
import gajah.storage.wal.LogEditor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code -Dseeds=FIRST-LAST} picks the seeds, each of which has 20 crashes. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SimulationTest {
    private static final int CRASHES_PER_SEED = 20;
    private static final int USUAL_SEEDS = 15;

    static LongStream seeds() {
        String[] range = System.getProperty("seeds", "1-" + USUAL_SEEDS).split("-", -1);
        return LongStream.rangeClosed(Long.parseLong(range[0]), Long.parseLong(range[range.length - 1]));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void exactlyTheCommittedWorkSurvives(long seed) {
        Simulation.run(seed, CRASHES_PER_SEED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"wal/", "data/", "status/", "control", "slots/"})
    void itNoticesAMissingSyncOfAFile(String prefix) {
        assertThat(fails(
                        disk -> new ForwardingFileSystem(disk) {
                            @Override
                            public RandomFile open(String path) {
                                return (path.startsWith(prefix) ? new UnsyncedFileSystem(files) : files).open(path);
                            }
                        },
                        disk -> {}))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"wal", "data", "slots", ""})
    void itNoticesAMissingSyncOfADirectory(String skipped) {
        assertThat(fails(
                        disk -> new ForwardingFileSystem(disk) {
                            @Override
                            public void syncDirectory(String directory) {
                                if (!directory.equals(skipped)) {
                                    files.syncDirectory(directory);
                                }
                            }
                        },
                        disk -> {}))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(longs = {101, 103})
    void anOddSeedReplaysEveryWrite(long seed) {
        assertThat(Simulation.run(seed, 18).trace())
                .isEqualTo(Simulation.run(seed, 18).trace());
    }

    @Test
    void itNoticesMissingPageImages() {
        assertThat(fails(
                        disk -> disk,
                        disk -> LogEditor.edit(disk, Simulation.SEGMENT_BYTES, record -> {
                            if (RowRecord.isRowChange(record.kind())) {
                                LogEditor.disownImages(record);
                            }
                        })))
                .isTrue();
    }

    /** Tries only seeds that pass on a sound file system. */
    private static boolean fails(Function<FileSystem, FileSystem> front, Consumer<FileSystem> afterPowerLoss) {
        for (int seed = 1; seed <= USUAL_SEEDS; seed += 2) {
            FaultyFileSystem disk = new FaultyFileSystem();
            try {
                new Simulation(seed, disk, front.apply(disk), () -> afterPowerLoss.accept(disk)).run(CRASHES_PER_SEED);
            } catch (AssertionError | RuntimeException caught) {

                return true;
            }
        }
        return false;
    }
}
