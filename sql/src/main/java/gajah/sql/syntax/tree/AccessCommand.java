package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements on roles, privileges and policies, and on what the server's sessions start with. */
public sealed interface AccessCommand {
    /** The command tag. */
    String tag();

    /**
     * The options of CREATE and ALTER ROLE. The plain ones are the attributes in lower case (true or false), password
     * (null for none), connection_limit and valid_until.
     */
    record RoleOptions(List<Option> plain, List<RoleName> inRoles, List<RoleName> members, List<RoleName> admins) {}

    /** CREATE USER differs from CREATE ROLE only in that it may log in by default. */
    record CreateRole(String name, boolean isUser, RoleOptions options) implements AccessCommand {
        @Override
        public String tag() {
            return "CREATE ROLE";
        }
    }

    /** The statements whose tag is ALTER ROLE. */
    sealed interface RoleChange extends AccessCommand {
        @Override
        default String tag() {
            return "ALTER ROLE";
        }
    }

    /** Also ALTER GROUP, which adds or drops the members. */
    record AlterRole(RoleName role, RoleOptions options, boolean dropsMembers) implements RoleChange {}

    record RenameRole(String name, String newName) implements RoleChange {}

    /** A null role is ALL, and a null database any. */
    record SetForRole(@Nullable RoleName role, @Nullable String database, SessionCommand setting)
            implements RoleChange {}

    record DropRole(List<RoleName> roles, boolean ifExists) implements AccessCommand {
        @Override
        public String tag() {
            return "DROP ROLE";
        }
    }

    /** A null text removes the comment. */
    record CommentOnRole(String name, @Nullable String text) implements AccessCommand {
        @Override
        public String tag() {
            return "COMMENT";
        }
    }

    /** GRANT or REVOKE of roles. A REVOKE that has an option takes only that away. */
    record GrantRole(
            boolean isGrant,
            List<String> roles,
            List<RoleName> members,
            List<Option> options,
            @Nullable RoleName grantor,
            boolean cascade)
            implements AccessCommand {
        @Override
        public String tag() {
            return isGrant ? "GRANT ROLE" : "REVOKE ROLE";
        }
    }

    /** A privilege, or ALL if the name is null, on the object as a whole or on some columns. */
    record Right(@Nullable String name, List<String> columns) {}

    /**
     * What GRANT and REVOKE say apart from the objects.
     *
     * @param grantOption WITH GRANT OPTION, or GRANT OPTION FOR
     */
    record Grants(
            boolean isGrant,
            List<Right> rights,
            List<RoleName> grantees,
            boolean grantOption,
            @Nullable RoleName grantor,
            boolean cascade) {}

    enum TargetKind {
        TABLE,
        SEQUENCE,
        FUNCTION,
        PROCEDURE,
        ROUTINE,
        DATABASE,
        DOMAIN,
        TYPE,
        LANGUAGE,
        SCHEMA,
        TABLESPACE,
        PARAMETER,
        LARGE_OBJECT
    }

    /** With ALL ... IN SCHEMA the objects are the schemas. Only a routine has parameters. */
    record Grant(Grants grants, TargetKind kind, boolean allInSchemas, List<Definition.Signature> objects)
            implements AccessCommand {
        @Override
        public String tag() {
            return grants.isGrant() ? "GRANT" : "REVOKE";
        }
    }

    /** No roles means the current one, and no schemas all. */
    record AlterDefaultPrivileges(List<RoleName> roles, List<String> schemas, Grants grants, TargetKind kind)
            implements AccessCommand {
        @Override
        public String tag() {
            return "ALTER DEFAULT PRIVILEGES";
        }
    }

    /** A SET with its values, or a RESET. */
    record AlterSystem(SessionCommand change) implements AccessCommand {
        @Override
        public String tag() {
            return "ALTER SYSTEM";
        }
    }

    record ReassignOwned(List<RoleName> roles, RoleName newOwner) implements AccessCommand {
        @Override
        public String tag() {
            return "REASSIGN OWNED";
        }
    }

    record DropOwned(List<RoleName> roles, boolean cascade) implements AccessCommand {
        @Override
        public String tag() {
            return "DROP OWNED";
        }
    }

    /** What is not given is empty or null. */
    record PolicyClauses(
            List<RoleName> roles,
            @Nullable Expression using,
            @Nullable Expression check) {}

    /** The command is ALL, SELECT, INSERT, UPDATE or DELETE. */
    record CreatePolicy(String name, QualifiedName table, boolean permissive, String command, PolicyClauses clauses)
            implements AccessCommand {
        @Override
        public String tag() {
            return "CREATE POLICY";
        }
    }

    record AlterPolicy(
            String name, QualifiedName table, @Nullable String newName, PolicyClauses clauses)
            implements AccessCommand {
        @Override
        public String tag() {
            return "ALTER POLICY";
        }
    }

    record DropPolicy(String name, QualifiedName table, boolean ifExists) implements AccessCommand {
        @Override
        public String tag() {
            return "DROP POLICY";
        }
    }

    record CommentOnPolicy(
            String name, QualifiedName table, @Nullable String text) implements AccessCommand {
        @Override
        public String tag() {
            return "COMMENT";
        }
    }
}
