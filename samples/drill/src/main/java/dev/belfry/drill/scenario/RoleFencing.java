package dev.belfry.drill.scenario;

import dev.belfry.drill.stage.Scenario;
import dev.belfry.drill.stage.Server;
import dev.belfry.drill.stage.Stage;
import dev.belfry.drill.worker.Scribe;
import dev.belfry.role.SwitchKind;
import java.util.List;

/** A hundred switches under writes that straddle them. Every twentieth is forced, by freezing the holder or cutting it off. */
final class RoleFencing implements Scenario {

    private static final int SWITCHES = 100;
    private static final int FORCED_EVERY = 20;

    @Override
    public void play(Stage stage) {
        ScribeStage roles = new ScribeStage(stage, server -> server.with("belfry.server-timeout", "4s"));
        Server holder = roles.home;
        for (int count = 1; count <= SWITCHES; count++) {
            if (count % FORCED_EVERY == 0) {
                force(roles, count % (2 * FORCED_EVERY) == 0);
                holder = roles.home;
            }
            Server former = holder;
            holder = stage.anyOf(stage.servers().stream()
                    .filter(server -> !server.equals(former))
                    .toList());
            roles.switchTo(Scribe.ROLE, holder, stage.anyOf(List.of(SwitchKind.values())));
            roles.awaitWrite(holder);
        }
        roles.awaitScribe(holder);
        int refused = stage.servers().stream()
                .mapToInt(server -> server.heard("fenced-off").size())
                .sum();
        stage.note("%d writes were caught by the end of their term and rolled back", refused);
        stage.check(refused > 0, "no write straddled a switch, so the fence was not tested");
        roles.audit();
    }

    private static void force(ScribeStage roles, boolean freeze) {
        Server home = roles.home;
        roles.switchTo(Scribe.ROLE, home, SwitchKind.LONG_TERM);
        roles.awaitWrite(home);
        roles.failOver(home, freeze ? home::freeze : home.proxy()::blackHole, roles.firstBackup);
        home.thaw();
        home.proxy().heal();
        home.send("releaseScribe");
        roles.awaitScribe(home);
    }
}
