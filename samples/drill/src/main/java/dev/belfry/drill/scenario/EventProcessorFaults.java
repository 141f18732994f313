package dev.belfry.drill.scenario;

import dev.belfry.drill.stage.Scenario;
import dev.belfry.drill.stage.Server;
import dev.belfry.drill.stage.Stage;
import dev.belfry.drill.stage.Wait;
import dev.belfry.role.Roles;
import dev.belfry.role.SwitchKind;
import java.time.Duration;
import java.util.List;

/**
 * With 10,000 matches open, the event processor is killed in the middle of a step, and then its successor is frozen in
 * one. Each match has to yield one action, and the master has to stay where it is.
 */
final class EventProcessorFaults implements Scenario {

    private static final int MATCHES = 10_000;
    private static final Duration BULK_LIMIT = Duration.ofMinutes(4);

    @Override
    public void play(Stage stage) {
        List<Server> servers = stage.start(
                3,
                server -> server.withProfile("rules")
                        .with("belfry.roles.master.backups", "server-1,server-2,server-3")
                        .with("belfry.roles.events.backups", "server-2,server-3,server-1"));
        Server master = servers.get(0);
        Server first = servers.get(1);
        Server second = servers.get(2);
        RoleStage roles = new RoleStage(stage);
        // Whoever started first may have taken the roles.
        roles.switchTo(Roles.MASTER, master, SwitchKind.LONG_TERM);
        roles.switchTo(Roles.EVENTS, first, SwitchKind.LONG_TERM);
        long masterTerm = roles.term(Roles.MASTER);

        master.send("publish", "placed", 0, MATCHES);
        Wait.until("all matches are open", BULK_LIMIT, () -> openMatches(stage) == MATCHES);

        interruptStep(stage, master, 0, "kill -9 of the event processor in mid-match", first::kill);
        stage.check(roles.holder(Roles.EVENTS).equals(second.name()), "the first backup did not take the events role");
        interruptStep(stage, master, MATCHES / 2, "SIGSTOP of the event processor in mid-match", second::freeze);
        second.thaw();
        stage.awaitWorking(second);

        Wait.until(
                "every action has run",
                BULK_LIMIT,
                () -> openMatches(stage) == 0
                        && stage.count("SELECT COUNT(*) FROM belfry_timer WHERE handler = 'matched'") == 0);
        long actions = stage.count("SELECT COUNT(*) FROM drill_ledger WHERE occurrence LIKE 'match-%'");
        stage.note("%,d matches, %,d actions", MATCHES, actions);
        stage.check(actions == MATCHES, actions + " actions for " + MATCHES + " matches");
        stage.check(stage.count("SELECT COUNT(*) FROM belfry_event") == 0, "consumed events were left behind");
        stage.check(roles.term(Roles.MASTER) == masterTerm, "the master moved");
    }

    /** Completes half of the matches, and injects the fault while the step for one in their midst is under way. */
    private static void interruptStep(Stage stage, Server producer, int from, String fault, Runnable injection) {
        String key = "match-" + (from + MATCHES / 4);
        producer.send("blockMatch", key);
        producer.await("blocked");
        producer.send("publish", "shipped", from, from + MATCHES / 4 + 1);
        String event = "SELECT id FROM belfry_event WHERE event_key = '" + key + "'";
        Wait.until(
                "the matcher has consumed the event, uncommitted",
                BULK_LIMIT,
                () -> stage.jdbc()
                        .sql(event)
                        .query(Long.class)
                        .optional()
                        .filter(id -> isEmpty(
                                stage, "SELECT id FROM belfry_event WHERE id = " + id + " FOR UPDATE SKIP LOCKED"))
                        .isPresent());

        injection.run();
        producer.send("unblockMatch");
        producer.send("publish", "shipped", from + MATCHES / 4 + 1, from + MATCHES / 2);
        stage.tookOver(fault, Wait.until("a successor has repeated the step", () -> isEmpty(stage, event)));
        Wait.until("the events are consumed", BULK_LIMIT, () -> openMatches(stage) == MATCHES / 2 - from);
    }

    private static long openMatches(Stage stage) {
        return stage.count("SELECT COUNT(*) FROM belfry_rule_match");
    }

    private static boolean isEmpty(Stage stage, String sql) {
        return stage.jdbc().sql(sql).query().listOfRows().isEmpty();
    }
}
