package dev.belfry.contract;

import static dev.belfry.contract.Jobs.job;
import static dev.belfry.testing.Threads.inBackground;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.belfry.testing.OnH2;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stopping a server, and starting it again. */
class ShutdownTest extends OnH2 {

    private static CompletableFuture<Boolean> stopInBackground(Node node) {
        return inBackground(() -> {
            node.stop();
            return true;
        });
    }

    @Test
    void itHandsBackWhatHasNotStartedAndStaysAMemberWhileItDrains() {
        Node node =
                Node.running(cluster.failOverServer("a").with("belfry.shutdown-timeout=1m", "belfry.poll-interval=1h"));
        try (Gate gate = new Gate()) {
            node.jobs().onEach(context -> gate.pass());
            node.timers().scheduleAll(List.of(job("running"), job("held").in(ofMinutes(10))));
            gate.awaitArrivals(1);
            await().until(() -> cluster.count("timer", "state = 'CLAIMED'") == 2);

            CompletableFuture<Boolean> stopped = stopInBackground(node);

            await().until(() -> cluster.count("timer", "state = 'SCHEDULED'") == 1);
            long since = System.currentTimeMillis();
            await().until(() -> cluster.count("server", "state = 'LIVE' AND last_seen > " + since) == 1);
            gate.open();
            stopped.join();
        }
        assertThat(cluster.ledger()).containsExactly("running");
        assertThat(cluster.count("server", "state = 'LEFT'")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRunThatOutlastsTheTimeoutIsHandedBackAtNoCost(boolean heedsInterrupts) {
        Node node = Node.running(cluster.server("a").with("belfry.shutdown-timeout=100ms"));
        try (Gate gate = new Gate()) {
            node.jobs().onEach(heedsInterrupts ? context -> gate.pass() : context -> gate.passIgnoringInterrupts());
            node.timers().schedule(job("a"));
            gate.awaitArrivals(1);

            node.stop();
        }
        Node next = Node.manual(cluster.server("a"));

        assertThat(next.runDue()).isEqualTo(1);
        assertThat(next.jobs().calls().get(0).attempt()).isEqualTo(1);
        assertThat(cluster.ledger()).containsExactly("a");
    }

    @Test
    void finishedRunsWithoutATransactionAreCompletedBeforeItLeaves() {
        Node node = Node.running(cluster.server("a").with("belfry.shutdown-timeout=1m"));
        node.timers().scheduleAll(Jobs.overdue("remote", 500));
        await().until(() -> node.jobs().calls().size() > 20);

        node.stop();

        assertThat(cluster.count("timer", "state = 'CLAIMED'")).isZero();
        assertThat(cluster.count("timer") + cluster.ledger().size()).isEqualTo(500);
    }

    @Test
    void aStoppedServerTakesTimersAndRunsThemWhenItIsStartedAgain() {
        Node node = Node.running(cluster.server("a"));

        node.server().context().stop();
        node.timers().schedule(job("a"));
        assertThat(cluster.count("timer", "state = 'SCHEDULED'")).isEqualTo(1);
        node.server().context().start();

        await().until(() -> cluster.ledger().size() == 1);
        assertThat(node.members()).isEqualTo(1);
    }
}
