package dev.belfry.internal.execution;

import dev.belfry.TimerId;
import dev.belfry.internal.Text;
import dev.belfry.internal.Throttle;
import dev.belfry.internal.cluster.MessageCode;
import dev.belfry.internal.cluster.Server;
import dev.belfry.internal.store.ChangeRepository;
import dev.belfry.internal.store.CountQueries;
import dev.belfry.internal.store.Database;
import dev.belfry.internal.store.RetentionRepository;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The duties that can wait a second: applying changes whose claim has ended, reconciling, and pruning. */
final class Housekeeper {

    private static final Logger log = LoggerFactory.getLogger(Housekeeper.class);
    private static final long PRUNE_EVERY_MILLIS = 60_000;
    private static final Duration SERVER_RETENTION = Duration.ofDays(1);
    // The journal is small and tells the story of an incident, so a short history does not shorten it.
    private static final Duration SHORTEST_JOURNAL = Duration.ofDays(30);

    private final EngineContext context;
    private final Database database;
    private final HeldTimers held;
    private final OwnClaims claims;
    private final TimerEditor editor;
    private final Reconciler reconciler;
    private final RetentionRepository retention;
    private final Throttle badChanges = new Throttle(Duration.ofMinutes(10));
    private long pruneAt;

    Housekeeper(EngineContext context, HeldTimers held, OwnClaims claims, TimerEditor editor, Reconciler reconciler) {
        this.context = context;
        this.database = context.store().main();
        this.held = held;
        this.claims = claims;
        this.editor = editor;
        this.reconciler = reconciler;
        this.retention = new RetentionRepository(database);
    }

    Duration step() {
        if (!context.membership().isMember()) {
            return context.membership().renewalInterval();
        }
        settleChanges();
        reconciler.reconcile();
        return prune() ? Duration.ofMillis(50) : context.membership().renewalInterval();
    }

    void settleChanges() {
        List<TimerId> changed = new ChangeRepository(context.store().control()).changedTimers();
        if (changed.isEmpty()) {
            return;
        }
        Set<TimerId> ids = Set.copyOf(changed);
        claims.handBack(held.removeIf(timer -> ids.contains(timer.row().id())));
        ids.forEach(this::settle);
    }

    private void settle(TimerId id) {
        try {
            database.inTransaction(() -> editor.settle(id));
        } catch (IllegalArgumentException e) {
            if (badChanges.allows("")) {
                log.warn("Timer {} waits for a change that this server cannot apply", Text.oneLine(id), e);
            }
        }
    }

    /** Returns whether more may be left. */
    private boolean prune() {
        long now = context.now();
        if (now < pruneAt) {
            return false;
        }
        long history = context.settings().history().retention().toMillis();
        boolean more = retention.pruneHistory(now - history);
        more |= retention.pruneJournal(now - Math.max(history, SHORTEST_JOURNAL.toMillis()));
        more |= retention.pruneClaimExtensions(now);
        if (!more) {
            retention.pruneServers(now - SERVER_RETENTION.toMillis());
            pruneAt = now + PRUNE_EVERY_MILLIS;
        }
        return more;
    }

    /** Says, when a single server starts, if timers of its handlers belong to no server that could run them. */
    void reportStranded() {
        if (context.settings().failsOver()) {
            return;
        }
        List<String> names = context.handlers().all().stream()
                .filter(handler -> handler.role() == null)
                .flatMap(handler -> handler.names().stream())
                .toList();
        Set<String> live = context.membership().liveNames();
        if (context.membership().live().stream().noneMatch(Server::failsOver)
                && database.transaction(() ->
                        names.stream().anyMatch(name -> new CountQueries(database).stranded(name, live) > 0))) {
            context.journal()
                    .note(
                            MessageCode.TIMERS_STRANDED,
                            context.membership().name(),
                            "Some timers were made in fail over mode or by a server that is not running, and single-server"
                                    + " mode leaves them waiting. Give them to a server with the belfry endpoint's assign"
                                    + " action, or set belfry.missed-task-threshold");
        }
    }
}
