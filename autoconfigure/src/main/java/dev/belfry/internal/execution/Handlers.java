package dev.belfry.internal.execution;

import dev.belfry.internal.SetupException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** This server's handlers, by name and alias. */
public final class Handlers {

    private final List<HandlerDefinition> all;
    private final Map<String, HandlerDefinition> byName = new HashMap<>();

    public Handlers(List<HandlerDefinition> definitions) {
        this.all = List.copyOf(definitions);
        for (HandlerDefinition handler : all) {
            for (String name : handler.names()) {
                HandlerDefinition other = byName.put(name, handler);
                if (other != null) {
                    throw new SetupException(
                            "The timer handler name '%s' is declared twice: by %s and by %s."
                                    .formatted(
                                            name,
                                            other.target().source(),
                                            handler.target().source()),
                            "Give each @TimerHandler, alias and @PersistentTimer a name of its own.");
                }
            }
        }
    }

    public List<HandlerDefinition> all() {
        return all;
    }

    public Set<String> names() {
        return Set.copyOf(byName.keySet());
    }

    public @Nullable HandlerDefinition find(String name) {
        return byName.get(name);
    }

    /** Returns every name of the handler that has this one, or only this one if the handler is not here. */
    public List<String> namesOf(String name) {
        HandlerDefinition handler = byName.get(name);
        return handler == null ? List.of(name) : handler.names();
    }
}
