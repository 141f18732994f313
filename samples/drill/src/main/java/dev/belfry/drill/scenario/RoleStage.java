package dev.belfry.drill.scenario;

import dev.belfry.drill.stage.Server;
import dev.belfry.drill.stage.Stage;
import dev.belfry.drill.stage.Wait;
import dev.belfry.role.SwitchKind;

/** Moves the roles of a stage's servers, and reads where they are. */
class RoleStage {

    final Stage stage;

    RoleStage(Stage stage) {
        this.stage = stage;
    }

    /** Has the target ask for a role, and waits until it holds it. */
    final void switchTo(String role, Server target, SwitchKind kind) {
        // One that has just been thawed is refused until it has joined again.
        Wait.until("a switch to " + target.name() + " is accepted", () -> {
            target.send("switchRole", role, target.name(), kind);
            return target.await("switch").equals("accepted");
        });
        awaitHolder(role, target);
    }

    final void awaitHolder(String role, Server server) {
        Wait.until(server.name() + " holds " + role, () -> holder(role).equals(server.name()));
    }

    final String holder(String role) {
        return column("CASE WHEN vacancy IS NULL THEN holder_name ELSE '' END", role);
    }

    final String home(String role) {
        return column("home_name", role);
    }

    final long term(String role) {
        return Long.parseLong(column("term", role));
    }

    private String column(String expression, String role) {
        return stage.jdbc()
                .sql("SELECT " + expression + " FROM belfry_role WHERE role_name = ?")
                .param(role)
                .query(String.class)
                .single();
    }
}
