package dev.belfry.internal.execution;

import dev.belfry.TimerId;
import dev.belfry.internal.store.Change;
import dev.belfry.internal.store.ProcessId;
import dev.belfry.internal.store.TimerDefinition;
import dev.belfry.internal.store.TimerRow;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A request that has been checked and is ready to store.
 *
 * @param first its first expiration, or null if it has none
 */
record Draft(
        TimerId id, TimerDefinition definition, @Nullable Long first, long requestedAt) {

    private static final AtomicLong INSTANCES = new AtomicLong(ProcessId.uniqueNumber());

    /** Returns the row of a new timer. */
    TimerRow toRow() {
        return TimerRow.fresh(
                id,
                INSTANCES.incrementAndGet(),
                first == null ? TimerRow.State.ENDED : TimerRow.State.SCHEDULED,
                definition,
                first == null ? requestedAt : first);
    }

    Change toChange() {
        return new Change(Change.Kind.REPLACE, requestedAt, definition, first);
    }

    Draft named(TimerId other) {
        return new Draft(other, definition, first, requestedAt);
    }
}
