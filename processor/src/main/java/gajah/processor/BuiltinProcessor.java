package gajah.processor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;

/** Finds the built-ins of a module, all of whose sources must be compiled together, and writes their classes. */
@SupportedAnnotationTypes(BuiltinProcessor.ANNOTATIONS + "*")
public final class BuiltinProcessor extends AbstractProcessor {
    static final String ANNOTATIONS = "gajah.sql.routine.";

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        // One that does not exist is the compiler's to report.
        if (annotations.isEmpty()
                || annotations.stream().anyMatch(type -> type.getKind() != ElementKind.ANNOTATION_TYPE)) {
            return false;
        }
        Elements elements = processingEnv.getElementUtils();
        Declarations declarations =
                new Declarations(elements.getTypeElement("gajah.sql.type.Types").getEnclosedElements().stream()
                        .map(member -> member.getSimpleName().toString())
                        .collect(Collectors.toSet()));
        List<Element> annotated =
                new ArrayList<>(round.getElementsAnnotatedWithAny(annotations.toArray(TypeElement[]::new)));
        // The order of the source files varies, and the output must not.
        annotated.sort(Comparator.comparing(element -> String.valueOf(element.getEnclosingElement())));
        for (Element element : annotated) {
            try {
                declare(element, declarations);
            } catch (DeclarationException mistake) {
                processingEnv.getMessager().printError(String.valueOf(mistake.getMessage()), element);
            }
        }
        declarations.invokerClasses().forEach(invokers -> write(invokers.name(), invokers.source()));
        for (Element element : annotated) {
            for (Attributes marker : Attributes.of(element, ANNOTATIONS + "IndexBuiltins")) {
                String packageName =
                        elements.getPackageOf(element).getQualifiedName().toString();
                String name = marker.string("value");
                write(
                        packageName + "." + name,
                        declarations
                                .index()
                                .source(
                                        packageName,
                                        name,
                                        declarations.invokerClasses(),
                                        elements::getConstantExpression));
            }
        }
        return false;
    }

    private void declare(Element element, Declarations declarations) {
        Attributes.of(element, ANNOTATIONS + "BinaryCasts").forEach(declarations::addBinaryCasts);
        // The compiler reports an unknown class better than this could.
        if (element instanceof ExecutableElement executable && isResolved(executable)) {
            JavaMethod method = JavaMethod.of(executable, takesEnvironment(executable));
            Attributes.of(element, ANNOTATIONS + "Builtin").forEach(found -> declarations.addBuiltin(method, found));
            Attributes.of(element, ANNOTATIONS + "Comparisons")
                    .forEach(found -> declarations.addComparisons(method, found));
            Attributes.of(element, ANNOTATIONS + "SystemView").forEach(found -> declarations.addView(method, found));
        }
    }

    private static boolean isResolved(ExecutableElement method) {
        return method.getReturnType().getKind() != TypeKind.ERROR
                && method.getParameters().stream()
                        .noneMatch(parameter -> parameter.asType().getKind() == TypeKind.ERROR);
    }

    private boolean takesEnvironment(ExecutableElement method) {
        TypeMirror environment = processingEnv
                .getElementUtils()
                .getTypeElement(JavaMethod.ENVIRONMENT)
                .asType();
        return !method.getParameters().isEmpty()
                && processingEnv
                        .getTypeUtils()
                        .isSubtype(method.getParameters().getFirst().asType(), environment);
    }

    private void write(String className, String source) {
        try (Writer writer =
                processingEnv.getFiler().createSourceFile(className).openWriter()) {
            writer.write(source);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
