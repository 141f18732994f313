package dev.belfry.internal.execution;

import dev.belfry.HeaderPropagator;
import dev.belfry.internal.cluster.Journal;
import dev.belfry.internal.cluster.Membership;
import dev.belfry.internal.store.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.transaction.PlatformTransactionManager;

/** What every part of the engine works with. */
public record EngineContext(
        Store store,
        Membership membership,
        Journal journal,
        EngineSettings settings,
        EngineHooks hooks,
        Application application) {

    /**
     * What the application provides. The suppliers are asked late, since handlers depend on {@code Timers} themselves.
     *
     * @param transactions the manager in which handlers run
     * @param threads makes the threads on which handlers run
     */
    public record Application(
            Supplier<Handlers> handlers,
            Supplier<List<HeaderPropagator>> propagators,
            Payloads payloads,
            PlatformTransactionManager transactions,
            ApplicationEventPublisher events,
            ThreadFactory threads) {}

    public Handlers handlers() {
        return application.handlers().get();
    }

    /** Returns the headers that the application's propagators take from the calling thread. */
    public Map<String, String> captureHeaders() {
        Map<String, String> headers = new HashMap<>();
        for (HeaderPropagator propagator : application.propagators().get()) {
            // Unlike put, this leaves out a null value.
            propagator.capture().forEach((name, value) -> headers.compute(name, (same, earlier) -> value));
        }
        return headers;
    }

    long now() {
        return store.clock().now();
    }
}
