package gajah.processor;

import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;

/** The attributes of one annotation, whose class is not on the processor's path. */
record Attributes(AnnotationMirror annotation) {
    /** Each annotation of this class on the element, also inside the container of a repeated one. */
    static List<Attributes> of(Element element, String className) {
        List<Attributes> found = new ArrayList<>();
        for (AnnotationMirror annotation : element.getAnnotationMirrors()) {
            String name = annotation.getAnnotationType().toString();
            if (name.equals(className)) {
                found.add(new Attributes(annotation));
            } else if (name.equals(className + ".Several")) {
                new Attributes(annotation)
                        .values("value")
                        .forEach(inner -> found.add(new Attributes((AnnotationMirror) inner)));
            }
        }
        return found;
    }

    private List<Object> values(String name) {
        List<Object> values = new ArrayList<>();
        annotation.getElementValues().forEach((attribute, value) -> {
            if (attribute.getSimpleName().contentEquals(name)) {
                List<?> items = value.getValue() instanceof List<?> list ? list : List.of(value);
                items.forEach(item -> values.add(((AnnotationValue) item).getValue()));
            }
        });
        return values;
    }

    List<String> strings(String name) {
        return values(name).stream().map(Object::toString).toList();
    }

    String string(String name) {
        return String.join("", strings(name));
    }

    /** The ordinal of an enum constant, or -1 if none is given. */
    int ordinal(String name) {
        for (Object value : values(name)) {
            if (value instanceof VariableElement constant) {
                return ((DeclaredType) constant.asType())
                        .asElement().getEnclosedElements().stream()
                                .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                                .toList()
                                .indexOf(constant);
            }
        }
        return -1;
    }
}
