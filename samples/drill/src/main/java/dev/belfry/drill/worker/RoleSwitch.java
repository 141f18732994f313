package dev.belfry.drill.worker;

import dev.belfry.role.Roles;
import dev.belfry.role.SwitchKind;
import dev.belfry.role.SwitchRefusedException;
import java.util.List;
import org.springframework.stereotype.Component;

/** Asks for a switch of the given role, to the given server, of the given kind. */
@Component("switchRole")
class RoleSwitch implements Command {

    private final Roles roles;

    RoleSwitch(Roles roles) {
        this.roles = roles;
    }

    @Override
    public void run(List<String> arguments) {
        try {
            roles.switchTo(arguments.get(0), arguments.get(1), SwitchKind.valueOf(arguments.get(2)));
            Console.tell("switch", "accepted");
        } catch (SwitchRefusedException e) {
            Console.tell("switch", "refused: " + e.getMessage());
        }
    }
}
