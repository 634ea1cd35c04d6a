package gajah.cli;

import java.io.File;
import java.util.Arrays;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

@Command(name = "classpath", header = "Print the class path of the embedded driver and its dependencies.")
final class ClasspathCommand implements Runnable {
    @Override
    public void run() {
        System.out.println(Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.endsWith("gajah-cli.jar") && !entry.matches(".*(picocli|jline-[a-z-]+)\\.jar"))
                .collect(Collectors.joining(File.pathSeparator)));
    }
}
