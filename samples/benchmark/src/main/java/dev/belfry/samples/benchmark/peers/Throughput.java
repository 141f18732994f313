package dev.belfry.samples.benchmark.peers;

import static dev.belfry.samples.benchmark.peers.BelfryContender.NO_HISTORY;
import static dev.belfry.samples.benchmark.peers.Work.Kind.EMPTY;
import static dev.belfry.samples.benchmark.peers.Work.Kind.INSERT;
import static dev.belfry.samples.benchmark.peers.Work.Kind.WAIT_AND_INSERT;

import dev.belfry.samples.benchmark.peers.BelfryContender.Handlers;
import dev.belfry.samples.benchmark.peers.Race.Entry;
import java.util.List;
import java.util.stream.IntStream;

/** How fast a backlog drains. */
final class Throughput {

    private static final int ROUNDS = 7;
    // Starting three servers takes a moment, so their rounds are longer.
    private static final int LONG_ROUNDS = 3;

    private Throughput() {}

    static void onPostgreSql() {
        Bench bench = Bench.postgreSql();
        Report.heading("Throughput on PostgreSQL");
        double[] rates = Race.run(
                bench,
                ROUNDS,
                new Entry(10_000, new DbSchedulerContender("db-scheduler", bench, INSERT)),
                new Entry(10_000, new BelfryContender("Belfry, no history", bench, INSERT, Handlers.ONE, NO_HISTORY)),
                new Entry(10_000, new BelfryContender("Belfry, default settings", bench, INSERT, Handlers.ONE)),
                new Entry(
                        30_000,
                        new BelfryContender(
                                "Belfry, batches of 50, no history",
                                bench,
                                INSERT,
                                new Handlers(1, 50, true),
                                NO_HISTORY)),
                new Entry(10_000, new DbSchedulerContender("db-scheduler, empty handler", bench, EMPTY)),
                new Entry(
                        100_000,
                        new BelfryContender(
                                "Belfry, empty handler, not transactional, no history",
                                bench,
                                EMPTY,
                                new Handlers(1, 1, false),
                                NO_HISTORY)),
                new Entry(600, new QuartzContender(bench, 1000)),
                new Entry(2_000, new JobRunrContender(bench)));
        Report.atLeast("No history / db-scheduler", rates[1] / rates[0], 1.1);
        Report.atLeast("Default settings / db-scheduler", rates[2] / rates[0], 1);
        Report.atLeast("Default settings / Quartz", rates[2] / rates[6], 10);
        Report.ratio("Default settings / JobRunr", rates[2] / rates[7]);
        Report.atLeast("Batches / db-scheduler", rates[3] / rates[0], 4);
        Report.atLeast("Not transactional / db-scheduler, both empty", rates[5] / rates[4], 5);
    }

    static void onMySql() {
        Bench bench = Bench.mySql();
        Report.heading("Throughput on MySQL");
        double[] rates = Race.run(
                bench,
                ROUNDS,
                new Entry(3_000, new DbSchedulerContender("db-scheduler", bench, INSERT)),
                new Entry(3_000, new BelfryContender("Belfry, no history", bench, INSERT, Handlers.ONE, NO_HISTORY)),
                new Entry(3_000, new BelfryContender("Belfry, default settings", bench, INSERT, Handlers.ONE)),
                new Entry(
                        10_000,
                        new BelfryContender(
                                "Belfry, batches of 50, no history",
                                bench,
                                INSERT,
                                new Handlers(1, 50, true),
                                NO_HISTORY)));
        Report.ratio("No history / db-scheduler", rates[1] / rates[0]);
        Report.ratio("Default settings / db-scheduler", rates[2] / rates[0]);
        Report.ratio("Batches / db-scheduler", rates[3] / rates[0]);
    }

    static void withManyHandlers() {
        Bench bench = Bench.postgreSql();
        Report.heading("Many handlers");
        double[] rates = Race.run(
                bench,
                ROUNDS,
                new Entry(10_000, new BelfryContender("One handler", bench, INSERT, Handlers.ONE)),
                new Entry(10_000, new BelfryContender("200 handlers", bench, INSERT, new Handlers(200, 1, true))));
        Report.atLeast("200 handlers / one", rates[1] / rates[0], 0.85);
    }

    static void withThreeServers() {
        Bench bench = Bench.postgreSql();
        Report.heading("Scaling out, with a handler that waits 20 ms");
        List<BelfryContender> servers = IntStream.range(0, 3)
                .mapToObj(server -> new BelfryContender("Belfry", bench, WAIT_AND_INSERT, Handlers.ONE))
                .toList();
        double[] rates = Race.run(
                bench,
                LONG_ROUNDS,
                new Entry("One server", 3_000, servers.subList(0, 1)),
                new Entry("Three servers", 9_000, servers));
        Report.atLeast("Three servers / one", rates[1] / rates[0], 2.7);
    }
}
