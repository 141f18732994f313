package dev.belfry.drill.worker;

import java.util.List;

/** A bean that the driver calls by its name, with {@code Server.send}. Commands run one at a time. */
@FunctionalInterface
interface Command {

    void run(List<String> arguments) throws Exception;
}
