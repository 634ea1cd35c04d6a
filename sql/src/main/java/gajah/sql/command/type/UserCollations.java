package gajah.sql.command.type;

import gajah.sql.catalog.Schema;
import gajah.sql.catalog.UserCollation;
import gajah.sql.command.access.Owners;
import gajah.sql.command.common.Attributes;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Removal;
import gajah.sql.command.common.Rewrites;
import gajah.sql.command.relation.Renames;
import gajah.sql.context.Context;
import gajah.sql.setting.Setting;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.table.SortKeyVersion;
import gajah.sql.type.BuiltinCollations;
import gajah.sql.type.Collation;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.Storage;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP COLLATION. */
public final class UserCollations {
    private static final List<String> ATTRIBUTES =
            List.of("from", "locale", "lc_collate", "lc_ctype", "provider", "deterministic", "rules", "version");

    private final Context context;
    private final Names names;

    public UserCollations(Context context) {
        this.context = context;
        names = new Names(context);
    }

    public void create(Definition.Define create) {
        int schemaOid = names.creationSchema(create.name());
        String name = create.name().name();
        Collation.Definition definition = definition(
                Attributes.strict(context, "collation", create.attributes(), ATTRIBUTES),
                create.attributes().size());
        if (!isFree(schemaOid, name)) {
            Errors.failOrSkip(context, create.ifNotExists(), duplicate(name, definition));
            return;
        }
        context.sessionCatalog().put(new UserCollation(schemaOid, new Collation(names.newOid(), name, definition)));
    }

    private static DatabaseException duplicate(String name, Collation.Definition definition) {
        boolean anyEncoding = definition.provider() == Collation.ICU
                || (definition.provider() == Collation.LIBC
                        && new Collation(1, name, definition).cases() == Collation.Cases.ASCII);
        return new DatabaseException(
                SqlState.DUPLICATE_OBJECT,
                "collation " + Errors.quote(name) + (anyEncoding ? "" : " for encoding \"UTF8\"") + " already exists");
    }

    private boolean isFree(int schemaOid, String name) {
        names.reserve(schemaOid, "collate " + name);
        return UserCollation.find(context.catalog(), new int[] {schemaOid}, name) == null;
    }

    private Collation.Definition definition(Attributes attributes, int count) {
        QualifiedName from = attributes.name("from");
        String locale = attributes.text("locale");
        if ((from != null && count > 1) || (locale != null && attributes.text("lc_collate", "lc_ctype") != null)) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "conflicting or redundant options");
        }
        if (from != null) {
            Collation copied = require(from);
            if (copied.equals(Collation.DEFAULT)) {
                throw Errors.invalidObject("collation \"default\" cannot be copied");
            }
            return copied.definition();
        }
        String written = Objects.requireNonNullElse(attributes.text("provider"), "libc");
        char provider = switch (written.toLowerCase(Locale.ROOT)) {
            case "builtin" -> Collation.BUILTIN;
            case "icu" -> Collation.ICU;
            case "libc" -> Collation.LIBC;
            default -> throw Errors.invalidObject("unrecognized collation provider: " + written);
        };
        if (locale == null) {
            locale = required(attributes, provider == Collation.LIBC ? "lc_collate" : "locale");
            Errors.refuseIf(
                    !locale.replace("POSIX", "C")
                            .equals(required(attributes, "lc_ctype").replace("POSIX", "C")),
                    "a collation whose lc_collate and lc_ctype differ");
        }
        boolean deterministic = attributes.text("deterministic") == null || attributes.isOn("deterministic");
        String rules = attributes.text("rules");
        if (provider != Collation.ICU && !deterministic) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "nondeterministic collations not supported with this provider");
        }
        if (provider != Collation.ICU && rules != null) {
            throw Errors.invalidObject("ICU rules cannot be specified unless locale provider is ICU");
        }
        return new Collation.Definition(
                provider,
                canonical(new Collation(1, locale, new Collation.Definition(provider, locale, rules, deterministic))),
                rules,
                deterministic);
    }

    private static String required(Attributes attributes, String name) {
        String text = attributes.text(name);
        if (text == null) {
            throw Errors.invalidObject("parameter " + Errors.quote(name) + " must be specified");
        }
        return text;
    }

    /** Checks the locale and the rules, and gives the locale's standard name. */
    private String canonical(Collation draft) {
        String locale = draft.definition().locale();
        if (draft.definition().provider() == Collation.BUILTIN) {
            if (!List.of("C", "C.UTF-8", "C.UTF8", "PG_UNICODE_FAST").contains(locale)) {
                throw new DatabaseException(
                        SqlState.WRONG_OBJECT_TYPE,
                        "invalid locale name " + Errors.quote(locale) + " for builtin provider");
            }
            return locale.replace("UTF8", "UTF-8");
        }
        if (draft.definition().provider() == Collation.LIBC) {
            if (!draft.ordersByCodePoint()
                    && BuiltinCollations.named(locale.replaceFirst("(?i)\\.utf-?8$", "")) == null) {
                throw DataErrors.invalidParameter("could not create locale " + Errors.quote(locale));
            }
            return locale;
        }
        String tag = draft.icu().languageTag();
        if (!tag.equals(locale)) {
            context.notice(
                    Context.Severity.NOTICE,
                    Errors.notice(
                            "using standard form " + Errors.quote(tag) + " for ICU locale " + Errors.quote(locale)));
        }
        if (!draft.icu().knowsLanguage()) {
            DatabaseException complaint = DataErrors.invalidParameter(
                    "ICU locale " + Errors.quote(tag) + " has unknown language " + Errors.quote(tag.split("-", 2)[0]));
            switch (context.settings().text(Setting.ICU_VALIDATION_LEVEL)) {
                case "error" -> throw complaint;
                case "warning" -> context.notice(Context.Severity.WARNING, complaint);
                case "notice" -> context.notice(Context.Severity.NOTICE, complaint);
                default -> {}
            }
        }
        return tag;
    }

    private @Nullable Collation find(QualifiedName name) {
        return UserCollation.find(context.catalog(), names.schemasFor(name), name.name());
    }

    private Collation require(QualifiedName name) {
        Collation collation = find(name);
        if (collation == null) {
            throw name.schema() != null && context.schema(name.schema()) == null
                    ? Errors.missingSchema(name.schema())
                    : UserCollation.missing(name);
        }
        return collation;
    }

    public UserCollation lock(QualifiedName name, LockMode mode) {
        int oid = require(name).oid();
        if (!(context.catalog().object(oid) instanceof UserCollation)) {
            throw Errors.requiredBySystem("change", "collation " + Errors.quote(name));
        }
        if (names.lock(oid, mode) && context.catalog().object(oid) instanceof UserCollation defined) {
            return defined;
        }
        throw UserCollation.missing(name);
    }

    /** A null action is REFRESH VERSION. */
    public void alter(Definition.AlterCollation alter) {
        if (alter.action() == null) {
            refreshVersion(require(alter.name()));
            return;
        }
        UserCollation defined = lock(alter.name(), LockMode.ACCESS_EXCLUSIVE);
        context.access().requireOwner(defined);
        switch (alter.action()) {
            case AlterAction.Rename(String name) -> rename(defined, defined.schemaOid(), name);
            case AlterAction.SetSchema(String schema) -> {
                int schemaOid = new Renames(context).destination(defined.schemaOid(), schema, defined.name());
                if (schemaOid != defined.schemaOid()) {
                    rename(defined, schemaOid, defined.name());
                }
            }
            default -> new Owners(context).change(defined, ((AlterAction.SetOwner) alter.action()).role());
        }
    }

    private void refreshVersion(Collation collation) {
        Storage storage = context.instance().storage();
        String recorded = collation.ordersByCodePoint() ? null : SortKeyVersion.recorded(storage);
        if (recorded == null || recorded.equals(collation.icu().version())) {
            context.notice(Context.Severity.NOTICE, Errors.notice("version has not changed"));
            return;
        }
        context.access().requireSuperuser("refresh the version of ICU's collations");
        SortKeyVersion.record(storage, collation.icu().version());
        // What is computed from a catalog is kept until it changes.
        context.sessionCatalog().put(Objects.requireNonNull(context.catalog().object(Schema.PG_CATALOG_OID)));
        context.notice(
                Context.Severity.NOTICE,
                Errors.notice("changing version from " + recorded + " to "
                        + collation.icu().version()));
    }

    private void rename(UserCollation defined, int schemaOid, String name) {
        if (!isFree(schemaOid, name)) {
            throw duplicate(name, defined.collation().definition());
        }
        Collation renamed =
                new Collation(defined.oid(), name, defined.collation().definition());
        Rewrites.around(
                context,
                List.of(defined.oid()),
                () -> context.sessionCatalog().put(new UserCollation(schemaOid, renamed)));
    }

    public void drop(Definition.Drop drop) {
        List<Integer> oids = new ArrayList<>();
        for (QualifiedName name : drop.names()) {
            if (drop.ifExists() && find(name) == null) {
                Errors.failOrSkip(
                        context, true, names.missing(name, SqlState.UNDEFINED_OBJECT, "collation", name.toString()));
            } else {
                oids.add(lock(name, LockMode.ACCESS_EXCLUSIVE).oid());
            }
        }
        Removal.drop(context, oids, drop.cascade());
    }
}
