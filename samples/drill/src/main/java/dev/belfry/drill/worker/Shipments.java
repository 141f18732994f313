package dev.belfry.drill.worker;

import static dev.belfry.rule.Events.published;

import dev.belfry.TimerContext;
import dev.belfry.TimerHandler;
import dev.belfry.rule.EventRule;
import dev.belfry.rule.RuleEvents;
import dev.belfry.rule.RuleMatch;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Profile;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** A correlated rule whose every match has to reach the ledger once. */
@Component
@Profile("rules")
class Shipments {

    private static final int EVENTS_PER_TRANSACTION = 100;

    private final RuleEvents events;
    private final LedgerWriter ledger;
    private final TransactionTemplate transactions;
    private final JdbcClient jdbc;
    private CompletableFuture<Boolean> unblocked = new CompletableFuture<>();

    Shipments(RuleEvents events, LedgerWriter ledger, TransactionTemplate transactions, JdbcClient jdbc) {
        this.events = events;
        this.ledger = ledger;
        this.transactions = transactions;
        this.jdbc = jdbc;
    }

    @Bean
    static EventRule shipping() {
        return EventRule.sequence("shipping", published("placed"), published("shipped"))
                .correlateByKey()
                .within(Duration.ofHours(1))
                .onMatch("matched");
    }

    @TimerHandler(value = "matched", batchSize = "20")
    void matched(RuleMatch match, TimerContext context) {
        ledger.append(match.key(), context);
        ledger.settle(match.key());
    }

    /** Takes an event's name and a range of numbers, and publishes it for the key of each. */
    @Bean
    Command publish() {
        return arguments -> {
            String name = arguments.get(0);
            int end = Integer.parseInt(arguments.get(2));
            for (int from = Integer.parseInt(arguments.get(1)); from < end; from += EVENTS_PER_TRANSACTION) {
                long now = ledger.now();
                IntStream numbers = IntStream.range(from, Math.min(end, from + EVENTS_PER_TRANSACTION));
                transactions.executeWithoutResult(status -> numbers.forEach(number -> {
                    if (name.equals("shipped")) {
                        ledger.expect("match-" + number, now);
                    }
                    events.publish(name, "match-" + number);
                }));
            }
            Console.tell("published", name);
        };
    }

    /** Locks an open match, which stops the matcher in the middle of the step that completes it. */
    @Bean
    Command blockMatch() {
        return arguments -> {
            CompletableFuture<Boolean> until = new CompletableFuture<>();
            unblocked = until;
            Runnable block = () -> transactions.executeWithoutResult(status -> {
                long generation = jdbc.sql("SELECT generation FROM belfry_rule")
                        .query(Long.class)
                        .single();
                jdbc.sql("SELECT 1 FROM belfry_rule_match WHERE generation = ? AND match_key = ? FOR UPDATE")
                        .params(generation, arguments.get(0))
                        .query()
                        .singleValue();
                Console.tell("blocked", arguments.get(0));
                until.join();
            });
            new Thread(block, "block-match").start();
        };
    }

    @Bean
    Command unblockMatch() {
        return arguments -> unblocked.complete(true);
    }
}
