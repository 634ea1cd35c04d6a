package gajah.sql.setting;

import static gajah.sql.setting.Setting.Scope.INTERNAL;
import static gajah.sql.setting.Setting.Scope.POSTMASTER;
import static gajah.sql.setting.Setting.Scope.SIGHUP;
import static gajah.sql.setting.Setting.Scope.SUPERUSER;
import static gajah.sql.setting.Setting.Scope.USER;
import static gajah.sql.setting.Setting.Trait.DEFAULT_ONLY;
import static gajah.sql.setting.Setting.Trait.OF_TRANSACTION;
import static gajah.sql.setting.Setting.Trait.REPORTED;

import gajah.sql.setting.Domain.Choice;
import gajah.sql.setting.Domain.Count;
import gajah.sql.setting.Domain.Switch;
import gajah.sql.setting.Domain.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The built-in settings. A setting's name is its constant's, in lower case, unless {@link #sqlName} says otherwise. */
@SuppressWarnings("ImmutableEnumChecker") // domains and lists of traits are immutable
public enum Setting {
    LISTEN_ADDRESSES(POSTMASTER, Text.ANY, "localhost", "Host names or addresses to listen on."),
    PORT(POSTMASTER, new Count(Unit.NONE, 0, 65535), "5432", "TCP port to listen on."),
    MAX_CONNECTIONS(POSTMASTER, new Count(Unit.NONE, 1, 262143), "100", "Most sessions at once."),
    AUTHENTICATION_TIMEOUT(SIGHUP, new Count(Unit.SECONDS, 1, 600), "60", "Time that a client has to log in."),
    SHARED_BUFFERS(POSTMASTER, new Count(Unit.PAGES, 16, 1073741823), "128MB", "Size of the buffer pool."),
    MAX_WAL_SIZE(POSTMASTER, atLeast(2, Unit.MEGABYTES), "1GB", "Amount of WAL that starts a checkpoint."),
    CHECKPOINT_TIMEOUT(POSTMASTER, new Count(Unit.SECONDS, 30, 86400), "300", "Longest time between checkpoints."),
    SUPERUSER_RESERVED_CONNECTIONS(POSTMASTER, new Count(Unit.NONE, 0, 262143), "3", "Sessions kept for superusers."),
    RESERVED_CONNECTIONS(
            POSTMASTER, new Count(Unit.NONE, 0, 262143), "0", "Sessions kept for pg_use_reserved_connections."),
    SSL(POSTMASTER, new Switch(), "off", "Whether TLS is offered, and required beyond loopback."),
    SSL_CERT_FILE(POSTMASTER, Text.ANY, "server.crt", "The certificate chain, in PEM."),
    SSL_KEY_FILE(POSTMASTER, Text.ANY, "server.key", "The private key, in PEM and PKCS #8."),
    SSL_MIN_PROTOCOL_VERSION(
            POSTMASTER, new Choice("TLSv1.2", "TLSv1.3"), "TLSv1.2", "Oldest version of TLS that is accepted."),
    ALLOW_ALTER_SYSTEM(SIGHUP, new Switch(), "on", "Whether ALTER SYSTEM may be run."),
    LOG_CONNECTIONS(SIGHUP, new Switch(), "off", "Whether the start of each session is logged."),
    LOG_DISCONNECTIONS(SIGHUP, new Switch(), "off", "Whether the end of each session is logged."),
    LOG_STATEMENT(
            SUPERUSER, new Choice("none", "ddl", "mod", "all"), "none", "Which statements are logged as they start."),
    LOG_MIN_DURATION_STATEMENT(
            SUPERUSER, atLeast(-1, Unit.MILLISECONDS), "-1", "A statement this slow is logged; -1 is none."),
    LOG_MIN_ERROR_STATEMENT(
            SUPERUSER,
            new Choice("error", "fatal", "panic"),
            "fatal",
            "Least severe error that is logged with its statement."),
    LOG_LOCK_WAITS(SUPERUSER, new Switch(), "off", "Whether a lock wait longer than deadlock_timeout is logged."),
    FSYNC(POSTMASTER, new Switch(), "on", "Whether writes are synced to the disk."),
    WAL_LEVEL(POSTMASTER, new Choice("minimal", "replica", "logical"), "logical", "Logical slots need logical."),
    MAX_REPLICATION_SLOTS(POSTMASTER, new Count(Unit.NONE, 0, 262143), "10", "Most replication slots."),
    MAX_WAL_SENDERS(POSTMASTER, new Count(Unit.NONE, 0, 262143), "10", "Most replication connections."),
    MAX_SLOT_WAL_KEEP_SIZE(SIGHUP, atLeast(-1, Unit.MEGABYTES), "-1", "Most WAL that a slot may hold; -1 is no limit."),
    IDLE_REPLICATION_SLOT_TIMEOUT(
            SIGHUP, atLeast(0, Unit.SECONDS), "0", "Longest time that a slot may go unused; 0 is no limit."),
    WAL_SENDER_TIMEOUT(
            USER, atLeast(0, Unit.MILLISECONDS), "60s", "Longest silence of a replication client; 0 is no limit."),
    DEBUG_LOGICAL_REPLICATION_STREAMING(
            USER,
            new Choice("buffered", "immediate"),
            "buffered",
            "With immediate, each change is streamed or evicted at once."),
    WAL_KEEP_SIZE(INTERNAL, new Count(Unit.MEGABYTES, 0, 0), "0", "Only slots keep WAL."),
    SYNCHRONOUS_STANDBY_NAMES(INTERNAL, Text.ANY, "", "No commit waits for a reader."),
    TRACK_COMMIT_TIMESTAMP(INTERNAL, new Switch(), "off", "Commit times are only in the WAL."),
    DATA_DIRECTORY_MODE(INTERNAL, Text.ANY, "0700", "The permissions that clients give the files they write."),
    WAL_SEGMENT_SIZE(INTERNAL, new Count(Unit.BYTES, 1 << 24, 1 << 24), "16MB", "Size of a WAL file."),
    MAX_PREPARED_TRANSACTIONS(POSTMASTER, new Count(Unit.NONE, 0, 262143), "0", "Most prepared transactions."),
    MAX_PRED_LOCKS_PER_TRANSACTION(
            POSTMASTER, atLeast(10, Unit.NONE), "64", "Scales the memory for what serializable transactions read."),
    MAX_NOTIFY_QUEUE_PAGES(POSTMASTER, atLeast(64, Unit.NONE), "1048576", "Most pages of unheard notifications."),
    TRACK_ACTIVITY_QUERY_SIZE(
            POSTMASTER, new Count(Unit.NONE, 100, 1048576), "1024", "Bytes of a query that pg_stat_activity shows."),

    SYNCHRONOUS_COMMIT(
            USER,
            new Choice("local", "remote_write", "remote_apply", "on", "off"),
            "on",
            "Whether a commit waits for its flush."),
    WORK_MEM(USER, atLeast(64, Unit.KILOBYTES), "4MB", "Memory for a sort or hash before it spills."),
    MAINTENANCE_WORK_MEM(USER, atLeast(64, Unit.KILOBYTES), "64MB", "Memory for an index build before it spills."),
    MAX_PARALLEL_WORKERS_PER_GATHER(USER, new Count(Unit.NONE, 0, 1024), "2", "Most extra threads for a query's scan."),
    MAX_PARALLEL_MAINTENANCE_WORKERS(
            USER, new Count(Unit.NONE, 0, 1024), "2", "Most extra threads for an index build."),
    MIN_PARALLEL_TABLE_SCAN_SIZE(
            USER, new Count(Unit.PAGES, 0, 715827882), "8MB", "Smallest table that threads share."),
    LOGICAL_DECODING_WORK_MEM(
            USER, atLeast(64, Unit.KILOBYTES), "64MB", "Memory for decoded changes before they are evicted."),
    ENABLE_SEQSCAN(USER, new Switch(), "on", "Whether a table is read in full where an index would do."),
    ENABLE_INDEXSCAN(USER, new Switch(), "on", "Whether plans use indexes."),
    ENABLE_NESTLOOP(USER, new Switch(), "on", "Whether plans use nested loops where a hash join would do."),
    ENABLE_HASHJOIN(USER, new Switch(), "on", "Whether plans use hash joins where a nested loop would do."),
    ENABLE_MERGEJOIN(USER, new Switch(), "on", "Whether plans use merge joins."),
    ENABLE_BITMAPSCAN(
            USER, new Switch(), "on", "Whether plans gather rows' addresses from an index before reading them."),
    ENABLE_HASHAGG(USER, new Switch(), "on", "Whether GROUP BY uses a hash table."),
    ENABLE_SORT(USER, new Switch(), "on", "Whether plans sort where an index has the order."),
    DEFAULT_STATISTICS_TARGET(USER, new Count(Unit.NONE, 1, 10000), "100", "How detailed ANALYZE's statistics are."),
    STATEMENT_TIMEOUT(USER, atLeast(0, Unit.MILLISECONDS), "0", "Longest time for a statement; 0 is no limit."),
    LOCK_TIMEOUT(USER, atLeast(0, Unit.MILLISECONDS), "0", "Longest wait for a lock; 0 is no limit."),
    DEADLOCK_TIMEOUT(SUPERUSER, atLeast(1, Unit.MILLISECONDS), "1s", "Wait for a lock before looking for a deadlock."),
    CHECK_FUNCTION_BODIES(USER, new Switch(), "on", "Whether CREATE FUNCTION checks the body."),
    CLIENT_MIN_MESSAGES(
            USER,
            new Choice("debug5", "debug4", "debug3", "debug2", "debug1", "log", "notice", "warning", "error"),
            "notice",
            "Least severe notice that the client gets."),
    SCRAM_ITERATIONS(USER, atLeast(1, Unit.NONE), "4096", "Iterations in new password verifiers.", REPORTED),
    ROW_SECURITY(USER, new Switch(), "on", "If off, a query that policies would filter fails."),
    CREATEROLE_SELF_GRANT(
            USER, Text.ANY, "", "The options (inherit, set) with which a role joins those that it creates."),
    SEARCH_PATH(USER, Text.SCHEMA_LIST, "\"$user\", public", "Schemas to look in for unqualified names.", REPORTED),
    APPLICATION_NAME(USER, Text.PRINTABLE_NAME, "", "What the client calls itself.", REPORTED),

    TIME_ZONE(USER, Text.TIME_ZONE, "UTC", "Zone in which timestamps are read and shown.", REPORTED),
    DATE_STYLE(USER, Text.DATE_STYLE, "ISO, MDY", "How dates are shown, and the order of their fields.", REPORTED),
    INTERVAL_STYLE(
            USER,
            new Choice("postgres", "postgres_verbose", "sql_standard", "iso_8601"),
            "postgres",
            "How intervals are shown.",
            REPORTED),
    EXTRA_FLOAT_DIGITS(USER, new Count(Unit.NONE, -15, 3), "1", "Digits of floats; above 0, the shortest exact text."),
    BYTEA_OUTPUT(USER, new Choice("escape", "hex"), "hex", "How bytea is shown."),
    CLIENT_ENCODING(USER, Text.ENCODING, "UTF8", "The client's character encoding.", REPORTED),

    DEFAULT_TRANSACTION_ISOLATION(USER, isolationLevels(), "read committed", "Isolation level of new transactions."),
    DEFAULT_TRANSACTION_READ_ONLY(USER, new Switch(), "off", "Whether new transactions are read-only.", REPORTED),
    DEFAULT_TRANSACTION_DEFERRABLE(USER, new Switch(), "off", "Whether new transactions are deferrable."),
    SESSION_REPLICATION_ROLE(
            SUPERUSER, new Choice("origin", "replica", "local"), "origin", "Which triggers and foreign keys fire."),
    TRANSACTION_ISOLATION(
            USER, isolationLevels(), "read committed", "This transaction's isolation level.", OF_TRANSACTION),
    TRANSACTION_READ_ONLY(USER, new Switch(), "off", "Whether this transaction is read-only.", OF_TRANSACTION),
    TRANSACTION_DEFERRABLE(USER, new Switch(), "off", "Whether this transaction is deferrable.", OF_TRANSACTION),

    STANDARD_CONFORMING_STRINGS(USER, new Switch(), "on", "Backslashes in plain strings are literal.", REPORTED),
    ICU_VALIDATION_LEVEL(
            USER,
            new Choice("disabled", "notice", "warning", "error"),
            "warning",
            "How a collation's unknown language is reported."),
    ESCAPE_STRING_WARNING(
            USER, new Switch(), "on", "Whether a backslash that escapes in a plain string gets a warning."),
    IDLE_IN_TRANSACTION_SESSION_TIMEOUT(USER, atLeast(0, Unit.MILLISECONDS), "0", "Longest pause in a transaction."),
    IDLE_SESSION_TIMEOUT(USER, atLeast(0, Unit.MILLISECONDS), "0", "Longest pause between transactions."),
    TRANSACTION_TIMEOUT(USER, atLeast(0, Unit.MILLISECONDS), "0", "Longest time for a transaction."),
    CLIENT_CONNECTION_CHECK_INTERVAL(
            USER, atLeast(0, Unit.MILLISECONDS), "1s", "Time between checks that a statement's client is still there."),
    DEFAULT_TABLESPACE(USER, Text.ANY, "", "Tablespace of new relations.", DEFAULT_ONLY),
    DEFAULT_TABLE_ACCESS_METHOD(USER, Text.ANY, "heap", "Access method of new tables.", DEFAULT_ONLY),
    PASSWORD_ENCRYPTION(USER, new Choice("md5", "scram-sha-256"), "scram-sha-256", "How passwords are stored."),
    SESSION_AUTHORIZATION(USER, Text.ANY, "", "The session's user.", REPORTED),
    ROLE(USER, Text.ANY, "none", "The role taken with SET ROLE."),
    ARRAY_NULLS(USER, new Switch(), "on", "NULL in an array's text is a null element.", DEFAULT_ONLY),
    TRANSFORM_NULL_EQUALS(USER, new Switch(), "off", "Whether = NULL means IS NULL.", DEFAULT_ONLY),
    QUOTE_ALL_IDENTIFIERS(USER, new Switch(), "off", "Whether printed SQL quotes every name.", DEFAULT_ONLY),
    DEFAULT_WITH_OIDS(USER, new Switch(), "off", "Whether new tables have OIDs.", DEFAULT_ONLY),
    BACKSLASH_QUOTE(
            USER,
            new Choice("safe_encoding", "on", "off"),
            "safe_encoding",
            "Whether a backslash may escape a quote.",
            DEFAULT_ONLY),
    TIMEZONE_ABBREVIATIONS(USER, Text.ANY, "Default", "The set of time zone abbreviations.", DEFAULT_ONLY),
    TEMP_TABLESPACES(USER, Text.ANY, "", "Tablespaces of temporary files.", DEFAULT_ONLY),
    LC_MESSAGES(SUPERUSER, Text.ANY, "C", "Language of messages.", DEFAULT_ONLY),
    LC_MONETARY(USER, Text.ANY, "C", "Locale for amounts of money.", DEFAULT_ONLY),
    LC_NUMERIC(USER, Text.ANY, "C", "Locale for numbers.", DEFAULT_ONLY),
    LC_TIME(USER, Text.ANY, "C", "Locale for dates and times.", DEFAULT_ONLY),

    // Clients send these, and no value of theirs could change a result.

    DEFAULT_TEXT_SEARCH_CONFIG(
            USER, Text.SEARCH_CONFIGURATION, "pg_catalog.english", "The language of text search, where none is given."),
    PG_TRGM_SIMILARITY_THRESHOLD(USER, new Domain.Real(0, 1), "0.3", "The least similarity for the operator %."),
    PG_TRGM_WORD_SIMILARITY_THRESHOLD(USER, new Domain.Real(0, 1), "0.6", "The least similarity for the operator <%."),
    PG_TRGM_STRICT_WORD_SIMILARITY_THRESHOLD(
            USER, new Domain.Real(0, 1), "0.5", "The least similarity for the operator <<%."),
    EVENT_TRIGGERS(SUPERUSER, new Switch(), "on", "Whether event triggers fire."),
    XMLOPTION(USER, new Choice("content", "document"), "content", "No effect: there is no xml type."),

    SYNCHRONIZE_SEQSCANS(USER, new Switch(), "on", "No effect: scans always start at the first page."),
    JIT(USER, new Switch(), "on", "No effect: hot expressions always become bytecode."),

    // These tune PostgreSQL's planner and executor, and cannot change an answer.
    ENABLE_ASYNC_APPEND(new Switch(), "on"),

    ENABLE_DISTINCT_REORDERING(new Switch(), "on"),
    ENABLE_GATHERMERGE(new Switch(), "on"),
    ENABLE_GROUP_BY_REORDERING(new Switch(), "on"),
    ENABLE_INCREMENTAL_SORT(new Switch(), "on"),
    ENABLE_INDEXONLYSCAN(new Switch(), "on"),
    ENABLE_MATERIAL(new Switch(), "on"),
    ENABLE_MEMOIZE(new Switch(), "on"),

    ENABLE_PARALLEL_APPEND(new Switch(), "on"),
    ENABLE_PARALLEL_HASH(new Switch(), "on"),
    ENABLE_PARTITION_PRUNING(new Switch(), "on"),
    ENABLE_PARTITIONWISE_AGGREGATE(new Switch(), "off"),
    ENABLE_PARTITIONWISE_JOIN(new Switch(), "off"),
    ENABLE_PRESORTED_AGGREGATE(new Switch(), "on"),
    ENABLE_SELF_JOIN_ELIMINATION(new Switch(), "on"),
    ENABLE_TIDSCAN(new Switch(), "on"),
    VACUUM_COST_DELAY(new Domain.Real(Unit.MILLISECONDS, 0, 100), "0"),
    MAX_STACK_DEPTH(atLeast(100, Unit.KILOBYTES), "2MB"),
    GEQO(new Switch(), "on"),
    GEQO_THRESHOLD(atLeast(2, Unit.NONE), "12"),
    FROM_COLLAPSE_LIMIT(atLeast(1, Unit.NONE), "8"),
    JOIN_COLLAPSE_LIMIT(atLeast(1, Unit.NONE), "8"),
    CONSTRAINT_EXCLUSION(new Choice("partition", "on", "off"), "partition"),
    PLAN_CACHE_MODE(new Choice("auto", "force_generic_plan", "force_custom_plan"), "auto"),
    CURSOR_TUPLE_FRACTION(new Domain.Real(0, 1), "0.1"),
    EFFECTIVE_CACHE_SIZE(atLeast(1, Unit.PAGES), "4GB"),
    EFFECTIVE_IO_CONCURRENCY(new Count(Unit.NONE, 0, 1000), "16"),
    HASH_MEM_MULTIPLIER(new Domain.Real(1, 1000), "2"),
    TEMP_BUFFERS(new Count(Unit.PAGES, 100, 1073741823), "8MB"),
    SEQ_PAGE_COST(cost(0), "1"),
    RANDOM_PAGE_COST(cost(0), "4"),
    CPU_TUPLE_COST(cost(0), "0.01"),
    CPU_INDEX_TUPLE_COST(cost(0), "0.005"),
    CPU_OPERATOR_COST(cost(0), "0.0025"),
    PARALLEL_SETUP_COST(cost(0), "1000"),
    PARALLEL_TUPLE_COST(cost(0), "0.1"),
    JIT_ABOVE_COST(cost(-1), "100000"),
    JIT_INLINE_ABOVE_COST(cost(-1), "500000"),
    JIT_OPTIMIZE_ABOVE_COST(cost(-1), "500000"),
    MAX_PARALLEL_WORKERS(new Count(Unit.NONE, 0, 1024), "8"),

    MIN_PARALLEL_INDEX_SCAN_SIZE(new Count(Unit.PAGES, 0, 715827882), "512kB"),
    PARALLEL_LEADER_PARTICIPATION(new Switch(), "on"),
    DEBUG_PARALLEL_QUERY(new Choice("off", "on", "regress"), "off"),
    DEFAULT_TOAST_COMPRESSION(new Choice("pglz", "lz4"), "lz4"),

    SERVER_VERSION(INTERNAL, Text.ANY, "18.6", "The PostgreSQL version that Gajah follows.", REPORTED),
    SERVER_VERSION_NUM(INTERNAL, exactly(180006), "180006", "That version as a number."),
    SERVER_ENCODING(INTERNAL, Text.ANY, "UTF8", "The encoding of stored text.", REPORTED),
    INTEGER_DATETIMES(INTERNAL, new Switch(), "on", "Timestamps are integers.", REPORTED),
    IN_HOT_STANDBY(INTERNAL, new Switch(), "off", "Whether this is a standby.", REPORTED),
    IS_SUPERUSER(INTERNAL, new Switch(), "on", "Whether the user is a superuser.", REPORTED),
    DATA_CHECKSUMS(INTERNAL, new Switch(), "on", "Pages are checksummed."),
    BLOCK_SIZE(INTERNAL, exactly(8192), "8192", "Bytes in a page."),
    MAX_IDENTIFIER_LENGTH(INTERNAL, exactly(63), "63", "Most bytes in a name."),
    MAX_INDEX_KEYS(INTERNAL, exactly(32), "32", "Most columns in an index."),
    MAX_FUNCTION_ARGS(INTERNAL, exactly(100), "100", "Most arguments of a function.");

    /** When a setting may change; what {@code pg_settings} calls its context. */
    public enum Scope {
        INTERNAL,
        POSTMASTER,
        SIGHUP,
        SUPERUSER,
        USER
    }

    /** What sets a setting apart. */
    public enum Trait {
        /** The client is told of each change. */
        REPORTED,
        /** Any other value asks for something that is not built, and is refused. */
        DEFAULT_ONLY,
        /** The value is the open transaction's state, behind {@link TransactionSettings}. */
        OF_TRANSACTION
    }

    private final Scope scope;
    private final Domain domain;
    private final String defaultText;
    private final String description;
    private final List<Trait> traits;

    Setting(Scope scope, Domain domain, String defaultText, String description, Trait... traits) {
        this.scope = scope;
        this.domain = domain;
        this.defaultText = defaultText;
        this.description = description;
        this.traits = List.of(traits);
    }

    Setting(Domain domain, String defaultText) {
        this(Scope.USER, domain, defaultText, "No effect: it tunes what Gajah does its own way.");
    }

    private static Domain cost(double min) {
        return new Domain.Real(min, Double.MAX_VALUE);
    }

    private static Domain atLeast(long min, Unit unit) {
        return new Count(unit, min, Integer.MAX_VALUE);
    }

    private static Domain exactly(long value) {
        return new Count(Unit.NONE, value, value);
    }

    private static Domain isolationLevels() {
        return new Choice("serializable", "repeatable read", "read committed", "read uncommitted");
    }

    public String sqlName() {
        return switch (this) {
            case TIME_ZONE -> "TimeZone";
            case DATE_STYLE -> "DateStyle";
            case INTERVAL_STYLE -> "IntervalStyle";
            default -> name().toLowerCase(Locale.ROOT).replace("pg_trgm_", "pg_trgm.");
        };
    }

    public Scope scope() {
        return scope;
    }

    public Domain domain() {
        return domain;
    }

    public String description() {
        return description;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** Those that SHOW ALL and {@code pg_settings} list, in order of name. */
    public static List<Setting> listed() {
        List<Setting> listed = new ArrayList<>(List.of(values()));
        listed.removeAll(List.of(IS_SUPERUSER, SESSION_AUTHORIZATION, ROLE));
        listed.sort(Comparator.comparing(Setting::sqlName, String.CASE_INSENSITIVE_ORDER));
        return listed;
    }

    String defaultText() {
        return defaultText;
    }

    /** The bytes or microseconds in one of its units. */
    long unitSize() {
        return ((Count) domain).unit().size();
    }
}
