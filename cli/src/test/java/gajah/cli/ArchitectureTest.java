package gajah.cli;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {

    private static final Path MANUAL = Path.of("..", "docs", "architecture.md");
    private static final Pattern PACKAGE_ROW = Pattern.compile("^\\| `(\\w+)` \\|", Pattern.MULTILINE);

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/test/"))
            .importPackages("gajah");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("gajah.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"storage", "sql"})
    void aPackageKnowsOnlyTheLayersThatTheManualListsBeforeIt(String module) throws IOException {
        List<String> layers = layersInManual(module);
        Set<String> found = new TreeSet<>();
        Set<String> upward = new TreeSet<>();
        for (JavaClass origin : PRODUCT) {
            String layer = layerOf(origin, module);
            if (layer.isEmpty()) {
                continue;
            }
            found.add(layer);
            for (Dependency dependency : origin.getDirectDependenciesFromSelf()) {
                if (layers.indexOf(layerOf(dependency.getTargetClass(), module)) > layers.indexOf(layer)) {
                    upward.add(origin.getName() + " -> "
                            + dependency.getTargetClass().getName());
                }
            }
        }
        assertThat(layers).containsExactlyInAnyOrderElementsOf(found);
        assertThat(upward).isEmpty();
    }

    private static List<String> layersInManual(String module) throws IOException {
        String manual = Files.readString(MANUAL);
        int start = manual.indexOf("## The `" + module + "` module");
        String section = manual.substring(start, manual.indexOf("\n## ", start));
        return PACKAGE_ROW.matcher(section).results().map(row -> row.group(1)).toList();
    }

    /** The package directly under the module's own; empty for a class elsewhere. */
    private static String layerOf(JavaClass type, String module) {
        String[] parts = type.getPackageName().split("\\.", -1);
        return parts.length > 2 && parts[0].equals("gajah") && parts[1].equals(module) ? parts[2] : "";
    }
}
