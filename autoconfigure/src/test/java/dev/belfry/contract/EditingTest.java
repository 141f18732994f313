package dev.belfry.contract;

import static dev.belfry.contract.Jobs.job;
import static dev.belfry.testing.Threads.inBackground;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belfry.TimerId;
import dev.belfry.TimerRequest;
import dev.belfry.TimerState;
import dev.belfry.Timers;
import dev.belfry.schedule.Schedule;
import dev.belfry.testing.OnEachDatabase;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Replacing, pausing, resuming and hurrying timers that are not running. */
class EditingTest extends OnEachDatabase {

    private static final TimerRequest HOURLY = job("a").on(Schedule.every(ofHours(1)));
    private static final TimerId ID = HOURLY.id();

    private Node node;
    private Timers timers;

    @BeforeEach
    void start() {
        node = Node.manual(cluster.server("a"));
        timers = node.timers();
    }

    @Test
    void replacingASingleActionTimerStartsItAfreshWhichDebounces() {
        node.jobs().failEach();
        timers.schedule(job("a").payload("first"));
        node.runDue();
        node.jobs().onEach(context -> {});

        timers.schedule(job("a").payload("second").in(ofHours(1)));

        assertThat(node.timer(ID).attempts()).isZero();
        assertThat(node.timer(ID).lastError()).isEmpty();
        cluster.advance(ofMinutes(59));
        assertThat(node.runDue()).isZero();
        cluster.advance(ofMinutes(2));
        node.runDue();
        assertThat(cluster.ledger()).containsExactly("second");
    }

    @Test
    void aRepeatingTimerKeepsItsPlaceUnderTheSameScheduleAndRunsWhatIsDueUnderAnother() {
        Instant first = node.nextTime(timers.schedule(HOURLY));
        cluster.advance(ofMinutes(30));
        timers.schedule(HOURLY.payload("same"));
        assertThat(node.nextTime(ID)).isEqualTo(first);
        assertThat(node.timer(ID).payload(String.class)).contains("same");

        cluster.advance(ofMinutes(31));
        timers.schedule(job("a").on(Schedule.every(ofDays(1))));

        assertThat(node.runDue()).isEqualTo(1);
        assertThat(node.jobs().calls().get(0).scheduledTime()).isEqualTo(first);
        assertThat(node.nextTime(ID)).isAfter(first.plus(ofDays(1)));
    }

    @Test
    void aPauseOutlastsEveryKindOfReplacement() {
        timers.schedule(job("a"));
        timers.pause(ID);

        for (TimerRequest replacement : List.of(job("a"), HOURLY, job("a").on(Schedule.every(ofDays(1))), job("a"))) {
            timers.schedule(replacement);
            assertThat(node.timer(ID).state()).isEqualTo(TimerState.PAUSED);
        }

        assertThat(node.runDue()).isZero();
        assertThat(timers.resume(ID)).isTrue();
        assertThat(node.runDue()).isEqualTo(1);
    }

    @Test
    void runNowAddsARunToARepeatingTimerAndBringsASingleActionForward() {
        Instant next = node.nextTime(timers.schedule(HOURLY));
        TimerId single = timers.schedule(job("single").in(ofDays(1)));

        timers.runNow(ID);
        timers.runNow(single);

        assertThat(node.runDue()).isEqualTo(2);
        assertThat(node.nextTime(ID)).isEqualTo(next);
        assertThat(timers.find(single)).isEmpty();
    }

    @Test
    void anAbsentTimerAnswersFalseAndStaysAbsent() {
        assertThat(List.of(
                        timers.cancel(ID),
                        timers.cancelIfIdle(ID),
                        timers.pause(ID),
                        timers.resume(ID),
                        timers.runNow(ID)))
                .containsOnly(false);
        assertThat(node.all()).isEmpty();
    }

    @Test
    void scheduleIfAbsentLeavesAnExistingTimerAloneAndTheTransactionUsable() {
        node.inTransaction(() -> {
            assertThat(timers.scheduleIfAbsent(job("a").payload("first"))).isTrue();
            assertThat(timers.scheduleIfAbsent(job("a").payload("second"))).isFalse();
            node.write("caller");
        });

        node.runDue();

        assertThat(cluster.ledger()).containsExactly("caller", "first");
    }

    @Test
    void ofCallersThatRaceToCreateATimerOneSucceeds() {
        List<CompletableFuture<Boolean>> callers = IntStream.range(0, 40)
                .mapToObj(n -> inBackground(() -> timers.scheduleIfAbsent(job("k" + n / 4))))
                .toList();

        assertThat(callers.stream().filter(CompletableFuture::join)).hasSize(10);
    }

    @Test
    void scheduleAllCreatesAndReplacesAndTheLastOfEqualIdsCounts() {
        timers.schedule(job("b").payload("replaced").in(ofDays(1)));
        List<TimerRequest> requests = List.of(
                job("c").payload("overridden"),
                TimerRequest.of("other", "x"),
                job("b"),
                job("c"),
                TimerRequest.of("job").payload("generated"));

        assertThat(timers.scheduleAll(requests))
                .isEqualTo(requests.stream().map(TimerRequest::id).toList());

        node.runDue();
        assertThat(cluster.ledger()).containsExactly("b", "c", "generated", "x");
    }

    @Test
    void scheduleAllTakesMoreThanFitInOneStatement() {
        timers.scheduleAll(Jobs.overdue("job", 1100));

        assertThat(cluster.count("timer", "state = 'SCHEDULED'")).isEqualTo(1100);
    }
}
