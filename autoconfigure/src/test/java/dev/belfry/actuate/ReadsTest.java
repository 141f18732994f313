package dev.belfry.actuate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belfry.TimerRequest;
import dev.belfry.Timers;
import dev.belfry.testing.OnEachDatabase;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReadsTest extends OnEachDatabase {

    private final Work work = new Work();
    private Operator operator;
    private Timers timers;

    @BeforeEach
    void start() {
        operator = new Operator(
                cluster.server("a").with("belfry.day-close.cron=-").bean(work).manual());
        timers = operator.server.timers();
    }

    @Test
    void timersAreFilteredAndPagedAcrossHandlers() {
        work.broken = true;
        timers.schedule(TimerRequest.of("mail", "failed"));
        operator.server.runDue();
        timers.schedule(TimerRequest.of("mail", "B").in(Duration.ofHours(1)));
        timers.schedule(TimerRequest.of("mail", "a").in(Duration.ofHours(1)));
        timers.pause(timers.schedule(TimerRequest.of("report", "paused").in(Duration.ofHours(3))));
        timers.schedule(TimerRequest.of("report", "a").at(Instant.EPOCH));
        String inTwoHours =
                Instant.now().plusSeconds(7200).atOffset(ZoneOffset.ofHours(5)).toString();

        for (int limit = 1; limit <= 6; limit++) {
            assertThat(operator.keys("limit=" + limit)).containsExactly("B", "a", "failed", "a", "paused");
            assertThat(operator.keys("state=scheduled", "limit=" + limit)).containsExactly("B", "a", "a");
        }
        assertThat(operator.keys("state= Failed ")).containsExactly("failed");
        assertThat(operator.keys("state=RUNNING")).isEmpty();
        assertThat(operator.keys("handler=report")).containsExactly("a", "paused");
        assertThat(operator.all("timers", "handler", "key=a")).containsExactly("mail", "report");
        assertThat(operator.keys("due-before=now")).containsExactly("a");
        assertThat(operator.keys("dueFrom=" + inTwoHours.replace('+', ' '))).containsExactly("paused");
        assertThat(operator.keys("owner=b")).isEmpty();
        assertThat(operator.all("timers", "lastError", "handler=mail", "key=failed"))
                .containsExactly("java.lang.IllegalStateException: no route");
    }

    @Test
    void aKeyPrefixIsTakenLiterally() {
        List<String> keys =
                List.of("%x", "_x", "!x", "\\x", "'; --", "[a]", "${prefix}", ":key", "a/b;c", "Ab", "ab ", "é😀");
        keys.forEach(key -> timers.schedule(TimerRequest.of("mail", key).in(Duration.ofHours(1))));

        for (String key : keys) {
            assertThat(operator.keys("keyPrefix=" + key)).containsExactly(key);
            assertThat(operator.keys("handler=mail", "key=" + key)).containsExactly(key);
        }
        assertThat(operator.keys("keyPrefix=%")).containsExactly("%x");
        assertThat(operator.keys("keyPrefix=é")).containsExactly("é😀");
        assertThat(operator.keys("keyPrefix=_")).containsExactly("_x");
        assertThat(operator.keys("state=scheduled", "limit=1")).containsExactlyInAnyOrderElementsOf(keys);
    }

    @Test
    void aBadReadIsRefusedWithTheReason() {
        assertThat(operator.refusedRead("timers", "handler=mail", "key=none"))
                .startsWith("404 There is no timer mail/none");
        assertThat(operator.refusedRead("timer")).startsWith("404").contains("timers, handlers");
        assertThat(operator.refusedRead("timers", "stat=failed")).startsWith("400 'stat' is not known");
        assertThat(operator.refusedRead("timers", "state=late"))
                .startsWith("400")
                .contains("scheduled, running");
        assertThat(operator.refusedRead("timers", "dueFrom=2030-01-01T09:00"))
                .startsWith("400")
                .contains("offset");
        assertThat(operator.refusedRead("timers", "limit=1001"))
                .startsWith("400")
                .contains("1 to 1000");
        assertThat(operator.refusedRead("timers", "keyPrefix=a\0"))
                .startsWith("400")
                .contains("cannot be stored");
        for (String list : List.of("timers", "history", "journal", "reports")) {
            assertThat(operator.refusedRead(list, "after=nonsense")).startsWith("400 'after' must be");
        }
    }

    @Test
    void historyIsPagedLatestFirstAndCharted() {
        timers.scheduleAll(Work.many("mail", 5, Duration.ZERO));
        cluster.advance(Duration.ofSeconds(30));
        operator.server.runDue();
        assertThat(charted("hour", "succeeded")).isEqualTo(5);
        work.broken = true;
        timers.schedule(TimerRequest.of("mail", "bad"));
        cluster.advance(Duration.ofMinutes(2));
        operator.server.runDue();

        assertThat(operator.all("history", "key", "limit=2"))
                .hasSize(6)
                .doesNotHaveDuplicates()
                .startsWith("bad");
        assertThat(operator.all("history", "key", "handler=mail", "limit=4"))
                .hasSize(6)
                .startsWith("bad");
        assertThat(operator.all("history", "key", "outcome=failed, gave-up")).containsExactly("bad");
        assertThat(operator.all("history", "outcome", "handler=mail", "key=k00003"))
                .containsExactly("SUCCEEDED");
        assertThat(operator.all("history", "key", "handler=report")).isEmpty();
        assertThat(charted("hour", "succeeded")).isEqualTo(5);
        assertThat(charted("hour", "failed")).isEqualTo(1);
        assertThat(charted("hour", "maxLatenessMillis")).isBetween(150_000L, 170_000L);

        cluster.advance(Duration.ofHours(2));
        assertThat(charted("hour", "succeeded")).isZero();
        assertThat(charted("week", "succeeded")).isEqualTo(5);
        assertThat(charted("day", "failed")).isEqualTo(1);
    }

    private long charted(String range, String field) {
        JsonNode chart = operator.read("activity", "range=" + range);
        assertThat(chart.get("complete").asBoolean()).isTrue();
        return chart.get("points")
                .valueStream()
                .mapToLong(point -> point.get(field).asLong(0))
                .sum();
    }
}
