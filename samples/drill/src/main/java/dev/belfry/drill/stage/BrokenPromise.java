package dev.belfry.drill.stage;

/** Ends a scenario that cannot go on, because something that had to happen did not. */
final class BrokenPromise extends RuntimeException {

    BrokenPromise(String message) {
        super(message);
    }
}
