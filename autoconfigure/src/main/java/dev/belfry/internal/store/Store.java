package dev.belfry.internal.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.transaction.PlatformTransactionManager;

/** Belfry's tables, and the three ways to them that must not starve each other. */
public final class Store {

    /**
     * The pools of the database that holds the tables.
     *
     * @param main the pool of callers, polls and runs
     * @param transactions the manager that governs {@code main}
     * @param control a small pool that handlers and web requests do not use, if one can be had, and otherwise {@code main}
     * @param shared whether {@code main} is the application's, so that timers commit with its writes
     */
    public record Pools(
            DataSource main, PlatformTransactionManager transactions, DataSource control, BooleanSupplier shared) {}

    private final ProcessId process = new ProcessId();
    private final Pools pools;
    private final Tables tables;
    private final Sessions sessions;
    private final Database main;
    private final Database control;
    private final DatabaseClock clock;
    private final ServerRepository servers;

    public Store(Pools pools, Tables tables, Duration serverTimeout) {
        Dialect dialect = Dialect.of(pools.main());
        this.pools = pools;
        this.tables = tables;
        this.sessions = Sessions.of(dialect, process);
        this.main = new Database(pools.main(), pools.transactions(), dialect, tables, sessions);
        this.control = ownWay(withNetworkTimeout(pools.control(), Duration.ofSeconds(10)), dialect);
        this.clock = new DatabaseClock(() -> control.transaction(control::time));
        KeptConnection kept = new KeptConnection(withNetworkTimeout(pools.control(), serverTimeout.dividedBy(2)));
        this.servers = new ServerRepository(ownWay(kept, dialect), kept, control, clock);
    }

    private Database ownWay(DataSource source, Dialect dialect) {
        return new Database(source, new JdbcTransactionManager(source), dialect, tables, sessions);
    }

    private static DataSource withNetworkTimeout(DataSource pool, Duration timeout) {
        return new DelegatingDataSource(pool) {
            @Override
            public Connection getConnection() throws SQLException {
                Connection connection = super.getConnection();
                try {
                    connection.setNetworkTimeout(Runnable::run, (int) Math.min(timeout.toMillis(), Integer.MAX_VALUE));
                    return connection;
                } catch (SQLException e) {
                    JdbcUtils.closeConnection(connection);
                    throw e;
                }
            }
        };
    }

    /** The way of callers, polls and runs. */
    public Database main() {
        return main;
    }

    /**
     * The way of takeovers and elections, which must work while the main pool is exhausted. Keep its use short. Inside an
     * application's transaction use it only through {@link Database#transaction}, or Spring holds the connection until the end.
     */
    public Database control() {
        return control;
    }

    public boolean isShared() {
        return pools.shared().getAsBoolean();
    }

    public DatabaseClock clock() {
        return clock;
    }

    public ProcessId process() {
        return process;
    }

    public Sessions sessions() {
        return sessions;
    }

    public ServerRepository servers() {
        return servers;
    }

    public Tables tables() {
        return tables;
    }

    DataSource controlPool() {
        return pools.control();
    }
}
