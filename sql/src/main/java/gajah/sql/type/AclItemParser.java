package gajah.sql.type;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** Reads the text of one {@link AclItem}. */
final class AclItemParser {
    private static final int BOOTSTRAP_SUPERUSER_OID = 10;

    private final String text;
    private final Environment environment;
    private int at;

    AclItemParser(String text, Environment environment) {
        this.text = text;
        this.environment = environment;
    }

    AclItem item() {
        String grantee = name();
        if (!accept('=')) {
            if (!grantee.equals("group") && !grantee.equals("user")) {
                throw invalid("unrecognized key word: \"" + grantee + "\"");
            }
            grantee = name();
            if (grantee.isEmpty()) {
                throw invalid("missing name");
            }
            if (!accept('=')) {
                throw invalid("missing \"=\" sign");
            }
        }
        int privileges = 0;
        int options = 0;
        for (int last = 0;
                at < text.length() && (Character.isLetter(text.charAt(at)) || text.charAt(at) == '*');
                at++) {
            if (text.charAt(at) == '*') {
                options |= last;
            } else {
                last = privilege(text.charAt(at)).bit();
                privileges |= last;
            }
        }
        int granteeOid = grantee.isEmpty() ? AclItem.PUBLIC : role(grantee);
        int grantorOid = BOOTSTRAP_SUPERUSER_OID;
        if (accept('/')) {
            String grantor = name();
            if (grantor.isEmpty()) {
                throw invalid("a name must follow the \"/\" sign");
            }
            grantorOid = role(grantor);
        }
        if (!text.substring(at).isBlank()) {
            throw invalid("extra garbage at the end of the ACL specification");
        }
        return new AclItem(granteeOid, grantorOid, privileges, options);
    }

    private static Privilege privilege(char letter) {
        StringBuilder letters = new StringBuilder();
        for (Privilege privilege : Privilege.values()) {
            if (privilege.letter == letter) {
                return privilege;
            }
            letters.append(privilege.letter);
        }
        throw invalid("invalid mode character: must be one of \"" + letters + "\"");
    }

    /** An item prints a role that does not exist as its number, and must read that back. */
    private int role(String name) {
        try {
            return environment.objectOid(Types.REGROLE, '"' + name.replace("\"", "\"\"") + '"');
        } catch (DatabaseException missing) {
            if (name.length() < 10 && name.chars().allMatch(Character::isDigit)) {
                return Integer.parseInt(name);
            }
            throw missing;
        }
    }

    private String name() {
        skipBlanks();
        StringBuilder name = new StringBuilder();
        for (boolean quoted = false; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '"' && !(quoted && text.startsWith("\"\"", at))) {
                quoted = !quoted;
            } else if (quoted || c == '_' || c >= 0x80 || Character.isLetterOrDigit(c)) {
                name.append(c);
                at += c == '"' ? 1 : 0;
            } else {
                break;
            }
        }
        skipBlanks();
        return name.toString();
    }

    private void skipBlanks() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private boolean accept(char c) {
        boolean present = at < text.length() && text.charAt(at) == c;
        at += present ? 1 : 0;
        return present;
    }

    private static DatabaseException invalid(String message) {
        return new DatabaseException(SqlState.INVALID_TEXT_REPRESENTATION, message);
    }
}
