package dev.steward.policy.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.policy.operation.Operations;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.testkit.Concurrently;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OnceTest extends GateFixture {
    private static final String LUNCH = "'label':'lunch','amount':45,'idempotency_key':'k'";

    @Test
    void aRetryReturnsTheSameReceiptMarkedAsAReplay() {
        Outcome first = call(HOST, "jar.put", LUNCH);
        Outcome retry = call(HOST, "jar_put", "'idempotency_key':'k','amount':'45.00','label':' lunch ','date':null");

        assertThat(first.status()).isEqualTo(Status.RECORDED);
        assertThat(retry).isEqualTo(first.asReplay());
        assertThat(jar.coins()).isOne();
    }

    @Test
    void aKeyWithOtherArgumentsIsRefused() {
        call(HOST, "jar.put", LUNCH);

        assertRefused(call(HOST, "jar.put", LUNCH.replace("45", "46")), "key_reused");
        assertRefused(call(HOST, "jar.post", LUNCH), "key_reused");
        assertThat(jar.coins()).isOne();
    }

    @Test
    void aKeyBelongsToOneCaller() {
        call(HOST, "jar.put", LUNCH);

        assertThat(call(OTHER_HOST, "jar.put", LUNCH.replace("lunch", "tea")).status())
                .isEqualTo(Status.RECORDED);
    }

    @Test
    void aKeyReusedHoursLaterWithNoDateGetsAQuestion() {
        String dated = "'label':'tea','amount':9,'date':'2027-01-02','idempotency_key':'dated'";
        call(HOST, "jar.put", LUNCH);
        call(HOST, "jar.put", dated);
        clock.advance(Duration.ofHours(20));

        Outcome reused = call(HOST, "jar.put", LUNCH);

        assertThat(reused.status()).isEqualTo(Status.QUESTION);
        assertThat(reused.receipts()).isNull();
        assertThat(call(HOST, "jar.put", dated).status()).isEqualTo(Status.RECORDED);
        assertThat(jar.coins()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"jar.put", "jar.post"})
    void fiftyCallsWithOneKeyWriteOnceAndShareOneReceipt(String tool) {
        List<Outcome> outcomes = Concurrently.run(50, copy -> call(HOST, tool, LUNCH));

        assertThat(outcomes).extracting(Outcome::status).containsOnly(Status.RECORDED);
        assertThat(outcomes.stream().map(Outcome::receipts).distinct()).hasSize(1);
        assertThat(jar.coins() + jar.far.received.size()).isOne();
    }

    @Test
    void fiftyEqualCallsWithNoKeyWriteOnceAndAskTheOwnerOnce() {
        List<Outcome> outcomes = Concurrently.run(50, copy -> put(HOST, "lunch", 45));

        assertThat(outcomes)
                .filteredOn(outcome -> outcome.status() == Status.RECORDED)
                .hasSize(1);
        assertThat(jar.coins()).isOne();
        assertThat(gate.approvals().waiting()).hasSize(1);
    }

    @Test
    void aCrashAfterTheCommitIsVerifiedAtTheNextStart() {
        jar.near.crashBeforeReadingBack = true;
        assertThatThrownBy(() -> call(HOST, "jar.put", LUNCH)).isInstanceOf(Jar.Crash.class);
        jar.near.crashBeforeReadingBack = false;

        restart();

        assertThat(gate.approvals().underWay()).isEmpty();
        assertThat(call(HOST, "jar.put", LUNCH).status()).isEqualTo(Status.RECORDED);
        assertThat(jar.coins()).isOne();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "CRASH.*")
    void recoveryFinishesACrashedWriteOnceItsLeaseRunsOut(Jar.Mishap crash) {
        jar.far.mishaps.add(crash);
        assertThatThrownBy(() -> call(HOST, "jar.post", LUNCH)).isInstanceOf(Jar.Crash.class);
        restart();

        gate.recover();
        assertThat(gate.approvals().underWay()).hasSize(1);
        clock.advance(Operations.LEASE);
        gate.recover();

        assertThat(gate.approvals().underWay()).isEmpty();
        assertThat(call(HOST, "jar.post", LUNCH).status()).isEqualTo(Status.RECORDED);
        assertThat(jar.far.received).hasSize(1);
    }

    @Test
    void afterAnUnknownOutcomeNoErrorMeansFailedAndTheOwnerHasAWayOut() {
        jar.far.mishaps.addAll(List.of(Jar.Mishap.LOSE_REPLY, Jar.Mishap.REJECT, Jar.Mishap.BLOCK));
        Outcome unknown = call(HOST, "jar.post", LUNCH);

        assertThat(unknown.status()).isEqualTo(Status.PENDING);
        assertThat(call(HOST, "jar.post", LUNCH).status()).isEqualTo(Status.PENDING);
        assertRefused(undo(HOST, unknown), "too_late");
        clock.advance(Duration.ofHours(2));
        gate.recover();
        assertThat(get(HOST, unknown).status()).isEqualTo(Status.NEEDS_REVIEW);

        assertThat(undo(OWNER, unknown).error().code()).isEqualTo("settled");
        assertThat(gate.approvals().underWay()).isEmpty();
    }

    @Test
    void aBlockedWriteWaitsAndCanBeCancelled() {
        jar.far.mishaps.add(Jar.Mishap.BLOCK);
        Outcome blocked = call(HOST, "jar.post", LUNCH);
        assertThat(blocked.status()).isEqualTo(Status.PENDING);

        assertRefused(undo(HOST, blocked), "cancelled");
        clock.advance(Duration.ofHours(1));
        gate.recover();

        assertThat(jar.far.received).isEmpty();
    }

    @Test
    void aRecordThatReadsBackDifferentlyIsNeverRecorded() {
        jar.far.mishaps.add(Jar.Mishap.ALTER);

        assertThat(call(HOST, "jar.post", LUNCH).status()).isEqualTo(Status.NEEDS_REVIEW);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void underAnyRunOfMishapsAnOutcomeTellsTheTruth(long seed) {
        var random = new Random(seed);
        for (int i = 0; i < 40; i++) {
            String label = "coin " + i;
            String arguments = "'label':'%s','amount':1,'idempotency_key':'%s'".formatted(label, label);
            List<Jar.Mishap> passing = List.copyOf(EnumSet.complementOf(EnumSet.of(Jar.Mishap.ALTER)));
            random.ints(random.nextInt(4), 0, passing.size())
                    .forEach(mishap -> jar.far.mishaps.add(passing.get(mishap)));
            Status status = Status.PENDING;
            for (int tries = 0; tries < 6 && status == Status.PENDING; tries++) {
                try {
                    status = call(HOST, "jar.post", arguments).status();
                } catch (Jar.Crash crash) {
                    clock.advance(Operations.LEASE);
                }
            }
            jar.far.mishaps.clear();

            assertThat(status).isIn(Status.RECORDED, Status.REFUSED);
            assertThat(jar.far.received.values())
                    .filteredOn(coin -> coin.label().equals(label))
                    .hasSize(status == Status.RECORDED ? 1 : 0);
        }
        assertThat(books.audit().verify().fault()).isNull();
    }

    @Test
    void undoReversesOnceAndAnOlderWriteNeedsTheOwnerTwice() {
        Outcome recent = put(HOST, "lunch", 45);
        Outcome older = put(HOST, "tea", 9);

        assertThat(undo(HOST, recent).receipts())
                .isEqualTo(undo(HOST, recent).receipts())
                .isNotEmpty();
        clock.advance(Duration.ofDays(2));
        Outcome waiting = undo(HOST, older);
        assertThat(approve(waiting).status()).isEqualTo(Status.NEEDS_APPROVAL);
        assertThat(jar.coins()).isOne();
        assertThat(approve(waiting).status()).isEqualTo(Status.RECORDED);
        assertThat(jar.coins()).isZero();
    }
}
