package dev.belfry.testing;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs work outside the calling thread's transaction and run. */
public final class Threads {

    private Threads() {}

    public static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> {
            Thread thread = new Thread(task, "elsewhere");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** Waits for the work, and fails if it is blocked, as it would be by a lock of the caller's. */
    public static <T> T elsewhere(Supplier<T> work) {
        return inBackground(work).orTimeout(8, TimeUnit.SECONDS).join();
    }
}
