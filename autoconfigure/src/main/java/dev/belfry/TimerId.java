package dev.belfry;

/**
 * Names a timer. It is the only handle there is, so it can be stored anywhere or built again from business data. Both
 * parts are compared exactly on every database: case, accents and trailing spaces count.
 *
 * @param handler the name of the {@link TimerHandler} that runs the timer, at most 100 characters
 * @param key what tells the timer from the handler's others, at most 255 characters
 */
public record TimerId(String handler, String key) {

    static final int HANDLER_LIMIT = 100;
    static final int KEY_LIMIT = 255;

    /**
     * Checks both parts.
     *
     * @throws IllegalArgumentException if one is empty, too long, or not text that every database can store
     */
    public TimerId {
        Arguments.requireName(handler, "handler name", HANDLER_LIMIT);
        Arguments.requireName(key, "key", KEY_LIMIT);
    }

    /** Returns the id of the {@link PersistentTimer} of that name. */
    public static TimerId automatic(String name) {
        return new TimerId(name, "automatic");
    }

    @Override
    public String toString() {
        return handler + "/" + key;
    }
}
