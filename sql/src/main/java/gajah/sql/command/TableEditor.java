package gajah.sql.command;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Collating;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Constraints;
import gajah.sql.catalog.Lineage;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.tree.ColumnDefinition;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SourceExpression;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The table that CREATE or ALTER TABLE is working on, and the changes that both can make. It changes the definition
 * only: the caller sees to it that the rows agree, and puts the result in the catalog.
 */
final class TableEditor {
    private static final int MAX_COLUMNS = 1600;

    private final Context context;
    private final StoredExpressions expressions;
    private final boolean isNew;

    /** The names that constraints still to be added were given; no default name may take one. */
    private final Set<String> reservedNames = new HashSet<>();

    /** Generation expressions wait until all columns are there. By position. */
    private final Map<Integer, Expression> pendingExpressions = new TreeMap<>();

    /** The NOT NULL constraints of a new table that a later declaration may still name, by OID. */
    private final Set<Integer> defaultNamed = new HashSet<>();

    private final Set<Integer> refinedColumns = new HashSet<>();
    private final Set<Integer> ownValues = new HashSet<>();

    private int declaredColumns;
    private Table table;

    TableEditor(Context context, Table table) {
        this.context = context;
        this.table = table;
        isNew = context.catalog().table(table.oid()) == null;
        expressions = new StoredExpressions(context);
    }

    Table table() {
        return table;
    }

    /** Whether the statement creates the table. */
    boolean isNew() {
        return isNew;
    }

    void replace(Table changed) {
        table = changed;
    }

    @SuppressWarnings("ReferenceEquality")
    void save() {
        if (context.catalog().table(table.oid()) != table) {
            context.sessionCatalog().put(table);
            table = Objects.requireNonNull(context.catalog().table(table.oid()));
        }
    }

    /** Runs a change that works on the catalog, and not on this copy. */
    void inCatalog(Runnable change) {
        save();
        change.run();
        table = Objects.requireNonNull(context.catalog().table(table.oid()));
    }

    void dropPart(Part.Kind kind, int id, boolean cascade) {
        inCatalog(() -> Removal.dropParts(context, List.of(new Part(table.oid(), kind, id)), cascade));
    }

    void reserveNameOf(ConstraintDefinition constraint) {
        if (constraint.name() != null) {
            reserveName(constraint.name());
        }
    }

    void reserveName(String name) {
        reservedNames.add(name);
    }

    void setLineage(Lineage lineage) {
        table = table.withLineage(lineage);
    }

    static boolean isSystemColumn(String name) {
        return List.of("ctid", "xmin", "cmin", "xmax", "cmax", "tableoid").contains(name);
    }

    static void requireUserColumnName(String name) {
        if (isSystemColumn(name)) {
            throw new DatabaseException(
                    SqlState.DUPLICATE_COLUMN,
                    "column name " + Errors.quote(name) + " conflicts with a system column name");
        }
    }

    static void requireStorable(String column, Type type) {
        if (type.category() == 'P' || type.category() == 'X') {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION, "column " + Errors.quote(column) + " has pseudo-type " + type);
        }
    }

    /** Checks and locks the type of a column or attribute of the row type, and returns it as it is then. */
    static Type memberType(Context context, Type row, String column, Type type) {
        requireStorable(column, type);
        if (type.collation() instanceof Collation collation && collation.isIndeterminate()) {
            throw Collation.indeterminate("column " + Errors.quote(column));
        }
        Type locked = new Names(context).lockType(type);
        TypeUses.requireNotInside(row, locked);
        return locked;
    }

    static void requireRoomForColumn(int position) {
        if (position == MAX_COLUMNS) {
            throw new DatabaseException(
                    SqlState.TOO_MANY_COLUMNS, "tables can have at most " + MAX_COLUMNS + " columns");
        }
    }

    int position(String column) {
        int position = table.columnPosition(column);
        if (position >= 0) {
            return position;
        }
        Errors.refuseIf(isSystemColumn(column), "altering the system column " + Errors.quote(column));
        throw Errors.missingColumn(table, column);
    }

    Column column(int position) {
        return table.columns().get(position);
    }

    void setColumn(int position, Column column) {
        table = table.withColumn(position, column);
    }

    /** Appends the column, or takes over an inherited one, and returns its position. */
    int addColumn(String name, Type type, int typmod) {
        int existing = table.columnPosition(name);
        int place = declaredColumns++;
        if (table.lineage().borrowedColumns().contains(existing)) {
            context.notice(
                    Context.Severity.NOTICE,
                    Errors.notice((existing == place ? "" : "moving and ") + "merging column " + Errors.quote(name)
                            + " with inherited definition"));
            Parentage.requireSameType(column(existing), type, typmod, "column ");
            setLineage(table.lineage().withBorrowedColumn(existing, false));
            return existing;
        }
        if (existing >= 0) {
            throw Errors.repeatedColumn(name);
        }
        return appendColumn(name, type, typmod);
    }

    /** Appends a parent's column, without its default and constraints. */
    int borrowColumn(Column column) {
        int position = appendColumn(column.name(), column.type(), column.typmod());
        setColumn(position, column(position).withStorage(column.storage()));
        setCompression(position, column.compression());
        setLineage(table.lineage().withBorrowedColumn(position, true));
        return position;
    }

    private int appendColumn(String name, Type type, int typmod) {
        requireUserColumnName(name);
        int position = table.columns().size();
        requireRoomForColumn(position);
        setColumn(position, Column.of(name, memberType(context, table.rowType(), name, type), typmod));
        return position;
    }

    /** Appends the column with its default and its NOT NULL, and returns its other constraints, to be added later. */
    List<ConstraintDefinition> addColumn(ColumnDefinition definition) {
        if (definition.type().setOf()) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "column " + Errors.quote(definition.name()) + " cannot be declared SETOF");
        }
        Type serial = serialType(definition.type());
        SizedType type =
                serial == null ? Analyzer.type(context, definition.type()) : new SizedType(serial, Type.NO_TYPMOD);
        type = Collating.declared(context, type, definition.collation());
        checkCompression(definition.compression(), type.type());
        int position = addColumn(definition.name(), type.type(), type.typmod());
        if (definition.type().arrayDimensions() > 1) {
            setColumn(
                    position,
                    column(position)
                            .with(draft -> draft.dimensions = definition.type().arrayDimensions()));
        }
        setCompression(position, Objects.requireNonNullElse(definition.compression(), "default"));
        if (definition.storage() != null) {
            setStorage(position, definition.storage());
        }
        if (serial != null) {
            useSequence(position, List.of());
        }
        return applyColumnConstraints(definition.constraints(), position, serial != null);
    }

    /** As {@link #addColumn(ColumnDefinition)}, for a column that a partition has from its parent. */
    List<ConstraintDefinition> refineColumn(Definition.ColumnOptions options) {
        int position = table.columnPosition(options.name());
        if (position < 0) {
            throw Errors.missing(SqlState.UNDEFINED_COLUMN, "column", options.name());
        }
        Errors.refuseIf(
                table.ofTypeOid() != 0
                        && options.constraints().stream()
                                .anyMatch(constraint -> constraint.rule() instanceof ConstraintDefinition.Generated),
                "a generated column on a typed table");
        if (!refinedColumns.add(position)) {
            throw Errors.repeatedColumn(options.name());
        }
        Errors.refuseIf(
                options.constraints().stream()
                        .anyMatch(constraint -> constraint.rule() instanceof ConstraintDefinition.Identity),
                "an identity column on a partition or a typed table");
        return applyColumnConstraints(options.constraints(), position, false);
    }

    private List<ConstraintDefinition> applyColumnConstraints(
            List<ConstraintDefinition> constraints, int position, boolean serial) {
        List<ConstraintDefinition> others = new ArrayList<>();
        String source = serial ? "default" : null;
        boolean required = serial;
        boolean allowsNull = false;
        for (ConstraintDefinition constraint : constraints) {
            switch (constraint.rule()) {
                case ConstraintDefinition.DefaultValue(SourceExpression value) -> {
                    source = soleSource(source, "default", position, constraint);
                    if (column(position).isGenerated()) {
                        throw new DatabaseException(
                                SqlState.INVALID_COLUMN_DEFINITION,
                                "column " + Errors.quote(column(position).name())
                                        + " inherits from generated column but specifies default");
                    }
                    setDefault(position, value.expression());
                }
                case ConstraintDefinition.Identity identity -> {
                    source = soleSource(source, "identity", position, constraint);
                    required = true;
                    makeIdentity(position, identity);
                }
                case ConstraintDefinition.Generated generated -> {
                    source = soleSource(source, "generation expression", position, constraint);
                    generateLater(
                            position,
                            generated.stored() ? Column.Generation.STORED : Column.Generation.VIRTUAL,
                            generated.value().expression());
                }
                case ConstraintDefinition.AllowNull allowNull -> allowsNull = true;
                case ConstraintDefinition.NotNull notNull -> addConstraint(constraint);
                default -> others.add(constraint);
            }
            if (allowsNull && (required || column(position).notNull())) {
                throw conflict("conflicting NULL/NOT NULL declarations", position, constraint);
            }
        }
        if (source != null) {
            ownValues.add(position);
        }
        if (required) {
            declareNotNull(position);
        }
        return others;
    }

    /** A column gets its values from a default, an identity or an expression, but only from one. */
    private String soleSource(@Nullable String earlier, String source, int position, ConstraintDefinition constraint) {
        if (earlier == null) {
            return source;
        }
        String problem = earlier.equals(source)
                ? "multiple " + source + " values specified"
                : "both " + earlier + " and " + source + " specified";
        throw conflict(problem, position, constraint);
    }

    static Column.Generation identity(boolean always) {
        return always ? Column.Generation.IDENTITY_ALWAYS : Column.Generation.IDENTITY_BY_DEFAULT;
    }

    static void requireIdentityType(Type type) {
        if (!List.of(Types.INT2, Types.INT4, Types.INT8).contains(type)) {
            throw Errors.invalidValue("identity column type must be smallint, integer, or bigint");
        }
    }

    void makeIdentity(int position, ConstraintDefinition.Identity identity) {
        if (identity.type() != null) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "conflicting or redundant options");
        }
        makeIdentity(position, identity(identity.always()), identity.options());
    }

    void makeIdentity(int position, Column.Generation kind, List<Option> options) {
        requireIdentityType(column(position).type());
        setColumn(position, column(position).withGeneration(kind, null));
        useSequence(position, options);
    }

    /** {@link #finishColumns} must follow. */
    void generateLater(int position, Column.Generation kind, Expression value) {
        setColumn(position, column(position).withGeneration(kind, null));
        setDefaultLater(position, value);
    }

    /** {@link #finishColumns} must follow, unless another default is set first. */
    void setDefaultLater(int position, Expression value) {
        pendingExpressions.put(position, value);
    }

    /** Whether the column's own definition says where its values come from. */
    boolean hasOwnValue(int position) {
        return ownValues.contains(position);
    }

    boolean hasPendingExpressions() {
        return !pendingExpressions.isEmpty();
    }

    void finishColumns() {
        new TreeMap<>(pendingExpressions).forEach(this::setDefault);
    }

    private DatabaseException conflict(String problem, int position, ConstraintDefinition constraint) {
        return new DatabaseException(
                        SqlState.SYNTAX_ERROR,
                        problem + " for column " + Errors.quote(column(position).name()) + " of table "
                                + Errors.quote(table.name()))
                .at(constraint.position());
    }

    private static @Nullable Type serialType(TypeName name) {
        Type type = name.name().schema() != null
                ? null
                : switch (name.name().name()) {
                    case "smallserial", "serial2" -> Types.INT2;
                    case "serial", "serial4" -> Types.INT4;
                    case "bigserial", "serial8" -> Types.INT8;
                    default -> null;
                };
        Errors.refuseIf(type != null && name.arrayDimensions() > 0, "an array of serial");
        return type;
    }

    private void useSequence(int position, List<Option> options) {
        Sequence sequence = new Sequences(context).createFor(table, position, options);
        String name = Keywords.quoteIdentifier(context.catalog().schemaName(sequence.schemaOid())) + "."
                + Keywords.quoteIdentifier(sequence.name());
        Expression literal = new Expression.Literal(Expression.Literal.Kind.STRING, name, 0);
        Expression argument = new Expression.Cast(literal, TypeName.system("regclass", 0), 0);
        setDefault(position, Expression.FunctionCall.plain(QualifiedName.system("nextval", 0), List.of(argument)));
    }

    /** For a column that is being defined, perhaps by several parents. */
    void setCompression(int position, String method) {
        Column column = column(position);
        if (method.isEmpty() || method.equals("default")) {
            return;
        }
        if (!column.compression().isEmpty() && !column.compression().equals(method)) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH,
                    "column " + Errors.quote(column.name()) + " has a compression method conflict");
        }
        setColumn(position, column.with(draft -> draft.compression = method));
    }

    static void checkCompression(@Nullable String method, Type type) {
        Errors.refuseIf(
                method != null && !method.equals("default") && type.storedLength() > 0,
                "compression of the data type " + type);
        if (method != null && !List.of("default", "lz4", "pglz").contains(method)) {
            throw Errors.invalidValue("invalid compression method " + Errors.quote(method));
        }
    }

    void setStorage(int position, String word) {
        Column column = column(position);
        Column.Storage usual = Column.Storage.defaultFor(column.type());
        Column.Storage storage = switch (word.toLowerCase(Locale.ROOT)) {
            case "default" -> usual;
            case "plain" -> Column.Storage.PLAIN;
            case "main" -> Column.Storage.MAIN;
            case "external" -> Column.Storage.EXTERNAL;
            case "extended" -> Column.Storage.EXTENDED;
            default -> throw Errors.invalidValue("invalid storage type " + Errors.quote(word));
        };
        if (usual == Column.Storage.PLAIN && storage != usual) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "column data type " + column.type() + " can only have storage PLAIN");
        }
        setColumn(position, column.withStorage(storage));
    }

    void setDefault(int position, @Nullable Expression value) {
        pendingExpressions.remove(position);
        StoredExpression stored = value == null ? null : expressions.storeValue(value, table, position);
        if (value != null && column(position).generation() == Column.Generation.VIRTUAL) {
            VirtualColumns.check(
                    column(position),
                    expressions.analyzeValue(value, table, position).expr());
        }
        setColumn(position, column(position).withDefault(stored));
    }

    /** The caller tests the rows, if it says that it is validated. A new table has none. */
    void setNotNull(int position, @Nullable String name, boolean validated) {
        Column column = column(position);
        if (!column.notNull()) {
            String chosen = constraintName(name, List.of(column.name()), "not_null");
            setColumn(
                    position,
                    column.withNotNull(new Column.NotNull(new Names(context).newOid(), chosen, validated || isNew)));
        } else if (name != null && !name.equals(column.notNullName())) {
            throw new DatabaseException(
                            isNew ? SqlState.SYNTAX_ERROR : SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "cannot create not-null constraint " + Errors.quote(name) + " on column "
                                    + Errors.quote(column.name()) + " of table " + Errors.quote(table.name()))
                    .detail("The column already has the not-null constraint "
                            + Errors.quote(Objects.requireNonNull(column.notNullName())) + ".");
        }
    }

    /** NOT NULL as the table's own constraint, even if it has inherited it. */
    void declareNotNull(int position) {
        declareNotNull(position, null, ConstraintDefinition.Attributes.NONE);
    }

    private void declareNotNull(int position, @Nullable String name, ConstraintDefinition.Attributes attributes) {
        boolean noInherit = attributes.noInherit();
        Column.NotNull earlier = column(position).notNullConstraint();
        if (earlier != null && !earlier.validated() && !attributes.notValid()) {
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "incompatible NOT VALID constraint " + Errors.quote(earlier.name()) + " on relation "
                                    + Errors.quote(table.name()))
                    .hint("You might need to validate it using ALTER TABLE ... VALIDATE CONSTRAINT.");
        }
        boolean existed = earlier != null;
        if (name != null && earlier != null && defaultNamed.remove(earlier.oid()) && !name.equals(earlier.name())) {
            setColumn(
                    position,
                    column(position)
                            .withNotNull(new Column.NotNull(earlier.oid(), constraintName(name, List.of(), ""))));
        }
        setNotNull(position, name, !attributes.notValid());
        int oid = Objects.requireNonNull(column(position).notNullConstraint()).oid();
        if (isNew && !existed && name == null) {
            defaultNamed.add(oid);
        }
        if (existed && table.lineage().unsharedNotNulls().contains(oid) != noInherit) {
            throw new DatabaseException(
                    isNew ? SqlState.SYNTAX_ERROR : SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "conflicting NO INHERIT declarations for not-null constraints on column "
                            + Errors.quote(column(position).name()));
        }
        setLineage(table.lineage().withBorrowedConstraint(oid, false).withUnsharedNotNull(oid, noInherit));
    }

    /** A new index is left empty. */
    void addConstraint(ConstraintDefinition constraint) {
        ConstraintDefinition.Attributes attributes = constraint.attributes();
        Errors.refuseIf(
                attributes.noInherit()
                        && table.partitionKey() != null
                        && constraint.rule() instanceof ConstraintDefinition.NotNull,
                "a NO INHERIT not-null constraint on a partitioned table");
        switch (constraint.rule()) {
            case ConstraintDefinition.NotNull(String column) ->
                declareNotNull(position(column), constraint.name(), attributes);
            case ConstraintDefinition.Check(SourceExpression condition) ->
                addCheck(constraint.name(), condition.expression(), attributes);
            case ConstraintDefinition.Unique unique -> new KeyConstraints(context, this).add(constraint, unique);
            case ConstraintDefinition.Exclude rule -> new Exclusions(context, this).add(constraint, rule);
            case ConstraintDefinition.ForeignKey key -> {
                List<String> columns =
                        key.columns().stream().map(Identifier::name).toList();
                String name = constraintName(constraint.name(), columns, "fkey");
                inCatalog(() -> new ForeignKeys(context).add(table.oid(), name, constraint, isNew));
            }
            default -> throw new AssertionError("only a column has " + constraint.rule());
        }
    }

    Table.Check addCheck(@Nullable String name, Expression condition, ConstraintDefinition.Attributes attributes) {
        if (attributes.noInherit() && table.partitionKey() != null) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "cannot add NO INHERIT constraint to partitioned table " + Errors.quote(table.name()));
        }
        StoredExpression stored = expressions.store(Analyzer.check(context, condition, table), table);
        List<String> columns = stored.columns().size() == 1
                ? List.of(column(stored.columns().getFirst()).name())
                : List.of();
        // A new table has no rows that could break it.
        boolean validated = !attributes.notEnforced() && (!attributes.notValid() || isNew);
        Table.Check inherited = name == null ? null : Parentage.check(table, name);
        if (name != null
                && inherited != null
                && table.lineage().borrowedConstraints().contains(inherited.oid())) {
            Parentage.requireMergeable(
                    table,
                    new Table.Check(0, name, stored, validated, !attributes.notEnforced(), attributes.noInherit()),
                    inherited);
            if (table.partitionBound() != null || (validated && inherited.enforced() && !inherited.validated())) {
                requireFreeConstraintName(name);
            }
            Parentage.announceMerge(context, name);
            setLineage(table.lineage().withBorrowedConstraint(inherited.oid(), false));
            if (!attributes.notEnforced() && !inherited.enforced()) {
                table = table.withCheck(inherited.asEnforced().asValidated());
            }
            return inherited;
        }
        Table.Check check = new Table.Check(
                new Names(context).newOid(),
                constraintName(name, columns, "check"),
                stored,
                validated,
                !attributes.notEnforced(),
                attributes.noInherit());
        table = table.withCheck(check);
        return check;
    }

    /** The given name if it is free, or a default one. */
    String constraintName(@Nullable String given, List<String> columns, String label) {
        if (given == null) {
            Set<String> taken = Constraints.of(table).keySet();
            return Names.choose(
                    table.name(),
                    columns,
                    label,
                    name -> !taken.contains(name)
                            && !reservedNames.contains(name)
                            && !context.catalog().hasConstraint(table.schemaOid(), name));
        }
        requireFreeConstraintName(given);
        return given;
    }

    void requireFreeConstraintName(String name) {
        if (hasConstraint(name)) {
            throw Errors.duplicate(
                    SqlState.DUPLICATE_OBJECT, "constraint " + Errors.quote(name) + " for relation", table.name());
        }
    }

    private boolean hasConstraint(String name) {
        return Constraints.of(table).containsKey(name);
    }
}
