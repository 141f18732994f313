package dev.belfry.internal.execution;

import dev.belfry.TimerId;
import dev.belfry.TimerQuery;
import dev.belfry.internal.Parts;
import dev.belfry.internal.cluster.Server;
import dev.belfry.internal.store.ChangeRepository;
import dev.belfry.internal.store.ServerRepository;
import dev.belfry.internal.store.ServerRow;
import dev.belfry.internal.store.TimerQueries;
import dev.belfry.internal.store.TimerRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads timers as they will be once their waiting changes are applied, so that callers see their own writes. */
public final class TimerReader {

    private final EngineContext context;
    private final TimerQueries queries;
    private final ChangeRepository changes;

    TimerReader(EngineContext context) {
        this.context = context;
        this.queries = new TimerQueries(context.store().main());
        this.changes = new ChangeRepository(context.store().main());
    }

    public Optional<StoredTimer> find(TimerId id) {
        // Changes first: if they are applied between the two reads, applying them twice is harmless.
        List<ChangeRepository.Waiting> waiting = changes.of(id.handler(), List.of(id.key()));
        return queries.find(id).map(row -> view(row, waiting, context.now()));
    }

    public List<StoredTimer> list(TimerQuery query) {
        List<StoredTimer> page = new ArrayList<>();
        List<String> names = query.handler().map(context.handlers()::namesOf).orElse(List.of());
        TimerQuery rest = query;
        while (true) {
            long now = context.now();
            List<TimerRow> rows = queries.list(rest, names, now);
            withWaitingChanges(rows, now).stream()
                    .filter(timer -> query.state().map(timer.state()::equals).orElse(true))
                    .forEach(page::add);
            if (rows.size() < rest.limit() || page.size() == query.limit()) {
                return page;
            }
            rest = query.after(rows.get(rows.size() - 1).id()).limit(query.limit() - page.size());
        }
    }

    /** Shows rows that were found in some other way. */
    public List<StoredTimer> withWaitingChanges(List<TimerRow> rows) {
        return withWaitingChanges(rows, context.now());
    }

    private List<StoredTimer> withWaitingChanges(List<TimerRow> rows, long now) {
        Map<TimerId, List<ChangeRepository.Waiting>> waiting = waitingChanges(rows);
        return rows.stream()
                .map(row -> view(row, waiting.getOrDefault(row.id(), List.of()), now))
                .toList();
    }

    private Map<TimerId, List<ChangeRepository.Waiting>> waitingChanges(List<TimerRow> rows) {
        return Parts.keysByHandler(rows.stream().map(TimerRow::id).toList()).entrySet().stream()
                .flatMap(keys -> changes.of(keys.getKey(), keys.getValue()).stream())
                .collect(Collectors.groupingBy(ChangeRepository.Waiting::timer));
    }

    private StoredTimer view(TimerRow stored, List<ChangeRepository.Waiting> waiting, long now) {
        TimerRow row = stored;
        for (ChangeRepository.Waiting change : waiting) {
            if (change.isFor(stored)) {
                row = Transitions.apply(row, change.change());
            }
        }
        TimerRow.Claim claim = stored.claim();
        Optional<String> claimant = claim == null ? Optional.empty() : serverName(claim.process());
        return new StoredTimer(
                row,
                StoredTimer.stateOf(row, now),
                claimant.orElse(row.definition().owner()),
                context.application().payloads());
    }

    private Optional<String> serverName(String process) {
        return context.membership()
                .live(process)
                .map(Server::name)
                .or(() -> ServerRepository.find(context.store().main(), process).map(ServerRow::name));
    }
}
