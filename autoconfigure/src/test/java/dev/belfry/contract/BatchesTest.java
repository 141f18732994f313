package dev.belfry.contract;

import static dev.belfry.contract.Jobs.job;
import static dev.belfry.testing.Threads.elsewhere;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.zaxxer.hikari.HikariDataSource;
import dev.belfry.TimerDetails;
import dev.belfry.TimerRequest;
import dev.belfry.TimerState;
import dev.belfry.Timers;
import dev.belfry.schedule.Schedule;
import dev.belfry.testing.OnEachDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Timers that share a transaction, and timers that have none. */
class BatchesTest extends OnEachDatabase {

    private Node node;
    private Timers timers;

    @BeforeEach
    void start() {
        node = Node.manual(cluster.server("a").with("job.batch-size=4", "job.retry-limit=0"));
        timers = node.timers();
    }

    /** Runs what is due, and returns for each call how many had committed before it. */
    private List<Integer> committedBeforeEachCall() {
        List<Integer> committed = new ArrayList<>();
        node.jobs().onEach(context -> committed.add(cluster.ledger().size()));
        node.runDue();
        return committed;
    }

    @Test
    void upToTheBatchSizeShareATransaction() {
        timers.scheduleAll(Jobs.overdue("job", 6));

        assertThat(committedBeforeEachCall()).containsExactly(0, 0, 0, 0, 4, 4);
        assertThat(cluster.count("history", "outcome = 'SUCCEEDED'")).isEqualTo(6);
        assertThat(node.all()).isEmpty();
    }

    @Test
    void timersWithDifferentHeadersDoNot() {
        List<TimerRequest> requests = Jobs.overdue("job", 4);
        timers.scheduleAll(IntStream.range(0, 4)
                .mapToObj(n -> requests.get(n).header("tenant", "t" + n / 2))
                .toList());

        assertThat(committedBeforeEachCall()).containsExactly(0, 0, 2, 2);
    }

    @Test
    void theOthersCommitWithoutOneThatFailsAndOneThatIsCancelled() {
        timers.scheduleAll(Jobs.overdue("job", 4));
        node.jobs().onEach(context -> {
            switch (context.id().key()) {
                case "1" -> throw new IllegalStateException("broken");
                case "3" -> elsewhere(() -> timers.cancel(context.id()));
                default -> {}
            }
        });

        node.runDue();

        assertThat(cluster.ledger()).containsExactly("0", "2");
        assertThat(node.all())
                .extracting(timer -> timer.id().key(), TimerDetails::state)
                .containsExactly(tuple("1", TimerState.FAILED));
        assertThat(node.jobs().calls()).allMatch(call -> call.attempt() == 1);
    }

    @Test
    void repeatingAndSelfSchedulingTimersKeepTheirFutureInABatch() {
        List<TimerRequest> requests = Jobs.overdue("job", 3);
        timers.scheduleAll(List.of(requests.get(0), requests.get(1).on(Schedule.every(ofHours(1))), requests.get(2)));
        node.jobs().onNext(context -> timers.schedule(job("0").in(ofHours(1))));

        node.runDue();

        assertThat(cluster.ledger()).containsExactly("0", "1", "2");
        assertThat(node.all()).extracting(timer -> timer.id().key()).containsExactly("0", "1");
    }

    @Test
    void aHandlerWithoutATransactionHoldsNoConnectionAndRunsAtLeastOnce() {
        List<Integer> borrowed = new ArrayList<>();
        node.jobs().onNext(context -> {
            borrowed.add(node.server()
                    .bean(HikariDataSource.class)
                    .getHikariPoolMXBean()
                    .getActiveConnections());
            throw new IllegalStateException("broken");
        });
        timers.schedule(TimerRequest.of("remote", "a"));

        node.runDue();

        assertThat(borrowed).containsExactly(0);
        assertThat(cluster.ledger()).containsExactly("a", "a");
        assertThat(node.all()).isEmpty();
    }

    @Test
    void itsCompletionLeavesAReplacementAlone() {
        TimerRequest request = TimerRequest.of("remote", "a");
        node.jobs().onNext(context -> elsewhere(() -> timers.schedule(request.in(ofHours(1)))));
        timers.schedule(request);

        assertThat(node.runDue()).isEqualTo(1);

        assertThat(node.timer(request.id()).state()).isEqualTo(TimerState.SCHEDULED);
    }
}
