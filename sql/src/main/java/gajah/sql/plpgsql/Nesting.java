package gajah.sql.plpgsql;

import gajah.sql.syntax.Token;
import gajah.sql.syntax.TokenStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The blocks and loops that are open at the point being parsed, and the labels that EXIT and CONTINUE may name. */
final class Nesting {
    private record Enclosing(@Nullable String name, int label, boolean loop) {}

    private final TokenStream in;
    private final BodyBuilder builder;
    private final List<Enclosing> enclosing = new ArrayList<>();

    Nesting(TokenStream in, BodyBuilder builder) {
        this.in = in;
        this.builder = builder;
    }

    /** Opens a level of names. The result goes to {@link #close}. */
    Namespace openBlock(@Nullable String name) {
        return open(new Enclosing(name, name == null ? Instruction.NO_LABEL : builder.label(), false));
    }

    Namespace openLoop(@Nullable String name) {
        return open(new Enclosing(name, builder.label(), true));
    }

    private Namespace open(Enclosing opened) {
        Namespace outer = builder.names;
        builder.names = outer.level(opened.name());
        enclosing.add(opened);
        return outer;
    }

    /** Reads the label after END, and returns the number of the block or loop that it ends. */
    int close(Namespace outer) {
        Enclosing closed = enclosing.removeLast();
        builder.names = outer;
        Token end = in.peek();
        if (end.isLabel() && !in.next().value().equals(closed.name())) {
            throw TokenStream.invalid(
                    "end label \"" + end.value()
                            + (closed.name() == null
                                    ? "\" specified for unlabeled block"
                                    : "\" differs from block's label \"" + closed.name() + '"'),
                    end.position());
        }
        return closed.label();
    }

    /** The number of the block or loop that an EXIT, or else a CONTINUE, at this position means. */
    int target(@Nullable Token name, boolean goesOn, int position) {
        for (Enclosing target : enclosing.reversed()) {
            if (name == null ? target.loop() : name.value().equals(target.name())) {
                if (name != null && goesOn && !target.loop()) {
                    throw TokenStream.invalid(
                            "block label \"" + name.value() + "\" cannot be used in CONTINUE", name.position());
                }
                return target.label();
            }
        }
        if (name != null) {
            throw TokenStream.invalid(
                    "there is no label \"" + name.value() + "\" attached to any block or loop enclosing this statement",
                    name.position());
        }
        throw TokenStream.invalid(
                goesOn
                        ? "CONTINUE cannot be used outside a loop"
                        : "EXIT cannot be used outside a loop, unless it has a label",
                position);
    }
}
