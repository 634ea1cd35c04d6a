package gajah.sql.session;

import gajah.sql.setting.Setting;
import gajah.sql.setting.Settings;
import gajah.sql.setting.TransactionSettings;
import gajah.sql.syntax.tree.TransactionControl;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.Transaction;
import org.jspecify.annotations.Nullable;

/** The current transaction's isolation level, and whether it is read-only or deferrable. */
final class TransactionModes implements TransactionSettings {
    private final SessionContext context;
    private final Transaction transaction;
    private String isolation = "read committed";
    private boolean readOnly;
    private boolean deferrable;
    private String firstIsolation = isolation;
    private boolean firstReadOnly;
    private boolean firstDeferrable;

    TransactionModes(SessionContext context, Transaction transaction) {
        this.context = context;
        this.transaction = transaction;
    }

    boolean isReadOnly() {
        return readOnly;
    }

    boolean isDeferrable() {
        return deferrable;
    }

    void beginWithDefaults() {
        Settings settings = context.settings();
        isolation = settings.text(Setting.DEFAULT_TRANSACTION_ISOLATION);
        readOnly = settings.isOn(Setting.DEFAULT_TRANSACTION_READ_ONLY);
        deferrable = settings.isOn(Setting.DEFAULT_TRANSACTION_DEFERRABLE);
        beginAsBefore();
    }

    void beginAsBefore() {
        transaction.begin(level(isolation));
        transaction.setAccess(readOnly, deferrable);
        context.clock().watchTransaction();
        firstIsolation = isolation;
        firstReadOnly = readOnly;
        firstDeferrable = deferrable;
    }

    /** An error undoes what BEGIN and SET TRANSACTION chose, which shows when the failed block is chained. */
    void revert() {
        isolation = firstIsolation;
        readOnly = firstReadOnly;
        deferrable = firstDeferrable;
    }

    private static Isolation level(String name) {
        return switch (name) {
            case "read committed", "read uncommitted" -> Isolation.READ_COMMITTED;
            case "repeatable read" -> Isolation.REPEATABLE_READ;
            default -> Isolation.SERIALIZABLE;
        };
    }

    void apply(TransactionControl.Modes modes) {
        if (modes.isolation() != null) {
            setIsolation(modes.isolation());
        }
        if (modes.readOnly() != null) {
            setReadOnly(modes.readOnly());
        }
        if (modes.deferrable() != null) {
            requireFresh("SET TRANSACTION [NOT] DEFERRABLE");
            deferrable = modes.deferrable();
        }
        if (transaction.level() == 0) {
            transaction.setAccess(readOnly, deferrable);
        }
    }

    void applyAsDefaults(TransactionControl.Modes modes) {
        setDefault(Setting.DEFAULT_TRANSACTION_ISOLATION, modes.isolation());
        setDefault(Setting.DEFAULT_TRANSACTION_READ_ONLY, modes.readOnly());
        setDefault(Setting.DEFAULT_TRANSACTION_DEFERRABLE, modes.deferrable());
    }

    private void setDefault(Setting setting, @Nullable Object value) {
        if (value != null) {
            context.settings().set(setting.sqlName(), value.toString(), false, transaction);
        }
    }

    @Override
    public String show(Setting setting) {
        if (setting == Setting.TRANSACTION_ISOLATION) {
            return isolation;
        }
        return (setting == Setting.TRANSACTION_READ_ONLY ? readOnly : deferrable) ? "on" : "off";
    }

    @Override
    public void set(Setting setting, String value) {
        Boolean on = value.equals("on");
        apply(new TransactionControl.Modes(
                setting == Setting.TRANSACTION_ISOLATION ? value : null,
                setting == Setting.TRANSACTION_READ_ONLY ? on : null,
                setting == Setting.TRANSACTION_DEFERRABLE ? on : null));
    }

    private void setIsolation(String name) {
        if (!name.equals(isolation)) {
            requireFresh("SET TRANSACTION ISOLATION LEVEL");
            transaction.setIsolation(level(name));
            isolation = name;
        }
    }

    private void setReadOnly(boolean value) {
        if (readOnly && !value) {
            if (transaction.level() > 0) {
                throw tooLate("cannot set transaction read-write mode inside a read-only transaction");
            } else if (transaction.hasOpenedView()) {
                throw tooLate("transaction read-write mode must be set before any query");
            }
        }
        if (value && !readOnly && transaction.level() > 0) {
            transaction.onRollback(() -> readOnly = false);
        }
        readOnly = value;
    }

    /** What a savepoint chose ends with it, also when it is released. */
    void restoreReadOnly(boolean value) {
        readOnly = value;
    }

    private void requireFresh(String command) {
        if (transaction.hasOpenedView()) {
            throw tooLate(command + " must be called before any query");
        } else if (transaction.level() > 0) {
            throw tooLate(command + " must not be called in a subtransaction");
        }
    }

    private static DatabaseException tooLate(String message) {
        return new DatabaseException(SqlState.ACTIVE_SQL_TRANSACTION, message);
    }
}
