package dev.steward.policy.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.testkit.TestKeys;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ApprovalTest extends GateFixture {
    @Test
    void aLargeWriteWaitsForASignatureAndRunsOnce() {
        Outcome waiting = put(HOST, "laptop", 2001);
        byte[] signature = signature(waiting);
        assertThat(waiting.status()).isEqualTo(Status.NEEDS_APPROVAL);
        assertThat(jar.coins()).isZero();

        assertThat(approve(waiting, signature).status()).isEqualTo(Status.RECORDED);
        assertThat(approve(waiting, signature).replay()).isTrue();
        assertThat(get(HOST, waiting).status()).isEqualTo(Status.RECORDED);
        assertThat(jar.coins()).isOne();
    }

    @Test
    void aSignatureFitsOneActionOneKeyAndOneConfirmation() {
        Outcome laptop = put(HOST, "laptop", 5000);
        Outcome smash = call(OWNER, "jar.smash", "'label':'all','amount':1");
        byte[] first = signature(smash);

        assertRefused(approve(laptop, first), "bad_signature");
        assertRefused(approve(laptop, new byte[64]), "bad_signature");
        assertRefused(
                approve(
                        laptop,
                        TestKeys.sign(
                                TestKeys.newPair(),
                                gate.approvals().waiting().get(0).digest())),
                "bad_signature");
        assertThat(approve(smash, first).status()).isEqualTo(Status.NEEDS_APPROVAL);
        assertRefused(approve(smash, first), "bad_signature");
        assertThat(jar.coins()).isZero();
    }

    @Test
    void aTokenCannotApproveByAnyMeans() {
        Outcome waiting = put(HOST, "laptop", 5000);
        UUID id = waiting.operation();

        assertRefused(
                gate.approvals().approve(context(HOST, true), id, deviceKey.getPublic(), signature(waiting)),
                "insufficient_scope");
        assertRefused(gate.approvals().answer(context(HOST, true), id, Approvals.Answer.YES), "insufficient_scope");
        assertRefused(call(HOST, "jar.put", "'label':'laptop','amount':5000,'approved':true"), "unknown_argument");
        assertThat(jar.coins()).isZero();
    }

    @Test
    void aRetryUnderAnotherKeyJoinsTheWaitingOperation() {
        String laptop = "'label':'laptop','amount':5000,'idempotency_key':";
        Outcome first = call(HOST, "jar.put", laptop + "'a'");
        Outcome retry = call(HOST, "jar.put", laptop + "'b'");
        assertThat(retry.operation()).isEqualTo(first.operation());

        approve(first);

        assertThat(call(HOST, "jar.put", laptop + "'b'").status()).isEqualTo(Status.RECORDED);
        assertThat(jar.coins()).isOne();
    }

    @Test
    void aDenialIsRememberedEvenWhenTheCallIsReworded() throws IOException {
        writePolicy("approve_above: 10");
        gate.approvals().deny(context(OWNER, false), put(HOST, "wine", 300).operation());
        writePolicy("approve_above: 1000");

        assertRefused(put(HOST, "wine", 300), "denied");
        assertThat(put(HOST, "grape juice", 300).status()).isEqualTo(Status.NEEDS_APPROVAL);
        assertThat(put(HOST, "bread", 12).status()).isEqualTo(Status.RECORDED);
    }

    @Test
    void anExpiredApprovalOrARevokedAskerWritesNothing() {
        Outcome late = put(HOST, "laptop", 5000);
        byte[] signature = signature(late);
        clock.advance(Duration.ofDays(4));
        Outcome orphan = put(OTHER_HOST, "desk", 5000);
        revoked.add(OTHER_HOST);

        assertRefused(approve(late, signature), "expired");
        assertRefused(approve(orphan), "revoked");
        assertThat(jar.coins()).isZero();
    }

    @Test
    void aTwinThatAppearsWhileWaitingIsPutToTheOwnerFirst() {
        Outcome waiting = put(HOST, "laptop", 5000);
        put(OWNER, "laptop", 5000);

        assertThat(approve(waiting).text()).contains("There are 1.");
        assertThat(jar.coins()).isOne();
        assertThat(approve(waiting).status()).isEqualTo(Status.RECORDED);
    }

    @Test
    void aDoubtIsAQuestionWhereAPersonCanAnswerIt() {
        put(HOST, "coffee", 20);
        Outcome asked = gate.call(toolCall("jar.put", "'label':'coffee','amount':20"), context(HOST, true));
        assertThat(asked.status()).isEqualTo(Status.QUESTION);

        Approvals approvals = gate.approvals();
        assertRefused(
                approvals.answer(context(OTHER_HOST, true), asked.operation(), Approvals.Answer.YES),
                "unknown_operation");
        assertThat(approvals
                        .answer(context(HOST, true), asked.operation(), Approvals.Answer.YES)
                        .status())
                .isEqualTo(Status.RECORDED);
        assertThat(jar.coins()).isEqualTo(2);
    }

    @Test
    void thePauseStopsNewApprovedAndBlockedWrites() {
        jar.far.mishaps.add(Jar.Mishap.BLOCK);
        call(HOST, "jar.post", "'label':'tea','amount':9");
        Outcome waiting = put(HOST, "laptop", 5000);
        gate.approvals().setPaused(OWNER, true);
        clock.advance(Duration.ofMinutes(5));
        gate.recover();

        assertRefused(put(OWNER, "lunch", 45), "paused");
        assertRefused(approve(waiting), "paused");
        assertThat(jar.coins() + jar.far.received.size()).isZero();

        gate.approvals().setPaused(OWNER, false);
        gate.recover();
        approve(waiting);
        assertThat(jar.coins() + jar.far.received.size()).isEqualTo(2);
    }
}
