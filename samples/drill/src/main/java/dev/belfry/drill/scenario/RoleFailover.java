package dev.belfry.drill.scenario;

import dev.belfry.drill.stage.Scenario;
import dev.belfry.drill.stage.Server;
import dev.belfry.drill.stage.Stage;
import dev.belfry.drill.worker.Scribe;
import dev.belfry.role.Roles;

/** A holder is frozen, cut off and killed, each time with the fence locked. The first live backup stands in until it is back. */
final class RoleFailover implements Scenario {

    @Override
    public void play(Stage stage) {
        ScribeStage roles = new ScribeStage(stage, server -> {});
        Server home = roles.home;
        long firstTerm = roles.term();

        standIn(stage, roles, "SIGSTOP", home::freeze, () -> {
            home.thaw();
            home.send("releaseScribe");
        });
        standIn(
                stage,
                roles,
                "black hole",
                () -> {
                    home.proxy().blackHole();
                    home.send("releaseScribe");
                },
                home.proxy()::heal);
        standIn(stage, roles, "kill -9", home::kill, () -> home.start().awaitReady());

        home.stop();
        roles.awaitScribe(roles.firstBackup);
        stage.check(
                stage.count(
                                "SELECT COUNT(*) FROM drill_terms WHERE server = ? AND term > ?",
                                roles.secondBackup.name(),
                                firstTerm)
                        == 0,
                "the second backup got the role");
        roles.audit();
    }

    private static void standIn(Stage stage, ScribeStage roles, String fault, Runnable harm, Runnable cure) {
        stage.tookOver(fault + " of a role's holder", roles.failOver(roles.home, harm, roles.firstBackup));
        roles.awaitScribe(roles.firstBackup);
        roles.awaitHolder(Roles.MASTER, roles.firstBackup);
        stage.check(roles.home(Scribe.ROLE).equals(roles.home.name()), "standing in moved the home");
        cure.run();
        roles.awaitScribe(roles.home);
        roles.awaitHolder(Roles.MASTER, roles.home);
    }
}
