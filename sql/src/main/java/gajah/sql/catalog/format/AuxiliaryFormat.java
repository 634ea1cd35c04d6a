package gajah.sql.catalog.format;

import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Auxiliary.ExtendedStatistics;
import gajah.sql.catalog.Auxiliary.Member;
import gajah.sql.catalog.Auxiliary.OperatorClass;
import gajah.sql.catalog.Auxiliary.OperatorFamily;
import gajah.sql.catalog.Trigger;
import java.util.List;

/**
 * The stored form of an {@link Auxiliary}, after its OID and name: its kind, its schema, and its other components in
 * order.
 */
final class AuxiliaryFormat {
    private AuxiliaryFormat() {}

    static void write(Auxiliary object, CatalogWriter out) {
        out.string(object.kind()).int32(object.schemaOid());
        switch (object) {
            case Auxiliary.EventTrigger trigger ->
                out.string(trigger.event())
                        .int32(trigger.routineOid())
                        .string(trigger.firing().name())
                        .list(trigger.tags(), out::string);
            case ExtendedStatistics statistics -> {
                out.int32(statistics.tableOid()).list(statistics.columns(), out::int32);
                out.list(statistics.expressions(), out::expression)
                        .string(statistics.kinds())
                        .int32(statistics.target());
            }
            case OperatorFamily family -> write(family.members(), out.string(family.method()));
            case OperatorClass defined ->
                write(
                        defined.members(),
                        out.string(defined.method())
                                .int32(defined.familyOid())
                                .int32(defined.typeOid())
                                .flag(defined.isDefault()));
        }
    }

    private static void write(List<Member> members, CatalogWriter out) {
        out.list(
                members,
                member -> out.flag(member.isOperator())
                        .int32(member.number())
                        .int32(member.leftTypeOid())
                        .int32(member.rightTypeOid())
                        .int32(member.objectOid()));
    }

    static Auxiliary read(int oid, String name, CatalogReader in) {
        return switch (in.string()) {
            case ExtendedStatistics.KIND ->
                new ExtendedStatistics(
                        oid,
                        in.int32(),
                        name,
                        in.int32(),
                        in.list(in::int32),
                        in.list(in::expression),
                        in.string(),
                        in.int32());
            case Auxiliary.EventTrigger.KIND -> {
                in.int32();
                yield new Auxiliary.EventTrigger(
                        oid, name, in.string(), in.int32(), Trigger.Firing.valueOf(in.string()), in.list(in::string));
            }
            case OperatorFamily.KIND -> new OperatorFamily(oid, in.int32(), name, in.string(), members(in));
            case OperatorClass.KIND ->
                new OperatorClass(oid, in.int32(), name, in.string(), in.int32(), in.int32(), in.flag(), members(in));
            default -> throw CatalogReader.unknown("kind of object", oid);
        };
    }

    private static List<Member> members(CatalogReader in) {
        return in.list(() -> new Member(in.flag(), in.int32(), in.int32(), in.int32(), in.int32()));
    }
}
