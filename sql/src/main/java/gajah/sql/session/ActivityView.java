package gajah.sql.session;

import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.PredefinedRole;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.routine.Volatility;
import gajah.sql.setting.Setting;
import gajah.sql.syntax.LiteralMasks;
import gajah.sql.type.codec.Utf8;
import gajah.storage.lock.WaitEvent;
import gajah.storage.transaction.Snapshot;
import gajah.storage.transaction.Transaction;
import java.net.InetSocketAddress;
import java.util.Arrays;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** What each session is doing. Sessions publish nothing for it, so a row may mix two moments. */
public final class ActivityView {
    // The columns from the one up to the other are hidden from strangers, as are the last two.
    private static final int CLIENT_ADDR = 7;
    private static final int BACKEND_XID = 17;

    private ActivityView() {}

    @SystemView("pg_stat_activity(datid oid, datname name, pid int4, leader_pid int4, usesysid oid, usename name,"
            + " application_name text, client_addr inet, client_hostname text, client_port int4,"
            + " backend_start timestamptz, xact_start timestamptz, query_start timestamptz, state_change timestamptz,"
            + " wait_event_type text, wait_event text, state text, backend_xid xid, backend_xmin xid, query_id int8,"
            + " query text, backend_type text) #12226")
    public static RowSource activity(Context reader) {
        Rows rows = new Rows();
        for (Session session : Backends.all(reader)) {
            add(rows, reader, session.context());
        }
        return rows;
    }

    private static void add(Rows rows, Context reader, SessionContext session) {
        Transaction transaction = session.transaction();
        StatementClock clock = session.clock();
        boolean idle = clock.isIdle();
        WaitEvent wait = idle ? WaitEvent.CLIENT_READ : transaction.locks().waitEvent();
        CatalogObject role = reader.sessionCatalog().cluster().shared().object(session.loginRoleOid());
        String application = session.settings().text(Setting.APPLICATION_NAME);
        InetSocketAddress client = session.client().address();
        Snapshot snapshot = transaction.oldestSnapshot();
        @Nullable
        Object[] row = {
            session.databaseOid(),
            session.databaseName(),
            session.sessionId(),
            null,
            session.loginRoleOid(),
            role == null ? null : role.name(),
            application,
            ConnectionFunctions.host(client),
            null,
            client == null ? -1 : client.getPort(),
            clock.sessionTimestamp(),
            transaction.isActive() ? session.transactionTimestamp() : null,
            clock.statementTimestamp() == 0 ? null : clock.statementTimestamp(),
            idle ? clock.idleTimestamp() : clock.statementTimestamp(),
            wait == null ? null : wait.type(),
            wait == null ? null : wait.label(),
            idle ? idleState(session.block().status()) : "active",
            shortId(transaction.xidIfAssigned()),
            snapshot == null ? null : shortId(snapshot.xmin()),
            null,
            clip(
                    LiteralMasks.withoutRolePassword(session.queryText()),
                    reader.settings().integer(Setting.TRACK_ACTIVITY_QUERY_SIZE) - 1),
            session.client().replicates() ? "walsender" : "client backend"
        };
        if (!mayWatch(reader, session)) {
            Arrays.fill(row, CLIENT_ADDR, BACKEND_XID, null);
            row[row.length - 2] = "<insufficient privilege>";
            row[row.length - 1] = null;
        }
        rows.add(row);
    }

    /** Who another session is, as the first eight columns of {@code pg_stat_replication}; null once it has ended. */
    public static @Nullable Object @Nullable [] identify(Context reader, int sessionId) {
        for (Session session : Backends.all(reader)) {
            if (session.id() == sessionId) {
                Rows rows = new Rows();
                add(rows, reader, session.context());
                @Nullable Object[] row = rows.last();
                return new @Nullable Object[] {row[2], row[4], row[5], row[6], row[7], row[8], row[9], row[10]};
            }
        }
        return null;
    }

    /** Clients are asked for no certificate. */
    @SystemView(
            "pg_stat_ssl(pid int4, ssl bool, version text, cipher text, bits int4, client_dn text, client_serial numeric,"
                    + " issuer_dn text) #12253")
    public static RowSource encryption(Context reader) {
        Rows rows = new Rows();
        for (Session session : Backends.all(reader)) {
            SSLSession tls = session.context().client().encryption();
            if (mayWatch(reader, session.context())) {
                String cipher = tls == null ? null : tls.getCipherSuite();
                Integer bits = cipher == null ? null : cipher.contains("_128_") ? 128 : 256;
                rows.add(
                        session.id(),
                        tls != null,
                        tls == null ? null : tls.getProtocol(),
                        cipher,
                        bits,
                        null,
                        null,
                        null);
            }
        }
        return rows;
    }

    /** No connection uses GSSAPI. */
    @SystemView("pg_stat_gssapi(pid int4, gss_authenticated bool, principal text, encrypted bool,"
            + " credentials_delegated bool) #12257")
    public static RowSource kerberos(Context reader) {
        Rows rows = new Rows();
        Backends.all(reader).forEach(session -> rows.add(session.id(), false, null, false, false));
        return rows;
    }

    private static boolean mayWatch(Context reader, SessionContext session) {
        return reader.access().has(PredefinedRole.READ_ALL_STATS)
                || reader.access().rights().inherits(session.loginRoleOid());
    }

    private static String idleState(char status) {
        return switch (status) {
            case 'T' -> "idle in transaction";
            case 'E' -> "idle in transaction (aborted)";
            default -> "idle";
        };
    }

    private static @Nullable Long shortId(long xid) {
        return xid == 0 ? null : Integer.toUnsignedLong((int) xid);
    }

    private static byte[] clip(String text, int maxBytes) {
        byte[] bytes = Utf8.encode(text.length() > maxBytes + 1 ? text.substring(0, maxBytes + 1) : text);
        int end = Math.min(bytes.length, maxBytes);
        while (end < bytes.length && (bytes[end] & 0xC0) == 0x80) {
            end--;
        }
        return Arrays.copyOf(bytes, end);
    }

    @Builtin(value = "pg_stat_get_backend_idset() -> setof int4 #1936", volatility = Volatility.STABLE)
    public static RowSource backendIds(Context context) {
        Rows rows = new Rows();
        for (Session session : Backends.all(context)) {
            rows.add(session.id());
        }
        return rows;
    }

    @Builtin(value = "pg_stat_get_backend_pid(int4) -> int4 #1937", volatility = Volatility.STABLE)
    public static @Nullable Integer backendPid(Context context, int backendId) {
        return Backends.all(context).stream().anyMatch(session -> session.id() == backendId) ? backendId : null;
    }
}
