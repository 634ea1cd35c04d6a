package gajah.storage.transaction;

import java.util.ArrayList;
import java.util.List;

/** What a transaction does when it ends, or when a level is rolled back. */
final class EndActions {
    /** One that is {@code shared} concerns more than the session, and so goes with a prepared transaction. */
    record Action(Runnable work, boolean atCommit, boolean shared) {}

    private final List<Action> actions = new ArrayList<>();

    void add(Action action) {
        actions.add(action);
    }

    int mark() {
        return actions.size();
    }

    boolean isNewestSince(int mark, Runnable work) {
        return actions.size() > mark && actions.getLast().work() == work;
    }

    void undoSince(int mark) {
        while (actions.size() > mark) {
            Action action = actions.removeLast();
            if (!action.atCommit()) {
                action.work().run();
            }
        }
    }

    void runAtCommit() {
        for (int i = 0; i < actions.size(); i++) {
            if (actions.get(i).atCommit()) {
                actions.get(i).work().run();
            }
        }
    }

    EndActions shared() {
        EndActions shared = new EndActions();
        for (Action action : actions) {
            if (action.shared()) {
                shared.add(action);
            }
        }
        return shared;
    }

    void removeShared() {
        actions.removeIf(Action::shared);
    }

    /** The files that a commit drops, or that an abort does. */
    List<Long> droppedFiles(boolean atCommit) {
        List<Long> files = new ArrayList<>();
        for (Action action : actions) {
            if (action.atCommit() == atCommit && action.work() instanceof FileDrop drop) {
                files.add(drop.fileId());
            }
        }
        return files;
    }

    void clear() {
        actions.clear();
    }
}
