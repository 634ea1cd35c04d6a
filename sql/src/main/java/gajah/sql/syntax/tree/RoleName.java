package gajah.sql.syntax.tree;

/** A role as a statement names it. The name is empty unless the kind is NAMED. */
public record RoleName(Kind kind, String name) {
    public static final RoleName CURRENT = new RoleName(Kind.CURRENT_USER, "");

    public enum Kind {
        NAMED,
        PUBLIC,
        CURRENT_USER,
        SESSION_USER
    }

    public static RoleName of(String name) {
        return name.equals("public") ? new RoleName(Kind.PUBLIC, "") : new RoleName(Kind.NAMED, name);
    }
}
