package gajah.sql.syntax;

import gajah.storage.error.DatabaseException;

/** Finds where statements end without parsing them, so that a script can go on after one that is malformed. */
final class ScriptSplitter {
    private ScriptSplitter() {}

    static int statementEnd(String script, int from, boolean conformingStrings) {
        Lexer lexer = new Lexer();
        lexer.resume(script, from);
        if (!conformingStrings) {
            lexer.escapeInPlainStrings();
        }
        int parentheses = 0;
        int atomicDepth = 0;
        boolean afterBegin = false;
        while (true) {
            try {
                if (lexer.advance() == Token.Kind.END) {
                    return script.length();
                }
            } catch (DatabaseException malformed) {
                continue;
            }
            if (lexer.is(";") && parentheses == 0 && atomicDepth == 0) {
                return lexer.end();
            }
            if (lexer.is("(") || (lexer.is(")") && parentheses > 0)) {
                parentheses += lexer.is("(") ? 1 : -1;
            } else if (atomicDepth == 0 ? afterBegin && lexer.is("atomic") : lexer.is("case")) {
                atomicDepth++;
            } else if (atomicDepth > 0 && lexer.is("end")) {
                atomicDepth--;
            }
            afterBegin = lexer.is("begin");
        }
    }

    static int statementStart(String script, int from) {
        Lexer lexer = new Lexer();
        lexer.resume(script, from);
        try {
            lexer.advance();
        } catch (DatabaseException malformed) {
            // A comment that does not end is left for the parser to refuse.
        }
        return Math.max(from, lexer.start());
    }
}
