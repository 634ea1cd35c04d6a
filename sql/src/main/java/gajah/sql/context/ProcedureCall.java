package gajah.sql.context;

import java.util.List;

/** A prepared CALL. Its one row holds the procedure's output parameters. */
public interface ProcedureCall extends Prepared {
    /** The argument that stands for the parameter counts from 0, and is -1 if the call leaves it out. */
    record Output(String name, int argument) {}

    List<Output> outputs();
}
