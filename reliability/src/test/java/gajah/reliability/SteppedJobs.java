package gajah.reliability;

import gajah.storage.background.BackgroundJob;
import gajah.storage.background.Scheduler;
import gajah.storage.file.FileSystem;
import gajah.storage.file.ForwardingFileSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A file system whose background jobs have no threads: they run when the simulation says so. */
final class SteppedJobs extends ForwardingFileSystem {
    private final List<Runnable> due = new ArrayList<>();

    SteppedJobs(FileSystem files) {
        super(files);
    }

    /** Any one, whatever its delay. */
    void runOne(Random random) {
        if (!due.isEmpty()) {
            due.remove(random.nextInt(due.size())).run();
        }
    }

    @Override
    public BackgroundJob newJob(String name, Runnable task) {
        return new BackgroundJob(
                name,
                new Scheduler() {
                    private boolean closed;

                    @Override
                    public void schedule(Runnable run, long delayMillis) {
                        due.add(() -> {
                            if (!closed) {
                                run.run();
                            }
                        });
                    }

                    @Override
                    public boolean pause(long nanos) {
                        return false;
                    }

                    @Override
                    public void close() {
                        closed = true;
                    }
                },
                task);
    }
}
