/**
 * Signatures of routines, the annotations that declare built-ins, and their registry. A built-in is a public static
 * method of a public class. The annotation processor indexes it and writes the code that calls it, so nothing is
 * loaded before its first use, and nothing is found by reflection.
 *
 * <p>What a signature leaves out comes from the Java types: boolean, short, int, long, float and double (or their
 * boxes), {@code byte[]} and {@code String} (text), {@code Numeric}, {@code Interval}, {@code UUID} and void. Types are
 * named as in {@code pg_type}, with {@code []} for arrays, which are {@code ArrayValue}s. Any type passed by value fits
 * a {@code long}, and a 32-bit one fits an {@code int} (an oid or xid result is zero-extended).
 *
 * {@snippet :
 * // Types inferred; also an operator. One method may serve several signatures, and carry several annotations.
 * @Builtin(value = {"int4pl #177", "int24pl(int2, int4)"}, operator = "+")
 * public static int add(int left, int right)
 *
 * // One signature for each choice of types, here four. The values come boxed.
 * @Builtin("has_schema_privilege(name|oid, text|oid, text)")
 * public static boolean hasPrivilege(Context context, Object role, Object schema, String privileges)
 *
 * // A cast.
 * @Builtin(value = "int4", cast = ASSIGNMENT)
 * public static int toInt4(long value)
 *
 * // = <> < <= > >= at once, named date_eq and so on. A star in the name marks another place for "eq".
 * @Comparisons("date_(date, date)")
 * public static int compare(long left, long right)
 *
 * // A leading Environment makes it stable, and a subtype such as Context volatile, unless it says otherwise.
 * @Builtin(value = "pg_backend_pid", volatility = STABLE)
 * public static int backendPid(Context context)
 *
 * // Names and defaults. A result that may be NULL is an object or a box.
 * @Builtin("current_setting(name text, missing_ok bool = false)")
 * public static @Nullable String currentSetting(Context context, String name, boolean missingOk)
 *
 * // A @Nullable parameter makes it not strict. A NULL for any other parameter still gives NULL.
 * @Builtin("string_to_array(text, text) -> text[]")
 * public static ArrayValue split(byte[] text, byte @Nullable [] separator)
 *
 * // Polymorphic values are boxed as by Values.boxed. CallTypes, after any Environment, tells what they are.
 * @Builtin("array_fill(anyelement, int4[]) -> anyarray")
 * public static ArrayValue fill(CallTypes types, @Nullable Object value, ArrayValue lengths)
 *
 * // The caller gathers a variadic array; but not "variadic any", whose arguments come one by one, NULLs too.
 * @Builtin("concat(variadic any)")
 * public static byte[] concat(Environment environment, Arguments arguments)
 *
 * // Sets: "setof type", or named columns. With "record(...)" in place of "table(...)" it gives exactly one row.
 * @Builtin("peek(slot name, upto pg_lsn, variadic options text[] = '{}') -> table(lsn pg_lsn, xid xid, data text)")
 * public static RowSource peek(Context context, String slot, @Nullable Long upto, ArrayValue options)
 *
 * // A system view.
 * @SystemView("pg_database(oid oid, datname name)")
 * public static RowSource databases(Context context) {
 *     return new Rows().add(5, "postgres");
 * }
 *
 * // An aggregate is the factory of its state, and takes none of the arguments.
 * @Builtin("max(anyarray) -> anyarray")
 * public static Accumulator max(CallTypes types)
 * }
 *
 * <p>One {@link gajah.sql.routine.IndexBuiltins} in each module names its index. A routine without {@code #oid} gets
 * a hash of its signature, above 2<sup>30</sup>.
 */
package gajah.sql.routine;
