package dev.belfry.testing;

import dev.belfry.internal.Supervised;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands for a loop of the engine, which takes a minute to be found hung. */
public final class Part implements Supervised {

    public final AtomicInteger restarts = new AtomicInteger();
    public volatile boolean healthy = true;

    @Override
    public String name() {
        return "part";
    }

    @Override
    public boolean isHealthy() {
        return healthy;
    }

    @Override
    public void restart() {
        restarts.incrementAndGet();
    }
}
