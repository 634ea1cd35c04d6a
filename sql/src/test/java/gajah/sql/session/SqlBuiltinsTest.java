package gajah.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Cast;
import gajah.sql.routine.Comparison;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Types;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the annotation processor made of the module's declarations. */
class SqlBuiltinsTest {
    private final Builtins builtins = new Builtins(List.of(new SqlBuiltins()));

    @Test
    void everyRoutineIsFoundByNameAndCanBeCalled() throws ReflectiveOperationException {
        assertThat(builtins.all()).hasSizeGreaterThan(1000);
        for (BuiltinRoutine routine : builtins.all()) {
            if (routine.kind() == Routine.Kind.VIEW) {
                assertThat(builtins.views()).contains(routine);
            } else {
                assertThat(builtins.functions(routine.schemaOid(), routine.name()))
                        .contains(routine);
            }
            assertThat(routine.invoker(routine.parameterTypes(), routine.resultType()))
                    .isNotNull();
            BuiltinRoutine.DirectCall call = routine.directCall();
            if (call != null) {
                Class<?> owner = Class.forName(call.ownerInternalName().replace('/', '.'));
                MethodType type = MethodType.fromMethodDescriptorString(call.descriptor(), owner.getClassLoader());
                assertThat(MethodHandles.publicLookup()
                                .findStatic(owner, call.methodName(), type)
                                .type()
                                .parameterCount())
                        .isEqualTo(routine.parameterTypes().size() + (call.takesEnvironment() ? 1 : 0));
            }
        }
    }

    @Test
    void comparisonsTellThePlannerWhatTheyMean() {
        assertThat(builtins.operator("<=", Types.INT4, Types.INT8))
                .extracting(Routine::name, Routine::comparison, Routine::sharesOrdering, Routine::isStrict)
                .containsExactly("int48le", Comparison.LESS_OR_EQUAL, true, true);
        assertThat(builtins.operator("=", Types.DATE, Types.TIMESTAMPTZ))
                .extracting(Routine::sharesOrdering, Routine::volatility)
                .containsExactly(false, Volatility.STABLE);
    }

    @Test
    void castsHaveAContextAndPerhapsARoutine() {
        assertThat(builtins.cast(Types.VARCHAR, Types.TEXT))
                .isEqualTo(new Cast(Types.VARCHAR, Types.TEXT, Cast.Context.IMPLICIT, null));
        assertThat(builtins.cast(Types.INT8, Types.INT4))
                .isEqualTo(new Cast(
                        Types.INT8, Types.INT4, Cast.Context.ASSIGNMENT, builtins.function("int4", Types.INT8)));
        assertThat(builtins.cast(Types.NUMERIC, Types.NUMERIC)).isNull();
        assertThat(builtins.lengthCoercion(Types.NUMERIC))
                .isSameAs(builtins.function("numeric", Types.NUMERIC, Types.INT4));
    }

    @Test
    void namesThatLookLikePartsOfTheIndexFindNothing() {
        assertThat(builtins.functions("abs\t")).isEmpty();
        assertThat(builtins.functions("\nf abs")).isEmpty();
        assertThat(builtins.functions("")).isEmpty();
    }
}
