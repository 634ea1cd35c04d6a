package gajah.sql.type;

/**
 * What one role has granted to another. Its text is {@code grantee=privileges/grantor}.
 *
 * @param privileges a mask of {@link Privilege} bits
 * @param options those of the privileges that the grantee may pass on
 */
public record AclItem(int granteeOid, int grantorOid, int privileges, int options) {
    /** Stands for a role's OID in a grant to everyone. */
    public static final int PUBLIC = 0;

    public static AclItem parse(String text, Environment environment) {
        return new AclItemParser(text, environment).item();
    }

    public boolean isBetween(int grantee, int grantor) {
        return granteeOid == grantee && grantorOid == grantor;
    }

    public String text(Environment environment) {
        StringBuilder text = new StringBuilder(granteeOid == PUBLIC ? "" : roleText(granteeOid, environment));
        text.append('=');
        for (Privilege privilege : Privilege.in(privileges)) {
            text.append(privilege.letter).append((options & privilege.bit()) == 0 ? "" : "*");
        }
        return text.append('/').append(roleText(grantorOid, environment)).toString();
    }

    private static String roleText(int oid, Environment environment) {
        String identifier = environment.objectName(Types.REGROLE, oid);
        if (identifier == null) {
            return Integer.toUnsignedString(oid);
        }
        if (!identifier.startsWith("\"")) {
            return isPlain(identifier) ? identifier : '"' + identifier + '"';
        }
        String inside = identifier.substring(1, identifier.length() - 1);
        return isPlain(inside) ? inside : identifier;
    }

    /** Unlike in SQL, capitals and keywords need no quotes. */
    private static boolean isPlain(String name) {
        return name.chars().allMatch(c -> c < 0x80 && (Character.isLetterOrDigit(c) || c == '_'));
    }
}
