package gajah.sql.setting;

import java.util.List;

/** The schemas that unqualified names are looked for in, of which only those count that the role may use. */
public record SearchPath(List<String> schemaNames, int roleOid) {}
