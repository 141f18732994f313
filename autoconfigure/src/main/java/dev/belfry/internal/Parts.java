package dev.belfry.internal;

import java.util.ArrayList;
import java.util.List;

/** Cuts long lists to what one statement or one transaction should take. */
public final class Parts {

    /** The longest IN list that Oracle takes. */
    public static final int PER_STATEMENT = 1000;

    private Parts() {}

    /** Returns views of the list, in order, of which only the last may be smaller than the size. */
    public static <T> List<List<T>> of(List<T> all, int size) {
        List<List<T>> parts = new ArrayList<>();
        for (int from = 0; from < all.size(); from += size) {
            parts.add(all.subList(from, Math.min(all.size(), from + size)));
        }
        return parts;
    }
}
