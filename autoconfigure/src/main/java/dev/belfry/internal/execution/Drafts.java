package dev.belfry.internal.execution;

import dev.belfry.MissedAction;
import dev.belfry.TimerId;
import dev.belfry.TimerRequest;
import dev.belfry.internal.Text;
import dev.belfry.internal.store.DatabaseClock;
import dev.belfry.internal.store.TimerDefinition;
import dev.belfry.schedule.Schedule;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks requests and works out when they are first due. Whatever it refuses, it refuses before any SQL. */
final class Drafts {

    // A start of Instant.now() is past by the time it is stored, and must still count.
    private static final long JUST_NOW_MILLIS = 60_000;

    private final EngineContext context;
    private final DatabaseClock clock;
    private final Payloads payloads;

    Drafts(EngineContext context) {
        this.context = context;
        this.clock = context.store().clock();
        this.payloads = context.application().payloads();
    }

    Draft of(TimerRequest request) {
        HandlerDefinition handler = localHandler(request.id().handler());
        Type type = handler == null ? null : handler.target().payloadType();
        if (request.payload().isEmpty() && type instanceof Class<?> required && required.isPrimitive()) {
            throw new IllegalArgumentException(
                    "The handler of timer " + request.id() + " needs a payload of " + required);
        }
        Map<String, String> headers = context.captureHeaders();
        headers.putAll(request.headers());
        TimerDefinition.Content content = payloads.content(
                request.payload().map(payload -> payloads.write(payload, type)).orElse(null),
                headers,
                context.settings().scheduling().contentLimit());

        Instant time = request.time().orElse(null);
        Schedule schedule = request.schedule().orElse(null);
        Duration delay = request.delay().orElse(null);
        Long start = time != null ? Long.valueOf(time.plusNanos(999_999).toEpochMilli()) : startAfter(delay);
        // A start given as a delay is left out, so that the same request stays the same schedule when it is made again.
        if (schedule != null
                && start != null
                && (time != null || schedule.start().isPresent())) {
            schedule = schedule.startingAt(Instant.ofEpochMilli(start));
        }
        TimerDefinition definition =
                definition(handler, schedule, request.missedAction().orElse(null), content, null);
        long now = clock.now();
        Long first = schedule == null ? Long.valueOf(start == null ? now : start) : firstExpiration(schedule, start);
        return new Draft(request.id(), definition, first, now);
    }

    Draft of(HandlerDefinition handler, HandlerDefinition.Automatic timer) {
        TimerDefinition.Content content = payloads.content(timer.payload(), Map.of(), Integer.MAX_VALUE);
        return new Draft(
                TimerId.automatic(handler.name()),
                definition(handler, timer.schedule(), timer.missedAction(), content, timer.declaration()),
                firstExpiration(timer.schedule(), startAfter(timer.initialDelay())),
                clock.now());
    }

    private TimerDefinition definition(
            @Nullable HandlerDefinition handler,
            @Nullable Schedule schedule,
            @Nullable MissedAction missedAction,
            TimerDefinition.Content content,
            @Nullable String declaration) {
        String role = handler == null ? null : handler.role();
        return new TimerDefinition(
                schedule == null ? null : schedule.toString(),
                missedAction == null ? null : missedAction.name(),
                content,
                context.settings().hasOwner(role) ? context.membership().name() : null,
                role,
                declaration);
    }

    private @Nullable Long startAfter(@Nullable Duration delay) {
        if (delay == null) {
            return null;
        }
        return delay.isZero()
                ? clock.now()
                : clock.nowAtLatest() + delay.plusNanos(999_999).toMillis();
    }

    private @Nullable Long firstExpiration(Schedule schedule, @Nullable Long requestedStart) {
        Long start = requestedStart != null
                ? requestedStart
                : schedule.start()
                        .map(Instant::toEpochMilli)
                        .filter(own -> schedule.isInterval() || own > clock.now() - JUST_NOW_MILLIS)
                        .orElse(null);
        return (start == null
                        ? schedule.next(Instant.ofEpochMilli(clock.nowAtLatest()))
                        : schedule.startingAt(Instant.ofEpochMilli(start)).next(Instant.ofEpochMilli(start - 1)))
                .map(Instant::toEpochMilli)
                .orElse(null);
    }

    /** Returns null for a handler that other servers have. */
    private @Nullable HandlerDefinition localHandler(String name) {
        Handlers handlers = context.handlers();
        HandlerDefinition handler = handlers.find(name);
        if (handler != null || context.settings().scheduling().isRemote(name)) {
            return handler;
        }
        throw new IllegalArgumentException(
                "No timer handler is named '" + Text.oneLine(name) + "'." + Text.suggestion(name, handlers.names())
                        + " Declare it with @TimerHandler, or list it in belfry.remote-handlers if other servers run it");
    }
}
