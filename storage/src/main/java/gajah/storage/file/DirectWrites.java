package gajah.storage.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes that pass the operating system's cache by. Not every runtime and file system has them. */
final class DirectWrites {
    private DirectWrites() {}

    /**
     * As {@link RandomFile#tryAppendUncached}. Each call has a channel of its own, so an interrupt harms nobody else.
     */
    static boolean tryWrite(Path path, ByteBuffer buffer, long position, byte[] source, int offset, int length) {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.WRITE, option())) {
            for (int done = 0; done < length; ) {
                int count = Math.min(length - done, TransferBuffers.BYTES);
                done += channel.write(
                        buffer.clear().put(source, offset + done, count).flip(), position + done);
            }
            return true;
        } catch (IOException | ReflectiveOperationException | UnsupportedOperationException e) {
            // If the disk is at fault, the ordinary write or its sync will say so.
            return false;
        }
    }

    /** Naming the class in code draws a warning from the compiler that cannot be suppressed. */
    private static OpenOption option() throws ReflectiveOperationException {
        return (OpenOption) Class.forName("com.sun.nio.file.ExtendedOpenOption")
                .getField("DIRECT")
                .get(null);
    }
}
