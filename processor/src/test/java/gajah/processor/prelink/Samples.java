package gajah.processor.prelink;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Uses each kind of call site, and lists the results. */
public final class Samples implements Supplier<List<Object>> {
    private sealed interface Shape {
        default String describe() {
            return Optional.of("a shape of ").map(text -> text + sides(this)).orElseThrow();
        }

        static int sides(Shape shape) {
            return switch (shape) {
                case Square square when square.size() == 0 -> -1;
                case Polygon polygon -> 4;
                case Round round -> 0;
            };
        }
    }

    private sealed interface Polygon extends Shape {}

    private record Square(int size) implements Polygon {}

    private record Kite(double height, float width, long id, char mark, boolean flies, String name)
            implements Polygon {}

    private record Round() implements Shape {}

    private final List<Object> results = new ArrayList<>();

    @Override
    public List<Object> get() {
        lambdas(7L, 2.5, "text", (byte) 3);
        List<Object> values = Arrays.asList(
                null, new Square(0), new Square(2), new Round(), "", "s", 1, 2L, new int[0], List.of(), new Object());
        values.forEach(value -> results.add(classify(value)));
        results.add(new Square(0).describe() + new Square(1).describe() + new Round().describe());
        Kite kite = new Kite(Double.NaN, 0f, 1L << 40, 'x', true, null);
        results.add(kite.hashCode());
        results.add(kite.equals(new Kite(Double.NaN, 0f, 1L << 40, 'x', true, null)));
        results.add(kite.equals(new Kite(Double.NaN, -0f, 1L << 40, 'x', true, null)));
        results.add(kite.equals(new Kite(Double.NaN, 0f, 1L << 40, 'x', true, "named")));
        results.add(values.contains(new Round()));
        return results;
    }

    private void lambdas(long whole, double real, String text, byte small) {
        Supplier<String> captures = () -> text + whole + real + small + results.size();
        Function<Integer, Square> constructs = Square::new;
        Function<Integer, Long> widensAndBoxes = Samples::twice;
        ToIntFunction<Character> unboxes = Integer::signum;
        ToLongFunction<List<Integer>> unboxesResult = List::getFirst;
        DoubleSupplier widensResult = text::length;
        BiFunction<String, Integer, Character> unbound = String::charAt;
        Consumer<Long> dropsResult = Samples::twice;
        IntFunction<int[]> array = int[]::new;
        UnaryOperator<String> bound = this::shout;
        Runnable serializable = (Runnable & Serializable) () -> results.add("ran");
        IntConsumer primitive = n -> results.add(-n);
        Consumer<Integer> boxed = results::add;
        dropsResult.accept(1L);
        serializable.run();
        primitive.accept(5);
        // This asks whether the consumer is an IntConsumer too.
        IntStream.of(6).iterator().forEachRemaining(boxed);
        results.addAll(List.of(
                captures.get(),
                constructs.andThen(Square::size).apply(4),
                widensAndBoxes.apply(Integer.MAX_VALUE),
                unboxes.applyAsInt('a'),
                unboxesResult.applyAsLong(List.of(-8)),
                widensResult.getAsDouble(),
                unbound.apply(text, 1),
                array.apply(3).length,
                bound.apply(text),
                Comparator.comparingInt(String::length).reversed().compare("a", "bb")));
    }

    private static long twice(long n) {
        return 2 * n;
    }

    private String shout(String text) {
        return text + results.size();
    }

    private static String classify(Object value) {
        return switch (value) {
            case null -> "null";
            case String text when text.isEmpty() -> "empty";
            case Square(int size) when size > 0 -> "square";
            case Polygon polygon -> "polygon";
            case Integer number -> "integer";
            case CharSequence text -> "characters";
            case Round round -> "round";
            case int[] numbers -> "array";
            case Number number -> "number";
            default -> "other";
        };
    }
}
