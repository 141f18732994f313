package dev.belfry.contract;

import static dev.belfry.contract.Jobs.job;
import static dev.belfry.testing.Threads.elsewhere;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.belfry.ClaimLostException;
import dev.belfry.TimerContext;
import dev.belfry.TimerDetails;
import dev.belfry.TimerId;
import dev.belfry.TimerQuery;
import dev.belfry.TimerRequest;
import dev.belfry.TimerState;
import dev.belfry.Timers;
import dev.belfry.schedule.Schedule;
import dev.belfry.testing.OnEachDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What callers, and the handler itself, can do to a timer during its run. */
class WhileItRunsTest extends OnEachDatabase {

    private static final TimerRequest HOURLY =
            job("a").on(Schedule.every(ofHours(1))).in(Duration.ZERO);
    private static final TimerRequest DAILY =
            job("a").on(Schedule.every(ofDays(1))).payload("daily");
    private static final TimerId ID = HOURLY.id();

    private Node node;
    private Timers timers;

    @BeforeEach
    void start() {
        node = Node.manual(cluster.server("a"));
        timers = node.timers();
    }

    /** Runs a timer and returns what another thread got while its handler was running. */
    private <T> T during(TimerRequest request, Supplier<T> caller) {
        AtomicReference<T> result = new AtomicReference<>();
        node.jobs().onNext(context -> result.set(elsewhere(caller)));
        timers.schedule(request);
        node.runDue();
        return result.get();
    }

    private void inside(TimerRequest request, Jobs.Body body) {
        node.jobs().onNext(body);
        timers.schedule(request);
        node.runDue();
    }

    @Test
    void itIsShownAsRunningAndLeftAloneByTheConditionalWrites() {
        List<Object> answers = during(
                job("a"),
                () -> List.of(
                        node.timer(ID).state(),
                        timers.list(TimerQuery.all().state(TimerState.RUNNING)).size(),
                        timers.cancelIfIdle(ID),
                        timers.scheduleIfAbsent(job("a"))));

        assertThat(answers).containsExactly(TimerState.RUNNING, 1, false, false);
        assertThat(cluster.ledger()).containsExactly("a");
    }

    @Test
    void replacingASingleActionTimerRollsItsRunBack() {
        during(job("a").payload("old"), () -> timers.schedule(job("a").payload("new")));

        assertThat(cluster.ledger()).containsExactly("new");
        assertThat(node.jobs().calls()).extracting(TimerContext::attempt).containsExactly(1, 1);
    }

    @Test
    void replacingARepeatingTimerLetsItsRunFinish() {
        during(HOURLY, () -> timers.schedule(DAILY));

        assertThat(cluster.ledger()).containsExactly("a");
        assertThat(node.nextTime(ID)).isAfter(node.now().plus(ofHours(23)));
    }

    @Test
    void aReplacementDuringTheLastRunOfAScheduleIsNotLost() {
        Schedule ending = Schedule.every(ofHours(1)).until(node.now().plus(ofMinutes(30)));

        during(HOURLY.on(ending), () -> timers.schedule(DAILY));
        cluster.advance(ofHours(25));
        node.runDue();

        assertThat(cluster.ledger()).containsExactly("a", "daily");
    }

    @Test
    void pausingLetsTheRunFinishAndStopsTheNext() {
        TimerState seen = during(HOURLY, () -> {
            timers.pause(ID);
            return node.timer(ID).state();
        });
        cluster.advance(ofDays(1));

        assertThat(seen).isEqualTo(TimerState.PAUSED);
        assertThat(node.runDue()).isZero();
        assertThat(cluster.ledger()).containsExactly("a");
    }

    @Test
    void runNowAddsARunAfterTheOneInProgress() {
        during(HOURLY, () -> timers.runNow(ID));

        assertThat(cluster.ledger()).containsExactly("a", "a");
        assertThat(node.nextTime(ID))
                .isEqualTo(node.jobs().calls().get(0).scheduledTime().plus(ofHours(1)));
    }

    @Test
    void aPauseOfACancelledTimerDoesNotReachItsSuccessor() {
        during(job("a").payload("old"), () -> {
            timers.pause(ID);
            timers.cancel(ID);
            return timers.schedule(job("a").payload("new"));
        });

        assertThat(cluster.ledger()).containsExactly("new");
        assertThat(cluster.count("timer_change")).isZero();
    }

    @Test
    void aPauseStaysOnATimerWhoseHandlerSchedulesItAgain() {
        inside(job("a"), context -> {
            elsewhere(() -> timers.pause(ID));
            timers.schedule(job("a").in(ofHours(1)));
        });

        assertThat(node.timer(ID).state()).isEqualTo(TimerState.PAUSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"job", "remote"})
    void aHandlerSchedulesItsOwnTimerAgain(String handler) {
        TimerRequest own = TimerRequest.of(handler, "a");

        inside(own.payload("first"), context -> timers.schedule(own.payload("second")));

        assertThat(cluster.ledger()).containsExactly("first", "second");
        assertThat(node.jobs().calls()).extracting(TimerContext::occurrenceId).doesNotHaveDuplicates();
        assertThat(node.all()).isEmpty();
    }

    @Test
    void aHandlerCancelsItsOwnTimerInEitherWayAndItsRunCommits() {
        inside(HOURLY, TimerContext::cancel);
        assertThat(node.all()).isEmpty();
        inside(HOURLY, context -> assertThat(timers.cancel(ID)).isTrue());

        assertThat(node.all()).isEmpty();
        assertThat(cluster.ledger()).containsExactly("a", "a");
    }

    @Test
    void aHandlerChangesAndPausesItsOwnSchedule() {
        inside(HOURLY, context -> {
            timers.schedule(DAILY);
            timers.pause(ID);
        });

        assertThat(cluster.ledger()).containsExactly("a");
        assertThat(node.timer(ID).state()).isEqualTo(TimerState.PAUSED);
        assertThat(node.nextTime(ID)).isAfter(node.now().plus(ofHours(23)));
    }

    @Test
    void whatAHandlerDidToTimersRollsBackWithItsRun() {
        inside(HOURLY, context -> {
            context.cancel();
            timers.schedule(job("b"));
            throw new IllegalStateException("broken");
        });

        assertThat(cluster.ledger()).containsExactly("a");
        assertThat(node.all()).extracting(TimerDetails::id).containsExactly(ID);
    }

    @Test
    void aCancelWinsOverAHandlerThatSchedulesItselfAgain() {
        inside(job("a"), context -> {
            timers.schedule(job("a"));
            elsewhere(() -> timers.cancel(ID));
        });

        assertThat(cluster.ledger()).isEmpty();
        assertThat(node.all()).isEmpty();
    }

    @Test
    void aHandlerCanTellThatItsRunIsLost() {
        List<Object> seen = new ArrayList<>();

        inside(job("a"), context -> {
            seen.add(context.isActive());
            elsewhere(() -> timers.cancel(ID));
            await().until(() -> !context.isActive());
            seen.add(catchThrowable(() -> context.extendClaim(ofMinutes(1))).getClass());
        });

        assertThat(seen).containsExactly(true, ClaimLostException.class);
    }
}
