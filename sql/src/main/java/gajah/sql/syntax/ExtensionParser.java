package gajah.sql.syntax;

import gajah.sql.syntax.tree.Definition;

/** CREATE EXTENSION. */
final class ExtensionParser {
    private ExtensionParser() {}

    static Definition create(TokenStream in) {
        in.expect("extension");
        boolean ifNotExists = in.ifNotExists();
        String name = in.name();
        String schema = null;
        String version = null;
        in.accept("with");
        while (!in.atStatementEnd()) {
            if (schema == null && in.accept("schema")) {
                schema = in.name();
            } else if (version == null && in.accept("version")) {
                version = in.wordOrString();
            } else {
                // No extension needs another, so there is never anything to cascade to.
                in.expect("cascade");
            }
        }
        return new Definition.CreateExtension(name, ifNotExists, schema, version);
    }

    static Definition alter(TokenStream in) {
        String name = in.name();
        if (in.at("set") || in.at("add") || in.at("drop")) {
            throw in.unsupported("moving an extension or changing its members");
        }
        in.expect("update");
        return new Definition.UpdateExtension(name, in.accept("to") ? in.wordOrString() : null);
    }
}
