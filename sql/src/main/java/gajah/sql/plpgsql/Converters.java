package gajah.sql.plpgsql;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Conversion;
import gajah.sql.analyze.SizedType;
import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One session's conversions for values whose type is known only when they arrive. */
final class Converters {
    private static final int MAX_KEPT = 256;

    /** Converts a value to a variable's type, as assignment does. */
    interface Converter {
        void convert(Values from, int fromSlot, Values to, int toSlot);
    }

    private record Key(Type source, SizedType target) {}

    private final Context context;
    private final Map<Key, Converter> converters = new HashMap<>();

    Converters(Context context) {
        this.context = context;
    }

    Converter between(Type source, SizedType target) {
        if (source == Types.UNKNOWN) {
            return between(Types.TEXT, target);
        }
        if (source == target.type() && target.typmod() == Type.NO_TYPMOD) {
            return (from, fromSlot, to, toSlot) -> to.copy(toSlot, from, fromSlot);
        }
        if (converters.size() > MAX_KEPT) {
            converters.clear();
        }
        return converters.computeIfAbsent(new Key(source, target), this::build);
    }

    /** Converts field by field, in order. */
    private final class BetweenRows implements Converter {
        private final Type target;
        /** The types of the last row, which rows from one source share, and the conversions from them. */
        private @Nullable List<Type> knownTypes;

        private Converter[] known = new Converter[0];

        BetweenRows(Type target) {
            this.target = target;
        }

        @Override
        public void convert(Values from, int fromSlot, Values to, int toSlot) {
            RecordValue row = from.nulls[fromSlot] ? null : (RecordValue) from.object(fromSlot);
            if (row != null && target.baseType() instanceof CompositeType composite) {
                row = converted(row, composite);
            }
            if (target instanceof DomainType domain) {
                context.checkDomain(domain, Values.ofBoxed(row), 0);
            }
            to.setObject(toSlot, row);
        }

        private RecordValue converted(RecordValue row, CompositeType composite) {
            Converter[] steps = row.types() == knownTypes ? known : learn(row.types(), composite);
            Values fields = new Values(composite.fields().size());
            for (int i = 0; i < fields.size(); i++) {
                if (i < steps.length) {
                    steps[i].convert(row.fields(), i, fields, i);
                } else {
                    composite.fieldTypes().get(i).checkDomains(fields, i, context);
                }
            }
            return composite.row(fields);
        }

        private Converter[] learn(List<Type> types, CompositeType composite) {
            Converter[] steps =
                    new Converter[Math.min(types.size(), composite.fields().size())];
            for (int i = 0; i < steps.length; i++) {
                CompositeType.Attribute field = composite.fields().get(i);
                steps[i] = between(types.get(i), new SizedType(field.type(), field.typmod()));
            }
            knownTypes = types;
            known = steps;
            return steps;
        }
    }

    /** Whether SQL itself would assign the one type to the other, without going through text. */
    boolean isAssignable(Type source, SizedType target) {
        try {
            Analyzer.convert(context, new Expr.Parameter(0, source, Type.NO_TYPMOD), target, Conversion.ASSIGNMENT);
            return true;
        } catch (DatabaseException noCast) {
            return false;
        }
    }

    private Converter build(Key key) {
        if (Types.isRow(key.source()) && Types.isRow(key.target().type())) {
            return new BetweenRows(key.target().type());
        }
        FrameLayout layout = new FrameLayout();
        int input = layout.allocate();
        Expr value = new Expr.Parameter(input, key.source(), Type.NO_TYPMOD);
        ProgramBuilder builder = new ProgramBuilder(layout, Computation::slotOf);
        int output = builder.compute(Analyzer.convert(context, value, key.target(), Conversion.VARIABLE));
        Program program = builder.build();
        Frame frame = layout.newFrame(context);
        return (from, fromSlot, to, toSlot) -> {
            frame.copy(input, from, fromSlot);
            program.run(frame);
            to.copy(toSlot, frame, output);
        };
    }
}
