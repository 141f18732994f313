package dev.belfry.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.belfry.TimerDetails;
import dev.belfry.TimerId;
import dev.belfry.TimerQuery;
import dev.belfry.Timers;
import dev.belfry.applications.Application;
import dev.belfry.internal.failover.RoleOperations;
import dev.belfry.rule.RuleEvents;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Today's code opens the database of each release and runs all that is in it. A released dump is never edited. */
class EarlierReleasesTest {

    private static final List<String> BY_THEMSELVES = List.of(
            "plain/done 08:00 attempt 1 skipped 0",
            "plain/retrying 08:00 attempt 2 skipped 0",
            "plain/single-server 09:00 attempt 1 skipped 0",
            "Letter[to=Zoë, pages=[1, 2]] {tenant=acme}",
            "plain/replaced 09:10 attempt 1 skipped 0",
            "plain/all 09:00 attempt 1 skipped 0",
            "plain/all 10:00 attempt 1 skipped 0",
            "plain/all 11:00 attempt 1 skipped 0",
            "plain/once 09:00 attempt 1 skipped 2",
            "plain/until 09:00 attempt 1 skipped 0",
            "plain/until 10:00 attempt 1 skipped 0",
            "plain/fixed-delay 09:00 attempt 1 skipped 0",
            "plain/cron 09:05 attempt 1 skipped 0",
            "plain/calendar 10:30 attempt 1 skipped 0",
            "plain/monthly 11:00 attempt 1 skipped 0",
            "automatic/automatic 10:15 attempt 1 skipped 0",
            "on-master/role 09:00 attempt 1 skipped 0",
            "on-lent/role 09:00 attempt 1 skipped 0",
            "on-moved/role 09:00 attempt 1 skipped 0",
            "filter matched [rung:consumed]",
            "filter matched [rung:waiting]",
            "timeout timed out [asked:consumed]");

    private static final List<String> WHEN_PROMPTED = List.of(
            "plain/paused 09:00 attempt 1 skipped 0",
            "stopped/handler 09:00 attempt 1 skipped 0",
            "plain/failed 08:00 attempt 1 skipped 0",
            "plain/running 08:00 attempt 1 skipped 0",
            "sequence matched [opened:consumed, closed:new]",
            "set matched [packed:consumed, paid:new]",
            "report since 2026-01-05T08:00:00Z");

    @ParameterizedTest
    @ValueSource(strings = "0.1.0")
    void everythingInTheDumpRuns(String release) {
        try (var server = Application.start(
                Archive.class,
                "spring.datasource.url=" + Application.newDatabase(),
                "spring.sql.init.schema-locations=classpath:compatibility/" + release + ".sql",
                "spring.sql.init.encoding=UTF-8",
                "archive.time=2026-01-05T11:30:00Z",
                "belfry.day-close.zone=UTC",
                "belfry.server-name=a",
                "belfry.server-timeout=2s",
                "belfry.missed-task-threshold=5m")) {
            Archive archive = server.getBean(Archive.class);
            Timers timers = server.getBean(Timers.class);

            awaitLedger(archive, BY_THEMSELVES);
            assertThat(timers.list(TimerQuery.all().handler("plain")))
                    .map(timer -> timer.id().key() + " " + timer.state())
                    .contains("ended ENDED", "failed FAILED", "paused PAUSED");
            assertThat(timers.find(new TimerId("plain", "cron")).flatMap(TimerDetails::nextTime))
                    .map(Object::toString)
                    .contains("2026-01-12T09:05:00Z");
            assertThat(server.getBean(RoleOperations.class).roles())
                    .map(role -> role.role() + " " + role.home())
                    .contains("lent a", "moved b");

            Stream.of("paused", "failed", "running").forEach(key -> timers.resume(new TimerId("plain", key)));
            Archive.setPaused(server, "stopped", false);
            Stream.of("closed", "paid")
                    .forEach(name -> server.getBean(RuleEvents.class).publish(name, "key", "new"));
            timers.runNow(TimerId.automatic("belfry-final"));

            awaitLedger(
                    archive,
                    Stream.concat(BY_THEMSELVES.stream(), WHEN_PROMPTED.stream())
                            .toList());
        }
    }

    private static void awaitLedger(Archive archive, List<String> entries) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(archive.ledger()).containsExactlyInAnyOrderElementsOf(entries));
    }
}
