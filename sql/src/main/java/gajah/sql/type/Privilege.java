package gajah.sql.type;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can be granted, in the order that an {@code aclitem} lists its letters. A set of them is a mask of bits. */
public enum Privilege {
    INSERT('a'),
    SELECT('r'),
    UPDATE('w'),
    DELETE('d'),
    TRUNCATE('D'),
    REFERENCES('x'),
    TRIGGER('t'),
    EXECUTE('X'),
    USAGE('U'),
    CREATE('C'),
    TEMPORARY('T'),
    CONNECT('c'),
    SET('s'),
    ALTER_SYSTEM('A'),
    MAINTAIN('m');

    final char letter;

    Privilege(char letter) {
        this.letter = letter;
    }

    public int bit() {
        return 1 << ordinal();
    }

    public static int mask(Privilege... privileges) {
        int mask = 0;
        for (Privilege privilege : privileges) {
            mask |= privilege.bit();
        }
        return mask;
    }

    public static List<Privilege> in(int mask) {
        List<Privilege> privileges = new ArrayList<>(List.of(values()));
        privileges.removeIf(privilege -> (privilege.bit() & mask) == 0);
        return privileges;
    }

    /** By its name in SQL, in any case. */
    public static @Nullable Privilege named(String name) {
        for (Privilege privilege : values()) {
            if (privilege.toString().equalsIgnoreCase(name)) {
                return privilege;
            }
        }
        return name.equalsIgnoreCase("temp") ? TEMPORARY : null;
    }

    /** As SQL spells it. */
    @Override
    public String toString() {
        return name().replace('_', ' ');
    }
}
