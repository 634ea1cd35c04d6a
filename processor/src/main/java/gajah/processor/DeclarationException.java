package gajah.processor;

/** A mistake in the declaration of a built-in. */
final class DeclarationException extends RuntimeException {
    DeclarationException(String message) {
        super(message);
    }
}
