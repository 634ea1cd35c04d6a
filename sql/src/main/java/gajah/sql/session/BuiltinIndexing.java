package gajah.sql.session;

import gajah.sql.routine.IndexBuiltins;

/** Puts the module's generated index in this package, the only one that may know all those that declare built-ins. */
@IndexBuiltins("SqlBuiltins")
interface BuiltinIndexing {}
