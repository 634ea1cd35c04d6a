package gajah.sql.evaluate;

/** Something that is done to each batch on its way. Shared by sessions. */
public interface BatchStage {
    /** Only the last call's result may be used on a frame. */
    Batches over(Frame frame, Batches source);

    default BatchStage then(BatchStage next) {
        return (frame, source) -> next.over(frame, over(frame, source));
    }
}
