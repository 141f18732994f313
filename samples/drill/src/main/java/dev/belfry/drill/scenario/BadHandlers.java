package dev.belfry.drill.scenario;

import dev.belfry.drill.stage.Result;
import dev.belfry.drill.stage.Scenario;
import dev.belfry.drill.stage.Server;
import dev.belfry.drill.stage.Stage;
import dev.belfry.drill.stage.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Handlers hang with a row locked, overrun their claim and throw an {@code Error}. Each commits once in the end. */
final class BadHandlers implements Scenario {

    private static final List<String> HANDLERS = List.of("hang", "overrun", "error");
    private static final Duration UNHARMED = Duration.ofSeconds(5);

    @Override
    public void play(Stage stage) {
        stage.jdbc().sql("CREATE TABLE drill_calls (handler VARCHAR(20))").update();
        List<Server> servers = stage.start(2, server -> server.withProfile("bad-handlers"));
        servers.forEach(stage::awaitWorking);

        long start = stage.ledger().now();
        List<String> keys = new ArrayList<>();
        for (String handler : HANDLERS) {
            servers.get(0).send("misbehave", handler);
            keys.add(servers.get(0).await("scheduled"));
        }
        Duration time = Wait.until(
                "the bad handlers have committed", () -> keys.stream().allMatch(stage.ledger()::hasRun));
        stage.tookOver("handlers hang, overrun and throw an Error", time);

        for (String handler : HANDLERS) {
            long calls = stage.count("SELECT COUNT(*) FROM drill_calls WHERE handler = ?", handler);
            stage.check(calls > 1, "the first run of '" + handler + "' committed");
        }
        Duration lateness = stage.ledger().worstLatenessOfLoadSince(start);
        stage.note("other timers were at most %s late", Result.seconds(lateness));
        stage.check(lateness.compareTo(UNHARMED) < 0, "the bad handlers held up other timers");
        stage.check(stage.belfry().serversDeclaredDead() == 0, "a bad handler got its server declared dead");
    }
}
