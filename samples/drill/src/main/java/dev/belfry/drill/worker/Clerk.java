package dev.belfry.drill.worker;

import dev.belfry.TimerId;
import dev.belfry.Timers;
import dev.belfry.role.DayClosedEvent;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Profile;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Closes the day when the driver says so. */
@Component
@Profile("roles")
class Clerk {

    private final JdbcClient jdbc;
    private final AtomicBoolean armed = new AtomicBoolean();
    private final Semaphore released = new Semaphore(0);

    Clerk(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @EventListener
    void closed(DayClosedEvent event) {
        jdbc.sql("INSERT INTO drill_closes VALUES (?)")
                .param(event.report().server())
                .update();
        if (armed.getAndSet(false)) {
            Console.tell("closing", event.report().day());
            released.acquireUninterruptibly();
        }
    }

    /** Closes the day now, and holds the close after it has written its report. */
    @Bean
    Command beginClose(Timers timers) {
        return arguments -> {
            armed.set(true);
            timers.runNow(TimerId.automatic("belfry-final"));
        };
    }

    @Bean
    Command releaseClose() {
        return arguments -> released.release();
    }
}
