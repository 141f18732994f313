package dev.belfry.internal.execution;

import dev.belfry.TimerId;
import dev.belfry.internal.store.TimerDefinition;
import java.util.List;
import java.util.Map;

/**
 * Schedules the actions of event rules. Unlike {@code Timers} it refuses nothing: the server that declared a rule has
 * checked its actions, and the one that matches it need not have their handlers.
 */
public final class ActionTimers {

    /**
     * A timer that is due at once.
     *
     * @param payload JSON
     * @param declarer the server that runs it in single-server mode, if this one cannot
     */
    public record Action(TimerId id, String payload, Map<String, String> headers, String declarer) {}

    private final EngineContext context;
    private final TimerEditor editor;

    public ActionTimers(TimerEngine engine) {
        this.context = engine.context();
        this.editor = engine.editor();
    }

    /** Stores the timers in the transaction that is open on the main pool. */
    public void schedule(List<Action> actions) {
        long now = context.now();
        editor.putAll(actions.stream()
                .map(action -> new Draft(action.id(), definition(action), now, now))
                .toList());
    }

    private TimerDefinition definition(Action action) {
        HandlerDefinition handler = context.handlers().find(action.id().handler());
        String role = handler == null ? null : handler.role();
        String server =
                handler == null ? action.declarer() : context.membership().name();
        return new TimerDefinition(
                null,
                null,
                context.application().payloads().content(action.payload(), action.headers(), Integer.MAX_VALUE),
                context.settings().hasOwner(role) ? server : null,
                role,
                null);
    }
}
