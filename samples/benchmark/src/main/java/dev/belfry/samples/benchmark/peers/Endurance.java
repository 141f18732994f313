package dev.belfry.samples.benchmark.peers;

import dev.belfry.TimerRequest;
import dev.belfry.schedule.Schedule;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Whether the rate holds up under a long backlog, and under long use. Both run on default settings, with history. */
final class Endurance {

    private static final int CHURN_MINUTES = Integer.getInteger("churn.minutes", 10);
    private static final int CHURN_BACKLOG = 20_000;
    private static final int CHURN_REFILL = 1_000;

    private Endurance() {}

    static void backlog() {
        Bench bench = Bench.postgreSql();
        Report.heading("A long backlog, in a heap of " + Runtime.getRuntime().maxMemory() / (1 << 20) + " MB");
        try (BelfryContender belfry =
                new BelfryContender("Belfry", bench, Work.Kind.INSERT, BelfryContender.Handlers.ONE)) {
            Race.warmUp(bench, belfry, 40_000);
            double small = drainBesideQuietHandler(bench, belfry, 100_000);
            Report.atLeast("1,000,000 / 100,000", drainBesideQuietHandler(bench, belfry, 1_000_000) / small, 0.85);
        }
    }

    private static double drainBesideQuietHandler(Bench bench, BelfryContender belfry, int timers) {
        Jobs jobs = Race.load(bench, belfry, timers);
        List<Double> lateness = new CopyOnWriteArrayList<>();
        belfry.observeQuiet(
                run -> lateness.add((Jobs.micros(Instant.now()) - Jobs.micros(run.scheduledTime())) / 1000.0));
        belfry.start();
        belfry.timers().schedule(TimerRequest.of("quiet").on(Schedule.every(Duration.ofMillis(200))));
        double rate = jobs.awaitRate(belfry);
        belfry.stop();
        jobs.check(bench, belfry);
        Report.figure("%,d timers".formatted(timers), rate, "runs/s");
        Report.figure(
                "Lateness of a quiet handler meanwhile, 99th percentile", Report.percentile(lateness, 0.99), "ms");
        return rate;
    }

    /** Schedules timers as fast as they run, so that the table keeps its size while all its rows turn over. */
    static void churn() {
        Bench bench = Bench.postgreSql();
        Report.heading(CHURN_MINUTES + " minutes of steady churn");
        try (Contender belfry = new BelfryContender("Belfry", bench, Work.Kind.INSERT, BelfryContender.Handlers.ONE)) {
            Race.warmUp(bench, belfry, 40_000);
            Race.load(bench, belfry, 0);
            Jobs jobs = new Jobs(CHURN_MINUTES * 60 * 30_000);
            belfry.work().reportTo(jobs::start);
            belfry.start();
            List<Double> rates = new ArrayList<>();
            int scheduled = 0;
            for (int minute = 1; minute <= CHURN_MINUTES; minute++) {
                int before = jobs.started();
                long began = System.nanoTime();
                while (System.nanoTime() - began < Duration.ofMinutes(1).toNanos()) {
                    int limit = scheduled - CHURN_BACKLOG;
                    Bench.await(Duration.ofMinutes(1), "timers to run", () -> jobs.started() >= limit);
                    Instant now = Instant.now();
                    belfry.scheduleAll(Jobs.numbered(scheduled, scheduled + CHURN_REFILL, number -> now));
                    scheduled += CHURN_REFILL;
                }
                rates.add(Report.figure(
                        "Minute " + minute, (jobs.started() - before) / ((System.nanoTime() - began) / 1e9), "runs/s"));
            }
            jobs.limitTo(scheduled);
            jobs.awaitRate(belfry);
            belfry.stop();
            jobs.check(bench, belfry);
            // The first minute would be an easy yardstick, since the compiler is still at work then.
            Report.atLeast("Last minute / fastest", rates.get(rates.size() - 1) / Report.percentile(rates, 1), 0.85);
        }
    }
}
