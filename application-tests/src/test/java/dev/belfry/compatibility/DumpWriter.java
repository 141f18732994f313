package dev.belfry.compatibility;

import static dev.belfry.compatibility.Archive.WRITTEN_AT;
import static java.time.Duration.ofHours;

import dev.belfry.MissedAction;
import dev.belfry.TimerId;
import dev.belfry.TimerRequest;
import dev.belfry.Timers;
import dev.belfry.applications.Application;
import dev.belfry.internal.event.RuleMatcher;
import dev.belfry.internal.execution.TimerEngine;
import dev.belfry.role.Roles;
import dev.belfry.role.SwitchKind;
import dev.belfry.rule.RuleEvents;
import dev.belfry.schedule.Schedule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * Writes {@code target/dump.sql}: a cluster of two servers, caught in the middle of a run. It is no part of the suite. At a release,
 * run it with {@code -Dtest=DumpWriter} and add the file to {@code src/test/resources/compatibility}.
 */
class DumpWriter {

    private static final Instant NINE = WRITTEN_AT.plus(ofHours(1));

    private final String url = Application.newDatabase();
    private final JdbcClient jdbc = JdbcClient.create(new DriverManagerDataSource(url, "sa", ""));

    @Test
    void write() throws Exception {
        jdbc.sql("CREATE TABLE ledger (entry VARCHAR(200))").update();
        try (var single = start("belfry.server-name=a")) {
            single.getBean(Timers.class).schedule(plain("single-server").at(NINE));
        }
        try (var a = startInCluster("a");
                var b = startInCluster("b")) {
            Roles roles = b.getBean(Roles.class);
            runSomeAndCloseTheDay(a);
            switchRole(roles, "lent", SwitchKind.SHORT_TERM);
            switchRole(roles, "moved", SwitchKind.LONG_TERM);

            Timers timers = a.getBean(Timers.class);
            TimerId running = timers.schedule(plain("running").at(WRITTEN_AT));
            CompletableFuture<Integer> run = CompletableFuture.supplyAsync(a.getBean(TimerEngine.class)::runDue);
            a.getBean(Archive.class).inTheMiddleOfARun.await();
            timers.pause(running);
            scheduleEveryKind(timers);
            Archive.setPaused(a, "stopped", true);
            matchHalfway(a);

            dump();
            a.getBean(Archive.class).dumped.countDown();
            run.join();
        }
    }

    private ConfigurableApplicationContext startInCluster(String name) {
        return start(
                "belfry.server-name=" + name, "belfry.missed-task-threshold=5m", "belfry.role-failover.enabled=true");
    }

    private ConfigurableApplicationContext start(String... own) {
        List<String> properties = new ArrayList<>(List.of(own));
        properties.addAll(List.of(
                "spring.datasource.url=" + url,
                "spring.datasource.username=sa",
                "belfry.day-close.zone=UTC",
                "archive.writing=true",
                "archive.time=" + WRITTEN_AT));
        return Application.start(Archive.class, properties.toArray(String[]::new));
    }

    private static void switchRole(Roles roles, String role, SwitchKind kind) {
        Application.await(() -> roles.holder(role).isPresent());
        roles.switchTo(role, "b", kind);
        Application.await(() -> roles.holder(role).equals(Optional.of("b")));
    }

    private static void runSomeAndCloseTheDay(ApplicationContext server) {
        Application.await(() -> server.getBean(Roles.class).isHeld(Roles.MASTER));
        Timers timers = server.getBean(Timers.class);
        for (String key : List.of("done", "failed", "retrying")) {
            timers.schedule(plain(key).at(WRITTEN_AT));
        }
        timers.runNow(TimerId.automatic("belfry-final"));
        server.getBean(TimerEngine.class).runDue();
    }

    private static void scheduleEveryKind(Timers timers) {
        Schedule hourly = Schedule.every(ofHours(1)).startingAt(NINE);
        timers.scheduleAll(List.of(
                TimerRequest.of("letter", "Zoë's 鐘")
                        .at(NINE)
                        .payload(new Archive.Letter("Zoë", List.of(1, 2)))
                        .header("tenant", "acme"),
                plain("all").on(hourly).missedAction(MissedAction.ALL),
                plain("once").on(hourly).missedAction(MissedAction.ONCE),
                plain("until").on(hourly.until(NINE.plusSeconds(5400))).missedAction(MissedAction.ALL),
                plain("fixed-delay").on(Schedule.fixedDelay(ofHours(12))).at(NINE),
                plain("cron").on(Schedule.cron("0 5 10 * * MON", ZoneId.of("Europe/Berlin"))),
                plain("calendar").on(Schedule.calendar("hour=10; minute=30; dayOfMonth=1st Mon", ZoneOffset.UTC)),
                plain("monthly").on(Schedule.monthly(5, LocalTime.of(11, 0), ZoneOffset.UTC)),
                plain("ended").on(Schedule.calendar("year=2020", ZoneOffset.UTC)),
                plain("paused").at(NINE),
                plain("replaced").at(NINE),
                TimerRequest.of("stopped", "handler").at(NINE),
                TimerRequest.of("on-master", "role").at(NINE),
                TimerRequest.of("on-lent", "role").at(NINE),
                TimerRequest.of("on-moved", "role").at(NINE)));
        timers.pause(new TimerId("plain", "paused"));
        timers.schedule(plain("replaced").at(NINE.plusSeconds(600)));
    }

    private static TimerRequest plain(String key) {
        return TimerRequest.of("plain", key);
    }

    private static void matchHalfway(ApplicationContext server) {
        RuleEvents events = server.getBean(RuleEvents.class);
        for (String name : List.of("rung", "opened", "packed", "asked")) {
            events.publish(name, "key", "consumed");
        }
        server.getBean(RuleMatcher.class).step();
        events.publish("rung", "key", "waiting");
    }

    // Membership keeps to the real time, so the copy's is set back: its servers must always look dead.
    private void dump() throws Exception {
        JdbcClient copy = JdbcClient.create(new DriverManagerDataSource(Application.newDatabase(), "sa", ""));
        Path file = Files.writeString(Path.of("target/dump.sql"), script(jdbc));
        copy.sql("RUNSCRIPT FROM ?").param(file.toString()).update();
        copy.sql("UPDATE belfry_server SET started_at = :time, last_seen = :time")
                .param("time", WRITTEN_AT.toEpochMilli())
                .update();
        Files.writeString(file, script(copy));
    }

    private static String script(JdbcClient database) {
        return String.join(
                        "\n",
                        database.sql("SCRIPT NOPASSWORDS NOSETTINGS").query(String.class).list().stream()
                                .filter(statement ->
                                        !statement.startsWith("CREATE USER") && !statement.startsWith("--"))
                                .toList())
                + "\n";
    }
}
