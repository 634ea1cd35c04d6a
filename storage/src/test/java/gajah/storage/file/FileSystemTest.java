package gajah.storage.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.storage.bytes.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FileSystemTest {
    @TempDir
    Path directory;

    @Test
    void memoryAndDiskFilesAgree() {
        Random random = new Random(1);
        try (FileSystem disk = new DiskFileSystem(directory);
                RandomFile real = disk.open("a/b");
                RandomFile memory = new MemoryFileSystem().open("a/b")) {
            for (int step = 0; step < 200; step++) {
                byte[] bytes = new byte[1 + random.nextInt(random.nextBoolean() ? 9000 : 600_000)];
                random.nextBytes(bytes);
                int position = random.nextInt(1_000_000);
                if (random.nextInt(5) == 0) {
                    real.truncate(position);
                    memory.truncate(position);
                } else {
                    real.write(position, bytes, 1, bytes.length - 1);
                    memory.write(position, bytes, 1, bytes.length - 1);
                }
                byte[] other = bytes.clone();
                position = random.nextInt(1_200_000);
                assertThat(memory.size()).isEqualTo(real.size());
                assertThat(memory.read(position, other, 1, other.length - 1))
                        .isEqualTo(real.read(position, bytes, 1, bytes.length - 1));
                assertThat(Arrays.mismatch(other, bytes)).isEqualTo(-1);
            }
        }
    }

    @Test
    void interruptsFailNothing() throws Exception {
        try (FileSystem disk = new DiskFileSystem(directory);
                RandomFile file = disk.open("f")) {
            FutureTask<Boolean> work = new FutureTask<>(() -> {
                byte[] bytes = new byte[20_000];
                for (int i = 0; i < 2000; i++) {
                    Bytes.putInt(bytes, 0, i);
                    file.write(0, bytes, 0, bytes.length);
                    assertThat(file.read(0, bytes, 4, 4)).isEqualTo(4);
                    assertThat(Bytes.getInt(bytes, 4)).isEqualTo(i);
                }
                Thread.currentThread().interrupt();
                disk.writeAtomically("small", bytes);
                return Thread.interrupted();
            });
            Thread thread = Thread.ofPlatform().start(work);
            for (int i = 0; i < 200 && !work.isDone(); i++) {
                thread.interrupt();
                Thread.sleep(0, 100_000);
            }
            assertThat(work.get()).isTrue();
        }
    }

    @Test
    void aSecondOpenIsRefusedUntilTheFirstCloses() {
        FileSystem first = new DiskFileSystem(directory);
        assertThatThrownBy(() -> new DiskFileSystem(directory)).hasMessageContaining("already in use by this process");
        first.close();
        new DiskFileSystem(directory).close();
    }

    @Test
    void aForeignDirectoryIsRefusedAndLeftAlone() throws IOException {
        Files.writeString(directory.resolve("notes.txt"), "mine");
        assertThatThrownBy(() -> new DiskFileSystem(directory)).hasMessageContaining("not a Gajah data directory");
        assertThat(directory.toFile().list()).containsExactly("notes.txt");
    }

    @Test
    void anUnknownVersionIsRefused() throws IOException {
        Files.writeString(directory.resolve("GAJAH_VERSION"), "99\n");
        assertThatThrownBy(() -> new DiskFileSystem(directory)).hasMessageContaining("format version \"99\"");
    }

    @Test
    void pathsStayInsideTheDirectory() {
        try (FileSystem disk = new DiskFileSystem(directory.resolve("data"))) {
            assertThatThrownBy(() -> disk.open("../x")).hasMessageContaining("outside the data directory");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheOwnerMayRead() throws IOException {
        Path data = directory.resolve("data");
        try (FileSystem disk = new DiskFileSystem(data)) {
            disk.open("a/b").close();
        }
        assertThat(Files.getPosixFilePermissions(data)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(Files.getPosixFilePermissions(data.resolve("a/b")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aSmallFileIsReplacedWholeAndVerified() {
        for (int seed = 0; seed < 100; seed++) {
            FaultyFileSystem files = new FaultyFileSystem();
            byte[] replacement = new byte[3000];
            files.writeAtomically("f", new byte[] {1});
            files.failAfter(seed % 6);
            assertThatThrownBy(() -> files.writeAtomically("f", replacement)).hasMessageContaining("injected");
            files.losePower(new Random(seed * 7919L));
            assertThat(files.readVerified("f")).isIn(new byte[] {1}, replacement);
            files.damage("f", 0);
            assertThatThrownBy(() -> files.readVerified("f")).hasMessageContaining("incorrect checksum");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void manyFilesShareFewDescriptors() throws IOException {
        try (FileSystem disk = new DiskFileSystem(directory)) {
            List<RandomFile> files = new ArrayList<>();
            for (int number = 0; number < 3 * OpenFiles.MAX_FILES; number++) {
                files.add(disk.open("data/" + number));
            }
            IntStream.range(0, files.size()).parallel().forEach(number -> {
                files.get(number).write(0, new byte[] {(byte) number}, 0, 1);
                if (number % 100 == 0) {
                    files.get(number).sync();
                }
            });
            try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
                assertThat(descriptors.count()).isLessThan(2 * OpenFiles.MAX_FILES);
            }
            byte[] read = new byte[1];
            for (int number = 0; number < files.size(); number++) {
                files.get(number).read(0, read, 0, 1);
                assertThat(read[0]).isEqualTo((byte) number);
                files.get(number).close();
            }
        }
    }
}
