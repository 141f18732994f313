package dev.belfry.contract;

import static dev.belfry.contract.Jobs.job;
import static dev.belfry.testing.Threads.elsewhere;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.belfry.DoNotRetryException;
import dev.belfry.TimerRequest;
import dev.belfry.testing.OnEachDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is remembered of runs, and for how long. */
class HistoryTest extends OnEachDatabase {

    private List<String> history() {
        return cluster.jdbc()
                .sql("SELECT timer_key, attempt, outcome, server_name, error FROM " + cluster.table("history")
                        + " ORDER BY timer_key, attempt")
                .query((row, index) -> "%s %d %s on %s: %s"
                        .formatted(
                                row.getString(1), row.getInt(2), row.getString(3), row.getString(4), row.getString(5)))
                .list();
    }

    @Test
    void eachAttemptIsRecordedUnlessItWasCancelled() {
        Node node = Node.manual(cluster.server("a"));
        node.jobs().onEach(context -> {
            switch (context.id().key() + context.attempt()) {
                case "flaky1" -> throw new IllegalStateException("broken");
                case "hopeless1" -> throw new DoNotRetryException("no use");
                case "cancelled1" -> elsewhere(() -> node.timers().cancel(context.id()));
                default -> {}
            }
        });
        node.timers()
                .scheduleAll(
                        List.of(job("flaky"), job("hopeless"), job("cancelled"), TimerRequest.of("remote", "remote")));

        node.runDue();

        assertThat(history())
                .containsExactly(
                        "flaky 1 FAILED on a: java.lang.IllegalStateException: broken",
                        "flaky 2 SUCCEEDED on a: null",
                        "hopeless 1 GAVE_UP on a: dev.belfry.DoNotRetryException: no use",
                        "remote 1 SUCCEEDED on a: null");
    }

    @Test
    void successesCanBeLeftOut() {
        Node node = Node.manual(cluster.server("a").with("belfry.history.successes=false"));
        node.jobs().failNext();
        node.timers().schedule(job("a"));

        node.runDue();

        assertThat(history()).singleElement().asString().startsWith("a 1 FAILED");
        assertThat(node.all()).isEmpty();
    }

    @Test
    void anyServerPrunesWhatIsOlderThanTheRetention() {
        Node node = Node.manual(cluster.server("a"));
        for (String key : List.of("old", "recent")) {
            node.timers().schedule(job(key));
            node.runDue();
            cluster.advance(ofDays(4));
        }

        cluster.failOverServer("b").with("belfry.enable-task-execution=false").start();

        await().untilAsserted(() -> assertThat(history()).containsExactly("recent 1 SUCCEEDED on a: null"));
    }
}
