package dev.belfry.role;

import static dev.belfry.testing.Callbacks.beforeCommit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.belfry.TimerHandler;
import dev.belfry.TimerRequest;
import dev.belfry.internal.cluster.MessageCode;
import dev.belfry.testing.Ledger;
import dev.belfry.testing.TestDatabase;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** No write of an old term commits once a newer one has begun. */
class FencingTest extends RoleCluster {

    private static final Executor ASIDE = task -> new Thread(task).start();

    private final CompletableFuture<Boolean> reached = new CompletableFuture<>();
    private final CompletableFuture<Boolean> goOn = new CompletableFuture<>();

    @AfterEach
    void letGo() {
        goOn.complete(true);
    }

    private void stall() {
        reached.complete(true);
        goOn.join();
    }

    private void stallBeforeCommit() {
        beforeCommit(this::stall);
    }

    private CompletableFuture<Void> writeAndStall(Node node, Runnable stall) {
        node.awaitMail();
        RoleLease lease = node.mail().lease;
        CompletableFuture<Void> write = CompletableFuture.runAsync(
                () -> lease.fenced(() -> {
                    node.server().bean(Ledger.class).write("old");
                    stall.run();
                }),
                ASIDE);
        reached.join();
        return write;
    }

    @Test
    void workCommitsOrRollsBackAsOne() {
        Node a = node("a");
        a.awaitMail();
        Ledger ledger = a.server().bean(Ledger.class);

        a.mail().lease.fenced(() -> ledger.write("kept"));
        assertThatThrownBy(() -> a.mail().lease.fenced(() -> {
                    ledger.write("lost");
                    throw new ArithmeticException();
                }))
                .isInstanceOf(ArithmeticException.class);

        assertThat(cluster.ledger()).containsExactly("kept");
    }

    @Test
    void theDatabaseRefusesAWriteEvenIfTheLeaseStillSeemsValid() {
        Node a = node("a");
        CompletableFuture<Void> write = writeAndStall(a, this::stall);

        cluster.jdbc()
                .sql("UPDATE " + cluster.table("role_fence") + " SET term = term + 1")
                .update();
        goOn.complete(true);

        assertThatThrownBy(write::join).hasCauseInstanceOf(RoleLostException.class);
        assertThat(cluster.ledger()).isEmpty();
    }

    @Test
    void aDatabaseOfBelfrysOwnFencesTheApplicationsTransactionToo() {
        Node a = node("a", "belfry.store.url=" + database.url());
        a.awaitMail();
        a.mail().lease.fenced(() -> a.server().bean(Ledger.class).write("kept"));
        CompletableFuture<Void> write = writeAndStall(a, this::stall);

        cluster.jdbc()
                .sql("UPDATE " + cluster.table("role_fence") + " SET term = term + 1")
                .update();
        goOn.complete(true);

        assertThatThrownBy(write::join).hasCauseInstanceOf(RoleLostException.class);
        assertThat(cluster.ledger()).containsExactly("kept");
    }

    @Test
    void workThatASwitchOvertakesRollsBack() {
        Node a = node("a");
        Node b = node("b");
        CompletableFuture<Void> write = writeAndStall(a, this::stall);

        b.roles().switchTo("mail", "b", SwitchKind.LONG_TERM);
        b.awaitMail();
        goOn.complete(true);

        assertThatThrownBy(write::join).hasCauseInstanceOf(RuntimeException.class);
        assertThat(cluster.ledger()).isEmpty();
    }

    @Test
    void noTermBeginsWhileACommitOfTheOldOneIsUnderWay() {
        assumeTrue(database == TestDatabase.H2, "The other databases evict the session instead");
        Node a = node("a");
        Node b = node("b");
        CompletableFuture<Void> write = writeAndStall(a, this::stallBeforeCommit);

        b.roles().switchTo("mail", "b", SwitchKind.LONG_TERM);
        await().until(() -> !cluster.messages(MessageCode.ROLE_RELEASED, "mail").isEmpty());
        b.awaitSteps(12);
        assertThat(b.mail().starts).hasValue(0);
        goOn.complete(true);

        write.join();
        b.awaitMail();
        assertThat(cluster.ledger()).containsExactly("old");
    }

    @Test
    void aSilentHolderThatHasTheFenceLockedIsEvicted() {
        assumeTrue(database != TestDatabase.H2, "H2 has no eviction");
        Node a = node("a");
        Node b = node("b");
        CompletableFuture<Void> write = writeAndStall(a, this::stallBeforeCommit);

        a.line().cut();
        b.awaitMail();
        a.line().mend();
        goOn.complete(true);

        assertThatThrownBy(write::join).hasCauseInstanceOf(RuntimeException.class);
        assertThat(cluster.ledger()).isEmpty();
    }

    record Delivery(Ledger ledger, String server, Runnable during) {}

    static class Courier {

        volatile Delivery delivery;

        @TimerHandler(value = "deliver", role = "mail")
        void deliver() {
            delivery.ledger().write(delivery.server());
            delivery.during().run();
        }
    }

    @Test
    void aRunThatASwitchOvertakesRollsBackAndRunsOnTheNewHolder() {
        Courier first = new Courier();
        Courier second = new Courier();
        Node a = node("a", new Mail(), with -> with.bean(first));
        Node b = node("b", new Mail(), with -> with.bean(second));
        first.delivery = new Delivery(a.server().bean(Ledger.class), "a", this::stall);
        second.delivery = new Delivery(b.server().bean(Ledger.class), "b", () -> {});
        a.server().timers().schedule(TimerRequest.of("deliver"));
        reached.join();

        b.roles().switchTo("mail", "b", SwitchKind.SHORT_TERM);
        b.awaitMail();
        goOn.complete(true);

        await().until(() -> !cluster.ledger().isEmpty());
        assertThat(cluster.ledger()).containsExactly("b");
    }
}
