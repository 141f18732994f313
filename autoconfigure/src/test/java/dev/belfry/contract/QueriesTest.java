package dev.belfry.contract;

import static dev.belfry.contract.Jobs.job;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.belfry.TimerDetails;
import dev.belfry.TimerId;
import dev.belfry.TimerQuery;
import dev.belfry.TimerRequest;
import dev.belfry.TimerState;
import dev.belfry.Timers;
import dev.belfry.schedule.Schedule;
import dev.belfry.testing.OnEachDatabase;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Finding and listing timers, whose keys mean the same on every database. */
class QueriesTest extends OnEachDatabase {

    private Node node;
    private Timers timers;

    @BeforeEach
    void start() {
        node = Node.manual(cluster.server("a"));
        timers = node.timers();
    }

    private List<String> keys(TimerQuery query) {
        return timers.list(query).stream().map(timer -> timer.id().key()).toList();
    }

    @Test
    void keysAreComparedExactly() {
        List<String> keys = List.of(
                "key",
                "KEY",
                "key ",
                " key",
                "k\u00e9y",
                "ke\u0301y",
                "\ud83d\ude00",
                "\ud83d\ude01",
                "'; --",
                "a\\b\n",
                ":key",
                "${prefix}",
                "NULL",
                "{a,\"b\"}",
                "\u20ac".repeat(255));
        timers.scheduleAll(keys.stream().map(Jobs::job).toList());

        assertThat(keys)
                .allSatisfy(
                        key -> assertThat(node.timer(job(key).id()).id().key()).isEqualTo(key));
        assertThat(timers.cancel(new TimerId("JOB", "key"))).isFalse();
        assertThat(timers.cancel(new TimerId("job", "key"))).isTrue();
        node.runDue();
        assertThat(cluster.ledger()).containsExactlyInAnyOrderElementsOf(keys.subList(1, keys.size()));
    }

    @Test
    void aPrefixIsTakenLiterally() {
        List<String> keys = List.of(
                "a",
                "a%",
                "a%b",
                "a_",
                "ab",
                "a!",
                "a!%",
                "a\\",
                "a\\b",
                "a[b]",
                "A",
                "a ",
                "a\t",
                "a\ud83d\ude00",
                "b");
        timers.scheduleAll(keys.stream().map(Jobs::job).toList());
        timers.scheduleAll(Jobs.overdue("job", 200));

        for (String prefix : keys) {
            assertThat(keys(TimerQuery.all().handler("job").keyPrefix(prefix)))
                    .as(prefix)
                    .containsExactlyInAnyOrderElementsOf(
                            keys.stream().filter(key -> key.startsWith(prefix)).toList());
        }
    }

    @Test
    void pagesCoverEveryTimerOnceEvenIfTheLastOfAPageGoes() {
        List<TimerId> ids = new ArrayList<>(timers.scheduleAll(Jobs.overdue("job", 7)));
        ids.addAll(timers.scheduleAll(Jobs.overdue("other", 6)));

        List<TimerId> listed = new ArrayList<>();
        TimerQuery query = TimerQuery.all().limit(3);
        for (List<TimerDetails> page = timers.list(query); !page.isEmpty(); page = timers.list(query)) {
            assertThat(page).hasSize(Math.min(3, ids.size() - listed.size()));
            page.forEach(timer -> listed.add(timer.id()));
            TimerId last = listed.get(listed.size() - 1);
            timers.cancel(last);
            query = query.after(last);
        }

        assertThat(listed).isEqualTo(ids);
    }

    @Test
    void aQueryNarrowsByHandlerStateAndDueTime() {
        Instant noon = node.now().plus(ofDays(1));
        timers.schedule(job("before").at(noon.minusMillis(1)));
        timers.schedule(job("noon").at(noon));
        timers.pause(timers.schedule(TimerRequest.of("other", "paused").at(noon.plusMillis(1))));

        assertThat(keys(TimerQuery.all().handler("other"))).containsExactly("paused");
        assertThat(keys(TimerQuery.all().state(TimerState.SCHEDULED))).containsExactly("before", "noon");
        assertThat(keys(TimerQuery.all().dueBefore(noon))).containsExactly("before");
        assertThat(keys(TimerQuery.all().dueFrom(noon))).containsExactly("noon", "paused");
        assertThat(keys(TimerQuery.all().dueFrom(noon).state(TimerState.PAUSED)))
                .containsExactly("paused");
    }

    @Test
    void detailsShowWhatWasScheduled() {
        Schedule monthly = Schedule.monthly(31, LocalTime.NOON, ZoneId.of("Asia/Tokyo"));
        Instant start = Instant.parse("2999-02-01T00:00:00Z");

        TimerDetails timer = node.timer(
                timers.schedule(job("a").on(monthly).at(start).payload("text").header("h", "v")));

        assertThat(timer.schedule()).contains(monthly.startingAt(start));
        assertThat(timer.nextTime()).contains(Instant.parse("2999-02-28T03:00:00Z"));
        assertThat(timer.payload(String.class)).contains("text");
        assertThat(timer.headers()).isEqualTo(Map.of("h", "v"));
        assertThat(timer.server()).contains("a");
    }

    @Test
    void contentUpToTheLimitIsStoredWhole() {
        String header = "\0\ud83d\ude00" + "\u20ac".repeat(349_000);
        timers.schedule(job("a").header("large", header));

        node.runDue();

        assertThat(node.jobs().calls().get(0).headers().get("large").equals(header))
                .isTrue();
    }

    @Test
    void whatIsRefusedLeavesTheCallersTransactionUsable() {
        Map<String, Runnable> refusals = Map.of(
                "limit is 100", () -> timers.schedule(TimerRequest.of("h".repeat(101), "a")),
                "limit is 255", () -> timers.schedule(job("k".repeat(256))),
                "NUL", () -> timers.cancel(new TimerId("job", "\0")),
                "belfry.max-payload-size",
                        () -> timers.schedule(
                                job("a").payload("p".repeat(600_000)).header("h", "v".repeat(600_000))),
                "The nearest is 'job'", () -> timers.scheduleAll(List.of(job("valid"), TimerRequest.of("jbo"))),
                "takes a payload of java.lang.String", () -> timers.scheduleIfAbsent(job("a").payload(7)),
                "negative", () -> timers.schedule(job("a").in(ofSeconds(-1))),
                "must not be null", () -> timers.schedule(job("a").at(null)),
                "000", () -> timers.schedule(job("a").on(Schedule.cron("0,".repeat(500) + "0 * * * * *"))));

        node.inTransaction(() -> {
            refusals.forEach((cause, call) ->
                    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(cause));
            node.write("caller");
        });

        assertThat(cluster.ledger()).containsExactly("caller");
        assertThat(node.all()).isEmpty();
    }
}
