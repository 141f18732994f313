package dev.belfry.contract;

import static dev.belfry.testing.Callbacks.beforeCommit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belfry.TimerId;
import dev.belfry.TimerRequest;
import dev.belfry.Timers;
import dev.belfry.autoconfigure.BelfryDataSource;
import dev.belfry.testing.Ledger;
import dev.belfry.testing.OnEachDatabase;
import dev.belfry.testing.TestServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.support.TransactionTemplate;

/** A caller must not commit without its timers when their own database fails during that commit. */
class OwnDatabaseOutageTest extends OnEachDatabase {

    static class TimersDatabase {

        private volatile boolean away;

        @Bean(defaultCandidate = false)
        @BelfryDataSource
        DataSource timersDataSource(@Value("${spring.datasource.url}") String url) {
            return new DriverManagerDataSource(url) {
                @Override
                public Connection getConnection() throws SQLException {
                    if (away) {
                        throw new SQLException("the timers' database is away");
                    }
                    return super.getConnection();
                }
            };
        }
    }

    @Test
    void aCallerWhoseTimerCannotBeStoredRollsBack() {
        assertRollsBack(timers -> timers.schedule(TimerRequest.of("remote", "k")));
    }

    @Test
    void soDoesOneThatFailsToCancelInACallbackBeforeItsCommit() {
        assertRollsBack(timers -> beforeCommit(() -> timers.cancel(new TimerId("remote", "k"))));
    }

    private void assertRollsBack(Consumer<Timers> operation) {
        TestServer server = cluster.failOverServer("a")
                .with("belfry.remote-handlers=remote")
                .beans(TimersDatabase.class)
                .manual()
                .start();
        TimersDatabase timersDatabase = server.bean(TimersDatabase.class);

        assertThatThrownBy(() -> server.bean(TransactionTemplate.class).executeWithoutResult(status -> {
                    server.bean(Ledger.class).write("order");
                    operation.accept(server.timers());
                    timersDatabase.away = true;
                }))
                .hasRootCauseMessage("the timers' database is away");
        timersDatabase.away = false;

        assertThat(cluster.ledger()).isEmpty();
    }
}
