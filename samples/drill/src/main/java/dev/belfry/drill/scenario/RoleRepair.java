package dev.belfry.drill.scenario;

import dev.belfry.drill.stage.Scenario;
import dev.belfry.drill.stage.Server;
import dev.belfry.drill.stage.Stage;
import dev.belfry.drill.stage.Wait;
import dev.belfry.drill.worker.Scribe;
import dev.belfry.role.Roles;
import dev.belfry.role.SwitchKind;
import java.time.Duration;
import java.util.List;

/** A failing service, a home that stays away past the threshold, operators' switches, and switches in the middle of the day close. */
final class RoleRepair implements Scenario {

    private static final Duration THRESHOLD = Duration.ofSeconds(8);

    @Override
    public void play(Stage stage) {
        ScribeStage roles = new ScribeStage(
                stage,
                server -> server.with("belfry.server-timeout", "4s").with("belfry.role-failover.threshold", THRESHOLD));

        failingService(stage, roles);
        for (SwitchKind kind : SwitchKind.values()) {
            Server target = kind == SwitchKind.SHORT_TERM ? roles.secondBackup : roles.home;
            roles.switchTo(Scribe.ROLE, target, kind);
            roles.awaitScribe(target);
        }
        awayPastTheThreshold(stage, roles);
        dayClose(stage, roles);
        roles.audit();
    }

    private static void failingService(Stage stage, ScribeStage roles) {
        long term = roles.term();
        roles.home.send("crashScribe", 2);
        Wait.until("the service has been restarted twice", () -> starts(stage, term) == 3);
        Wait.pass(Duration.ofSeconds(2));
        stage.check(roles.term() == term, "a service that failed twice moved");

        roles.home.send("crashScribe", 2);
        roles.awaitScribe(roles.firstBackup);
        stage.check(starts(stage, term) == 4, "the service was not restarted exactly three times");
        stage.check(roles.home(Scribe.ROLE).equals(roles.firstBackup.name()), "the switch was not long-term");
        for (String other : List.of(Roles.MASTER, Roles.EVENTS)) {
            stage.check(roles.holder(other).equals(roles.home.name()), "the failing service moved " + other);
        }
    }

    private static long starts(Stage stage, long term) {
        return stage.count("SELECT COUNT(*) FROM drill_terms WHERE term = ?", term);
    }

    private static void awayPastTheThreshold(Stage stage, ScribeStage roles) {
        roles.home.freeze();
        roles.awaitScribe(roles.firstBackup);
        Wait.until(
                "the stand-in has become the home",
                () -> List.of(Scribe.ROLE, Roles.MASTER).stream()
                        .allMatch(role -> roles.home(role).equals(roles.firstBackup.name())));
        long term = roles.term();
        roles.home.thaw();
        stage.awaitWorking(roles.home);
        Wait.pass(Duration.ofSeconds(3));
        stage.check(roles.term() == term, "the role returned after the threshold");
    }

    private static void dayClose(Stage stage, ScribeStage roles) {
        Server closing = roles.firstBackup;
        closing.send("beginClose");
        closing.await("closing");
        roles.switchTo(Roles.MASTER, roles.home, SwitchKind.LONG_TERM);
        closing.send("releaseClose");
        expectReports(stage, List.of(roles.home.name()));

        roles.home.send("beginClose");
        roles.home.await("closing");
        roles.home.kill();
        expectReports(stage, List.of(roles.home.name(), roles.firstBackup.name()));
    }

    private static void expectReports(Stage stage, List<String> closers) {
        Wait.until(
                "the day is closed",
                () -> stage.count("SELECT COUNT(*) FROM belfry_timer WHERE handler = 'belfry-final-reports'") == 0);
        List<String> closed = stage.jdbc()
                .sql("SELECT server FROM drill_closes ORDER BY server")
                .query((row, number) -> row.getString(1))
                .list();
        stage.check(closed.equals(closers), "the days were closed by " + closed + " and not by " + closers);
        stage.check(
                stage.count("SELECT COUNT(*) FROM belfry_day_report") == closers.size(),
                "a close did not yield one report");
    }
}
