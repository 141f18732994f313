package dev.belfry.compatibility;

import static dev.belfry.rule.Events.published;

import dev.belfry.DoNotRetryException;
import dev.belfry.PersistentTimer;
import dev.belfry.RetryAfterException;
import dev.belfry.TimerContext;
import dev.belfry.TimerHandler;
import dev.belfry.internal.execution.TimerEngine;
import dev.belfry.internal.store.Database;
import dev.belfry.internal.store.SettingRepository;
import dev.belfry.internal.store.Store;
import dev.belfry.role.DayClosedEvent;
import dev.belfry.rule.EventRule;
import dev.belfry.rule.RuleMatch;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The application that wrote the dumps and reads them. Its handlers' names and its rules are part of what is stored. */
@EnableAutoConfiguration(exclude = HibernateJpaAutoConfiguration.class)
class Archive {

    record Letter(String to, List<Integer> pages) {}

    /** The time at which every dump is written. */
    static final Instant WRITTEN_AT = Instant.parse("2026-01-05T08:00:00Z");

    final CountDownLatch inTheMiddleOfARun = new CountDownLatch(1);
    final CountDownLatch dumped = new CountDownLatch(1);

    @Autowired
    private JdbcClient jdbc;

    @Autowired
    private TimerEngine engine;

    /** Puts Belfry's clock at {@code archive.time}, so that the real date does not matter. */
    @Bean
    static BeanPostProcessor timeAndPolling(Environment environment) {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (bean instanceof Store store) {
                    Instant time = Instant.parse(environment.getRequiredProperty("archive.time"));
                    store.clock().advance(Duration.between(Instant.now(), time));
                } else if (bean instanceof TimerEngine engine && environment.containsProperty("archive.writing")) {
                    engine.runOnlyWhenAsked();
                }
                return bean;
            }
        };
    }

    @Bean
    static EventRule filter() {
        return EventRule.filter("filter", published("rung")).onMatch("action");
    }

    @Bean
    static EventRule sequence() {
        return EventRule.sequence("sequence", published("opened"), published("closed"))
                .correlateByKey()
                .onMatch("action");
    }

    @Bean
    static EventRule set() {
        return EventRule.set("set", published("paid"), published("packed"))
                .within(Duration.ofDays(1))
                .onMatch("action");
    }

    @Bean
    static EventRule timeout() {
        return EventRule.sequence("timeout", published("asked"), published("answered"))
                .within(Duration.ofHours(1))
                .onTimeout("action");
    }

    @TimerHandler("plain")
    void plain(TimerContext timer) throws InterruptedException {
        if (engine.runsOnlyWhenAsked()) {
            switch (timer.id().key()) {
                case "failed" -> throw new DoNotRetryException("Out of paper");
                case "retrying" -> throw new RetryAfterException(Duration.ofHours(1));
                case "running" -> {
                    inTheMiddleOfARun.countDown();
                    dumped.await();
                }
                default -> {}
            }
        }
        note(timer);
    }

    @TimerHandler("stopped")
    void ofAPausedHandler(TimerContext timer) {
        note(timer);
    }

    static void setPaused(ApplicationContext server, String handler, boolean paused) {
        Database tables = server.getBean(Store.class).main();
        tables.transaction(() -> new SettingRepository(tables).setPaused(handler, paused));
    }

    @TimerHandler("letter")
    void letter(Letter letter, TimerContext timer) {
        note(letter + " " + timer.headers());
    }

    @PersistentTimer(name = "automatic", cron = "0 15 10 * * *", zone = "UTC")
    @TimerHandler(value = "on-master", role = "$MASTER")
    void automaticOrOnMaster(TimerContext timer) {
        note(timer);
    }

    @TimerHandler(value = "on-lent", role = "lent")
    void onLentRole(TimerContext timer) {
        note(timer);
    }

    @TimerHandler(value = "on-moved", role = "moved")
    void onMovedRole(TimerContext timer) {
        note(timer);
    }

    @TimerHandler("action")
    void action(RuleMatch match) {
        note(match.rule()
                + (match.isTimedOut() ? " timed out " : " matched ")
                + match.events().stream()
                        .map(event ->
                                event.name() + ":" + event.payload(String.class).orElseThrow())
                        .toList());
    }

    @EventListener
    void closed(DayClosedEvent event) {
        if (!engine.runsOnlyWhenAsked()) {
            note("report since " + event.report().from().truncatedTo(ChronoUnit.HOURS));
        }
    }

    private void note(TimerContext timer) {
        note("%s %s attempt %d skipped %d"
                .formatted(
                        timer.id(),
                        timer.scheduledTime().toString().substring(11, 16),
                        timer.attempt(),
                        timer.skipped()));
    }

    private void note(String entry) {
        jdbc.sql("INSERT INTO ledger VALUES (?)").param(entry).update();
    }

    List<String> ledger() {
        return jdbc.sql("SELECT entry FROM ledger").query(String.class).list();
    }
}
