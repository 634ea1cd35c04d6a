package gajah.sql.catalog;

import gajah.sql.syntax.Keywords;
import java.util.ArrayList;
import java.util.List;

/** The lesser objects of a schema, which are all named, moved, owned and dropped alike. */
public sealed interface Auxiliary extends CatalogObject {
    int schemaOid();

    /** As messages have it. */
    String kind();

    /** The access method, which is part of the name; "" for a kind that has none. */
    String method();

    Auxiliary withName(int newSchemaOid, String newName);

    /** As SQL, qualified unless the path leads to it. */
    default String sqlName(Catalog catalog, int[] path) {
        return (equals(catalog.auxiliary(path, kind(), method(), name()))
                        ? ""
                        : Keywords.quoteIdentifier(catalog.schemaName(schemaOid())) + ".")
                + Keywords.quoteIdentifier(name());
    }

    default String description(Catalog catalog, int[] path) {
        return kind() + " " + sqlName(catalog, path) + (method().isEmpty() ? "" : " for access method " + method());
    }

    /**
     * What CREATE STATISTICS declares. It is kept for the catalogs and for dumps; the planner has statistics of single
     * columns only.
     *
     * @param columns positions, ascending
     * @param kinds letters of {@code stxkind}, without that of expressions
     * @param target -1 for the default
     */
    record ExtendedStatistics(
            int oid,
            int schemaOid,
            String name,
            int tableOid,
            List<Integer> columns,
            List<StoredExpression> expressions,
            String kinds,
            int target)
            implements Auxiliary {
        public static final String KIND = "statistics object";

        @Override
        public String kind() {
            return KIND;
        }

        @Override
        public String method() {
            return "";
        }

        @Override
        public List<Integer> references() {
            List<Integer> references = new ArrayList<>(List.of(schemaOid, tableOid));
            expressions.forEach(expression -> references.addAll(expression.references()));
            return references;
        }

        public boolean usesColumn(int position) {
            return columns.contains(position)
                    || expressions.stream()
                            .anyMatch(expression -> expression.columns().contains(position));
        }

        @Override
        public ExtendedStatistics withName(int newSchemaOid, String newName) {
            return new ExtendedStatistics(oid, newSchemaOid, newName, tableOid, columns, expressions, kinds, target);
        }

        public ExtendedStatistics with(List<StoredExpression> newExpressions, int newTarget) {
            return new ExtendedStatistics(oid, schemaOid, name, tableOid, columns, newExpressions, kinds, newTarget);
        }
    }

    /**
     * An operator or a support function of a class or family.
     *
     * @param number the strategy or support number
     * @param objectOid of the operator or the function
     */
    record Member(boolean isOperator, int number, int leftTypeOid, int rightTypeOid, int objectOid) {
        public boolean hasPlaceOf(Member other) {
            return isOperator == other.isOperator
                    && number == other.number
                    && leftTypeOid == other.leftTypeOid
                    && rightTypeOid == other.rightTypeOid;
        }
    }

    /** It is in no schema. With no tags it fires for every command. */
    record EventTrigger(int oid, String name, String event, int routineOid, Trigger.Firing firing, List<String> tags)
            implements Auxiliary {
        public static final String KIND = "event trigger";

        @Override
        public int schemaOid() {
            return 0;
        }

        @Override
        public String kind() {
            return KIND;
        }

        @Override
        public String method() {
            return "";
        }

        @Override
        public List<Integer> references() {
            return List.of(routineOid);
        }

        @Override
        public EventTrigger withName(int newSchemaOid, String newName) {
            return new EventTrigger(oid, newName, event, routineOid, firing, tags);
        }

        public EventTrigger withFiring(Trigger.Firing newFiring) {
            return new EventTrigger(oid, name, event, routineOid, newFiring, tags);
        }
    }

    /** Its members are those that belong to none of its classes. */
    record OperatorFamily(int oid, int schemaOid, String name, String method, List<Member> members)
            implements Auxiliary {
        public static final String KIND = "operator family";

        @Override
        public String kind() {
            return KIND;
        }

        @Override
        public List<Integer> references() {
            return referencesOf(members, schemaOid);
        }

        @Override
        public OperatorFamily withName(int newSchemaOid, String newName) {
            return new OperatorFamily(oid, newSchemaOid, newName, method, members);
        }
    }

    /** A user's operator class. A partition key can have one; an index only one of an extension. */
    record OperatorClass(
            int oid,
            int schemaOid,
            String name,
            String method,
            int familyOid,
            int typeOid,
            boolean isDefault,
            List<Member> members)
            implements Auxiliary {
        public static final String KIND = "operator class";

        @Override
        public String kind() {
            return KIND;
        }

        @Override
        public List<Integer> references() {
            return referencesOf(members, schemaOid, familyOid, typeOid);
        }

        @Override
        public OperatorClass withName(int newSchemaOid, String newName) {
            return new OperatorClass(oid, newSchemaOid, newName, method, familyOid, typeOid, isDefault, members);
        }
    }

    private static List<Integer> referencesOf(List<Member> members, Integer... others) {
        List<Integer> references = new ArrayList<>(List.of(others));
        members.forEach(member -> references.add(member.objectOid()));
        return references;
    }
}
