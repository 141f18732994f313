package dev.belfry.drill.stage;

import dev.belfry.drill.stage.Audit.Finding;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What one scenario showed. It is printed as it comes, and again in the closing tables. */
public final class Result {

    private final String scenario;
    private final Map<String, List<Duration>> takeovers = new TreeMap<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> violations = new ArrayList<>();
    private @Nullable Audit audit;

    public Result(String scenario) {
        this.scenario = scenario;
    }

    public boolean passed() {
        return violations.isEmpty();
    }

    void violation(String text) {
        violations.add(text);
        progress("FAILED: " + text);
    }

    void takeover(String fault, Duration time) {
        takeovers.computeIfAbsent(fault, key -> new ArrayList<>()).add(time);
        progress(fault + ": " + seconds(time));
    }

    void note(String text) {
        notes.add(text);
        progress(text);
    }

    void audited(Audit audit) {
        this.audit = audit;
        audit.violations().forEach(this::violation);
    }

    public void progress(String text) {
        System.out.printf("%tT %s: %s%n", LocalTime.now(ZoneId.systemDefault()), scenario, text);
    }

    public static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
    }

    public static void print(List<Result> results) {
        String faultRow = "%-18s %-50s %5s %8s %8s%n";
        System.out.printf("%n" + faultRow, "Scenario", "Fault, and the time to take over", "Times", "Median", "Worst");
        for (Result result : results) {
            result.takeovers.forEach((fault, times) -> {
                List<String> sorted =
                        times.stream().sorted().map(Result::seconds).toList();
                int count = sorted.size();
                System.out.printf(
                        faultRow, result.scenario, fault, count, sorted.get(count / 2), sorted.get(count - 1));
            });
        }
        String row = "%-18s %6s %11s %5s %10s %5s %15s %9s  %s%n";
        System.out.printf(
                "%n" + row,
                "Scenario",
                "Faults",
                "Occurrences",
                "Lost",
                "Duplicates",
                "Early",
                "Allowed repeats",
                "Latest",
                "Result");
        for (Result result : results) {
            Audit audit = result.audit;
            int faults = result.takeovers.values().stream().mapToInt(List::size).sum();
            String verdict = result.passed() ? "passed" : "FAILED";
            if (audit == null) {
                System.out.printf(row, result.scenario, faults, "-", "-", "-", "-", "-", "-", verdict);
            } else {
                System.out.printf(
                        row,
                        result.scenario,
                        faults,
                        audit.occurrences(),
                        audit.count(Finding.LOST),
                        audit.count(Finding.DUPLICATE),
                        audit.count(Finding.EARLY),
                        audit.permittedRepeats(),
                        seconds(Duration.ofMillis(audit.worstLateness())),
                        verdict);
            }
        }
        System.out.println();
        for (Result result : results) {
            result.notes.forEach(note -> System.out.println(result.scenario + ": " + note));
            result.violations.forEach(text -> System.out.println(result.scenario + " FAILED: " + text));
        }
    }
}
