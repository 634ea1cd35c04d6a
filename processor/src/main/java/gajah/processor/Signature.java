package gajah.processor;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** A SQL signature. Types are named as in {@code pg_type}. An OID of 0 stands for none. */
record Signature(
        String name, List<Parameter> parameters, String result, boolean returnsSet, List<Parameter> outputs, int oid) {
    /** The name and the default may be empty. */
    record Parameter(String name, String type, boolean variadic, String defaultValue) {}

    private static final Pattern WHOLE =
            Pattern.compile("([\\w.]+)\\s*(?:\\((.*?)\\))?\\s*(?:->\\s*(.+?))?\\s*(?:#(\\d+))?", Pattern.DOTALL);
    private static final Pattern PARAMETER =
            Pattern.compile("(variadic\\s+)?(?:(\\w+)\\s+)?(\\w+(?:\\[])?)(?:\\s*=\\s*(.+))?");
    private static final Pattern COLUMNS = Pattern.compile("(table|record)\\s*\\((.*)\\)", Pattern.DOTALL);
    private static final Pattern ALTERNATIVES = Pattern.compile("\\w+(?:\\|\\w+)+");
    private static final Pattern COMMA_OUTSIDE_QUOTES = Pattern.compile(",(?=(?:[^']*'[^']*')*[^']*$)");

    /** Takes what the text leaves out from the method. */
    static Signature parse(String text, JavaMethod method) {
        Matcher whole = match(WHOLE, text);
        String name = whole.group(1);
        List<Parameter> parameters = whole.group(2) == null ? method.inferParameters() : parameters(whole.group(2));
        String result = whole.group(3) == null ? method.result().inferSqlType() : whole.group(3);
        int oid = whole.group(4) == null ? 0 : Integer.parseInt(whole.group(4));
        Matcher columns = COLUMNS.matcher(result);
        if (columns.matches()) {
            List<Parameter> outputs = parameters(columns.group(2));
            String type = outputs.size() == 1 ? outputs.getFirst().type() : "record";
            return new Signature(name, parameters, type, columns.group(1).equals("table"), outputs, oid);
        }
        boolean set = result.startsWith("setof ");
        return new Signature(name, parameters, typeName(result.replaceFirst("^setof\\s+", "")), set, List.of(), oid);
    }

    /** What is written as a view's parameters is its columns. */
    static Signature parseView(String text, JavaMethod method) {
        return parse(text.strip().replaceFirst("\\(", "() -> table("), method);
    }

    /** One text for each way of choosing among alternative types, which are written {@code name|oid}. */
    static List<String> expand(String text) {
        Matcher choice = ALTERNATIVES.matcher(text);
        if (!choice.find()) {
            return List.of(text);
        }
        List<String> texts = new ArrayList<>();
        for (String type : choice.group().split("\\|", -1)) {
            texts.addAll(expand(text.substring(0, choice.start()) + type + text.substring(choice.end())));
        }
        return texts;
    }

    private static List<Parameter> parameters(String list) {
        List<Parameter> parameters = new ArrayList<>();
        for (String item : list.isBlank() ? new String[0] : COMMA_OUTSIDE_QUOTES.split(list, -1)) {
            Matcher parts = match(PARAMETER, item);
            parameters.add(new Parameter(
                    Objects.toString(parts.group(2), ""),
                    typeName(parts.group(3)),
                    parts.group(1) != null,
                    Objects.toString(parts.group(4), "")));
        }
        return parameters;
    }

    private static String typeName(String written) {
        return written.endsWith("[]") ? "_" + written.substring(0, written.length() - 2) : written;
    }

    private static Matcher match(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text.strip());
        if (!matcher.matches()) {
            throw new DeclarationException("cannot read \"" + text + "\" in a signature");
        }
        return matcher;
    }

    Signature withName(String newName, String newResult) {
        return new Signature(newName, parameters, newResult, returnsSet, outputs, 0);
    }

    List<String> parameterTypes() {
        return parameters.stream().map(Parameter::type).toList();
    }

    /** What no two routines may share. */
    String identity() {
        return name + parameterTypes();
    }

    /** The declared OID, or else a hash of the identity that lies far above the OIDs of users' objects. */
    int effectiveOid(String extension) {
        if (oid != 0) {
            return oid;
        }
        CRC32 hash = new CRC32();
        hash.update((extension + identity()).getBytes(StandardCharsets.UTF_8));
        return (int) (hash.getValue() >>> 2) | 1 << 30;
    }
}
