package gajah.server.wire;

import gajah.sql.context.Cursor;
import gajah.sql.query.ResultColumn;
import gajah.sql.session.FunctionCall;
import gajah.sql.session.Portal;
import gajah.sql.session.PreparedStatement;
import gajah.sql.session.Session;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The Parse, Bind, Describe and Close messages. */
final class ExtendedQuery {
    private final Session session;
    private final Inbox in;
    private final Outbox out;

    ExtendedQuery(Session session, Inbox in, Outbox out) {
        this.session = session;
        this.in = in;
        this.out = out;
    }

    void parse() {
        String name = in.readString();
        String text = in.readString();
        int count = in.readUnsignedShort();
        List<Integer> typeOids = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            typeOids.add(in.readInt());
        }
        in.expectEnd();
        session.prepare(name, text, typeOids);
        out.empty('1');
    }

    void bind() {
        String portalName = in.readString();
        String statementName = in.readString();
        PreparedStatement statement = session.statement(statementName);
        Values parameters = readParameters(statementName, statement.parameterTypes());
        boolean[] binary = FormatCodes.read(in);
        in.expectEnd();
        List<ResultColumn> columns =
                session.bind(portalName, statement, parameters, binary).columns();
        if (columns != null && binary.length > 1 && binary.length != columns.size()) {
            throw Inbox.violation("bind message has %d result formats but query has %d columns"
                    .formatted(binary.length, columns.size()));
        }
        out.empty('2');
    }

    /** The FunctionCall message, through which drivers reach large objects. */
    void callFunction() {
        PreparedStatement statement = FunctionCall.statement(session, in.readInt());
        Values arguments = readParameters("", statement.parameterTypes());
        boolean binary = FormatCodes.readOne(in);
        in.expectEnd();
        Portal portal = session.bind("", statement, arguments, FormatCodes.ALL_TEXT);
        Cursor row = Objects.requireNonNull(portal.execute());
        row.next();
        Values result = new Values(1);
        result.copy(0, row.values(), row.slots()[0]);
        row.drain();
        portal.complete();
        out.begin('V');
        out.value(Objects.requireNonNull(portal.columns()).getFirst().type(), binary, result, 0, session.environment());
        out.end();
    }

    private Values readParameters(String statementName, List<Type> types) {
        boolean[] binary = FormatCodes.read(in);
        int count = in.readUnsignedShort();
        if (binary.length > 1 && binary.length != count) {
            throw Inbox.violation(
                    "bind message has %d parameter formats but %d parameters".formatted(binary.length, count));
        }
        if (count != types.size()) {
            throw Inbox.violation("bind message supplies %d parameters, but prepared statement \"%s\" requires %d"
                    .formatted(count, statementName, types.size()));
        }
        Values parameters = count == 0 ? Portal.NO_PARAMETERS : new Values(count);
        for (int i = 0; i < count; i++) {
            int length = in.readInt();
            if (length == -1) {
                continue;
            }
            int offset = in.take(length);
            byte[] bytes = in.array();
            if (in.encoding != null
                    && (!FormatCodes.isBinary(binary, i) || FormatCodes.isTextWhenBinary(types.get(i)))) {
                bytes = in.encoding.decode(bytes, offset, length);
                offset = 0;
                length = bytes.length;
            }
            if (FormatCodes.isBinary(binary, i)) {
                types.get(i).receive(bytes, offset, length, Type.NO_TYPMOD, parameters, i);
            } else {
                Utf8.validate(bytes, offset, length);
                types.get(i).parse(bytes, offset, length, Type.NO_TYPMOD, session.environment(), parameters, i);
            }
        }
        return parameters;
    }

    void describe() {
        int kind = in.readByte();
        String name = in.readString();
        in.expectEnd();
        if (kind == 'P') {
            Portal portal = session.portal(name);
            out.rowDescription(portal.columns(), portal.binaryColumns());
        } else if (kind == 'S') {
            PreparedStatement statement = session.statement(name);
            List<ResultColumn> columns = statement.describe();
            out.parameterDescription(statement.parameterTypes());
            out.rowDescription(columns, FormatCodes.ALL_TEXT);
        } else {
            throw Inbox.violation("invalid DESCRIBE message subtype " + kind);
        }
    }

    void close() {
        int kind = in.readByte();
        String name = in.readString();
        in.expectEnd();
        if (kind == 'P') {
            session.closePortal(name);
        } else if (kind == 'S') {
            session.closeStatement(name);
        } else {
            throw Inbox.violation("invalid CLOSE message subtype " + kind);
        }
        out.empty('3');
    }
}
