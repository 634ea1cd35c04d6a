package gajah.cli;

import gajah.sql.syntax.Parser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a UTF-8 script into statements, backslash commands and COPY data, reading no further ahead than it has to. A
 * script whose first line ends as on Windows reads as if all its lines ended in a bare line feed.
 */
final class ScriptText implements Copies.Data {
    private static final int BLOCK_BYTES = 64 * 1024;

    /** A statement or a backslash command, and the line that it starts on. */
    record Item(String text, long line) {}

    private final InputStream in;

    /** The start of a line whose end has not been read. */
    private final ByteArrayOutputStream partialLine = new ByteArrayOutputStream();

    /** Whole lines, until the input ends. */
    private String text = "";

    private int position;
    private long line = 1;
    private boolean ended;
    private @Nullable String lineEnd;

    ScriptText(InputStream in) {
        this.in = in;
    }

    ScriptText(String script) {
        this.in = InputStream.nullInputStream();
        this.text = script;
        this.ended = true;
    }

    /** Whether nothing in the text waits for more: it ends in a semicolon or a backslash command, but for comments. */
    static boolean isComplete(String typed, boolean conformingStrings) {
        String text = typed + "\n";
        int at = Parser.statementStart(text, 0);
        while (at < text.length()) {
            int end = itemEnd(text, at, conformingStrings);
            if (end == text.length()) {
                return false;
            }
            at = Parser.statementStart(text, end);
        }
        return true;
    }

    private static int itemEnd(String text, int start, boolean conformingStrings) {
        return text.startsWith("\\", start)
                ? endOfLine(text, start)
                : Parser.statementEnd(text, start, conformingStrings);
    }

    private static int endOfLine(String text, int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }

    /** Null at the end. Any statement may change standard_conforming_strings for the next. */
    @Nullable
    Item next(boolean conformingStrings) throws IOException {
        while (true) {
            int start = Parser.statementStart(text, position);
            int end = itemEnd(text, start, conformingStrings);
            if (end < text.length() || ended) {
                take(start);
                long first = line;
                return start == end ? null : new Item(take(end), first);
            }
            readMore();
        }
    }

    /** Skips the rest of the line that a COPY statement ends on. */
    @Override
    public void beginData() {
        take(Math.min(text.length(), endOfLine(text, position) + 1));
    }

    /** Some lines of data; null once a line holds only a backslash and a dot, or the script ends. */
    @Nullable
    @Override
    public String nextData() throws IOException {
        while (position == text.length() && !ended) {
            readMore();
        }
        int end = position;
        while (end < text.length() && !isEndOfData(end)) {
            end = Math.min(text.length(), endOfLine(text, end) + 1);
        }
        if (end > position) {
            return take(end);
        }
        take(endOfLine(text, position));
        return null;
    }

    private boolean isEndOfData(int at) {
        return text.startsWith("\\.", at)
                && text.substring(at + 2, endOfLine(text, at)).matches("\r?");
    }

    private String take(int end) {
        String taken = text.substring(position, end);
        position = end;
        line += lineFeeds(taken);
        return taken;
    }

    static long lineFeeds(CharSequence text) {
        return text.chars().filter(c -> c == '\n').count();
    }

    /** Doubles the unread text where the input allows, so that a long statement is not scanned once for each line. */
    private void readMore() throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        byte[] block = new byte[BLOCK_BYTES];
        int unread = text.length() - position;
        // It is safe to wait for a pipe while nothing has come that could end a long statement.
        boolean mayEnd = unread < BLOCK_BYTES
                || partialLine.toString(StandardCharsets.ISO_8859_1).contains(";");
        do {
            int count = in.read(block);
            ended = count < 0;
            int whole = Math.max(0, count);
            while (whole > 0 && block[whole - 1] != '\n') {
                whole--;
            }
            if (whole > 0 || ended) {
                partialLine.writeTo(lines);
                partialLine.reset();
                lines.write(block, 0, whole);
            }
            partialLine.write(block, whole, Math.max(0, count) - whole);
            for (int at = 0; at < count && !mayEnd; at++) {
                mayEnd = block[at] == ';' || block[at] == '\\';
            }
        } while (!ended && (lines.size() == 0 || (lines.size() < unread && (!mayEnd || in.available() > 0))));
        text = text.substring(position) + normalized(decode(lines.toByteArray()));
        position = 0;
    }

    private String decode(byte[] bytes) {
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        CoderResult result = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true);
        String valid = decoded.flip().toString();
        int zero = valid.indexOf('\0');
        if (result.isError() || zero >= 0) {
            long faultyLine =
                    line + lineFeeds(text.substring(position)) + lineFeeds(zero < 0 ? valid : valid.substring(0, zero));
            throw new Failure(
                    Failure.FAILED,
                    "line " + faultyLine + ": the script "
                            + (zero < 0
                                    ? "is not UTF-8; save it in that encoding"
                                    : "has a zero byte, which SQL does not allow; save it as UTF-8"));
        }
        return valid;
    }

    private String normalized(String lines) {
        String body = lines;
        if (lineEnd == null) {
            body = lines.startsWith("\uFEFF") ? lines.substring(1) : lines;
            int feed = body.indexOf('\n');
            lineEnd = feed < 0 ? "\r" : body.startsWith("\r", feed - 1) ? "\r\n" : "\n";
        }
        return lineEnd.equals("\n") ? body : body.replace(lineEnd, "\n");
    }
}
