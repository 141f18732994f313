package dev.belfry.samples.benchmark.peers;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Drains backlogs. Contenders take turns within each round, so that a slow spell of the machine hits them alike. */
final class Race {

    private static final int WARM_UP_ROUNDS = 2;
    private static final int LOAD_CHUNK = 20_000;

    /** Servers that drain that many timers together. */
    record Entry(String name, int timers, List<? extends Contender> servers) {

        Entry(int timers, Contender server) {
            this(server.name(), timers, List.of(server));
        }
    }

    private Race() {}

    /** Returns each entry's median rate, over the rounds that follow a warm-up. */
    static double[] run(Bench bench, int rounds, Entry... entries) {
        List<List<Double>> rates = new ArrayList<>();
        for (Entry entry : entries) {
            drain(bench, entry.servers(), WARM_UP_ROUNDS * entry.timers());
            rates.add(new ArrayList<>());
        }
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < entries.length; i++) {
                rates.get(i).add(drain(bench, entries[i].servers(), entries[i].timers()));
            }
        }
        double[] medians = new double[entries.length];
        for (int i = 0; i < entries.length; i++) {
            medians[i] = Report.median(entries[i].name(), rates.get(i), "runs/s");
            entries[i].servers().forEach(Contender::close);
        }
        return medians;
    }

    private static double drain(Bench bench, List<? extends Contender> servers, int timers) {
        Contender first = servers.get(0);
        Jobs jobs = load(bench, first, timers);
        servers.forEach(server -> server.work().reportTo(jobs::start));
        servers.forEach(Contender::start);
        double rate = jobs.awaitRate(first);
        servers.forEach(Contender::stop);
        jobs.check(bench, first);
        return rate;
    }

    /** Gives a stopped contender empty tables and a backlog. */
    static Jobs load(Bench bench, Contender contender, int timers) {
        bench.truncate("ledger");
        contender.clear();
        Instant now = Instant.now();
        for (int from = 0; from < timers; from += LOAD_CHUNK) {
            contender.scheduleAll(Jobs.overdue(from, Math.min(timers, from + LOAD_CHUNK), now));
        }
        contender.analyze();
        Jobs jobs = new Jobs(timers);
        contender.work().reportTo(jobs::start);
        return jobs;
    }

    static void warmUp(Bench bench, Contender contender, int timers) {
        drain(bench, List.of(contender), timers);
    }
}
