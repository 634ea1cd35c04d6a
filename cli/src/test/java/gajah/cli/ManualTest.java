package gajah.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.sql.setting.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualTest {
    private static final Path ROOT = Path.of("..");

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CONTRIBUTING.md")), docs)
                    .filter(page -> page.toString().endsWith(".md"))
                    .toList();
        }
    }

    private static List<MatchResult> matches(String pattern, Path page) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(page))
                .results()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Path page) throws IOException {
        for (MatchResult link : matches("]\\((?!http)([^)#\\s]*)#?([^)\\s]*)\\)", page)) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (!link.group(2).isEmpty()) {
                assertThat(matches("(?m)^#+ (.*)", target))
                        .map(heading -> anchor(heading.group(1)))
                        .contains(link.group(2));
            }
        }
    }

    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }

    @Test
    void everySettingIsListed() throws IOException {
        String page = Files.readString(ROOT.resolve("docs/settings.md"));
        assertThat(List.of(Setting.values())).map(Setting::sqlName).allMatch(name -> page.contains("`" + name + "`"));
    }

    /** CI builds and runs that project, against the installed jars. */
    @Test
    void theFirstSnippetsAreThoseOfTheExample() throws IOException {
        StringBuilder example = new StringBuilder();
        for (String file : List.of("pom.xml", "src/main/java/shop/Tour.java", "src/test/java/shop/ShopTest.java")) {
            example.append(Files.readString(ROOT.resolve("examples/embedded").resolve(file)));
        }
        assertThat(Stream.concat(
                        matches("(?s)```java(.*?)```", ROOT.resolve("README.md")).stream(),
                        matches("(?s)```xml(.*?)```", ROOT.resolve("docs/embedding.md")).stream()))
                .hasSize(3)
                .allSatisfy(snippet -> assertThat(example).containsIgnoringWhitespaces(snippet.group(1)));
    }
}
