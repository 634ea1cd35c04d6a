package gajah.sql.catalog.format;

import gajah.sql.catalog.AccessObject;
import gajah.sql.catalog.Acl;
import gajah.sql.catalog.DefaultPrivileges;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.ParameterPrivileges;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.Protection;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.RoleSettings;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.type.AclItem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The stored form of roles and of each {@link AccessObject}, in the manner of {@link CatalogWriter}. */
final class AccessFormat {
    private static final byte PROTECTION = 'p';
    private static final byte DEFAULTS = 'd';
    private static final byte PARAMETER = 'g';
    private static final byte SETTINGS = 's';
    private static final byte POLICY = 'y';
    private static final byte RULE = 'r';

    private AccessFormat() {}

    static void write(CatalogWriter out, Role role) {
        out.list(List.copyOf(new TreeSet<>(role.attributes())), out::constant).int32(role.connectionLimit());
        out.string(role.verifier()).optional(role.validUntil(), out::int64);
        out.list(
                role.memberships(),
                each -> out.int32(each.oid())
                        .int32(each.roleOid())
                        .int32(each.grantorOid())
                        .flag(each.admin())
                        .flag(each.inherit())
                        .flag(each.set()));
    }

    static Role readRole(CatalogReader in, int oid, String name) {
        return new Role(
                oid,
                name,
                Set.copyOf(in.list(() -> Role.Attribute.valueOf(in.string()))),
                in.int32(),
                in.optionalString(),
                in.flag() ? Long.valueOf(in.int64()) : null,
                in.list(() ->
                        new Role.Membership(in.int32(), in.int32(), in.int32(), in.flag(), in.flag(), in.flag())));
    }

    static void write(CatalogWriter out, AccessObject object) {
        switch (object) {
            case Protection protection -> {
                out.tag(PROTECTION).int32(protection.ownerOid()).optional(protection.acl(), acl -> write(out, acl));
                out.list(
                        List.copyOf(new TreeSet<>(protection.columns().keySet())),
                        number -> write(out.int32(number), protection.column(number)));
                out.flag(protection.rowSecurity()).flag(protection.forcesRowSecurity());
            }
            case DefaultPrivileges defaults -> {
                out.tag(DEFAULTS).int32(defaults.roleOid()).int32(defaults.schemaOid());
                write(out.constant(defaults.objectClass()), defaults.acl());
            }
            case RewriteRule rule ->
                out.tag(RULE)
                        .int32(rule.tableOid())
                        .constant(rule.event())
                        .flag(rule.instead())
                        .flag(rule.conditional())
                        .query(rule.body());
            case ParameterPrivileges parameter -> {
                write(out.tag(PARAMETER), parameter.acl());
            }
            case RoleSettings settings -> {
                out.tag(SETTINGS).int32(settings.roleOid()).int32(settings.databaseOid());
                out.list(settings.settings(), each -> out.string(each.name()).string(each.value()));
            }
            case Policy policy -> {
                out.tag(POLICY)
                        .int32(policy.tableOid())
                        .constant(policy.command())
                        .flag(policy.permissive());
                out.list(policy.roleOids(), out::int32);
                out.optional(policy.using(), out::query).optional(policy.check(), out::query);
            }
        }
    }

    static AccessObject read(CatalogReader in, int oid, String name) {
        int tag = in.tag();
        return switch (tag) {
            case PROTECTION ->
                new Protection(-oid, in.int32(), in.flag() ? readAcl(in) : null, readColumns(in), in.flag(), in.flag());
            case DEFAULTS ->
                new DefaultPrivileges(oid, in.int32(), in.int32(), ObjectClass.valueOf(in.string()), readAcl(in));
            case PARAMETER -> new ParameterPrivileges(oid, name, readAcl(in));
            case SETTINGS ->
                new RoleSettings(
                        oid,
                        in.int32(),
                        in.int32(),
                        in.list(() -> new UserRoutine.LocalSetting(in.string(), in.string())));
            case RULE ->
                new RewriteRule(
                        oid, name, in.int32(), Trigger.Event.valueOf(in.string()), in.flag(), in.flag(), in.query());
            case POLICY ->
                new Policy(
                        oid,
                        name,
                        in.int32(),
                        Policy.Command.valueOf(in.string()),
                        in.flag(),
                        in.list(in::int32),
                        in.flag() ? in.query() : null,
                        in.flag() ? in.query() : null);
            default -> throw CatalogReader.unknown("kind of access rule", tag);
        };
    }

    private static void write(CatalogWriter out, Acl acl) {
        out.list(
                acl.items(),
                item -> out.int32(item.granteeOid())
                        .int32(item.grantorOid())
                        .int32(item.privileges())
                        .int32(item.options()));
    }

    private static Acl readAcl(CatalogReader in) {
        return new Acl(in.list(() -> new AclItem(in.int32(), in.int32(), in.int32(), in.int32())));
    }

    private static Map<Integer, Acl> readColumns(CatalogReader in) {
        Map<Integer, Acl> columns = new HashMap<>();
        for (int left = in.int32(); left > 0; left--) {
            columns.put(in.int32(), readAcl(in));
        }
        return Map.copyOf(columns);
    }
}
