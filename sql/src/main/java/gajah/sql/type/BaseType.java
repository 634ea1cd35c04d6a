package gajah.sql.type;

import java.util.List;

/** A user's base type. It is read, written and ordered as the built-in type whose input function it was given. */
public final class BaseType extends DelegatingType {
    /** The OIDs are those of its input, output, receive, send, typmod input and typmod output functions; 0 for none. */
    public record Traits(char category, boolean preferred, List<Integer> functionOids) {}

    private static final int TYPMOD_INPUT = 4;

    private final Traits traits;

    public BaseType(TypeIdentity identity, Type representation, Traits traits) {
        super(identity, traits.category(), representation);
        this.traits = traits;
    }

    /** The built-in type whose values stand for those of a type. */
    public static Type representationOf(Type type) {
        Type base = type.baseType().bare();
        return base instanceof BaseType defined ? defined.underlying : base;
    }

    public Traits traits() {
        return traits;
    }

    @Override
    public boolean isPreferred() {
        return traits.preferred();
    }

    @Override
    public int typmod(int[] modifiers) {
        return traits.functionOids().get(TYPMOD_INPUT) == 0 ? super.typmod(modifiers) : underlying.typmod(modifiers);
    }

    @Override
    public String displayName(int typmod) {
        String other = underlying.displayName(typmod);
        int open = other.indexOf('(');
        return open < 0 ? displayName() : displayName() + other.substring(open, other.indexOf(')') + 1);
    }
}
