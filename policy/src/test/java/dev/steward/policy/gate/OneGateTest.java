package dev.steward.policy.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.tool.Tool;
import dev.steward.testkit.Concurrently;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OneGateTest extends GateFixture {
    @Test
    void aCallerSeesAndCallsOnlyTheToolsOfItsScopes() {
        Outcome written = put(HOST, "lunch", 45);

        assertThat(gate.toolsFor(context(READER, false))).extracting(Tool::name).containsExactly("jar.count");
        assertRefused(put(READER, "tea", 9), "insufficient_scope");
        assertRefused(undo(READER, written), "insufficient_scope");
        assertRefused(call(HOST, "jar.smash", "'label':'all','amount':1"), "insufficient_scope");
        assertRefused(get(OTHER_HOST, written), "unknown_operation");
        assertRefused(undo(OTHER_HOST, written), "unknown_operation");
        assertThat(jar.coins()).isOne();
    }

    @Test
    void theOwnerIsAskedOnlyAboveTenTimesTheLimit() {
        assertThat(put(OWNER, "laptop", 20_000).status()).isEqualTo(Status.RECORDED);
        assertThat(put(OWNER, "slip", 20_001).status()).isEqualTo(Status.NEEDS_APPROVAL);
    }

    @Test
    void concurrentCallsCannotPassTheDailyTotal() {
        Concurrently.run(20, copy -> put(copy % 2 == 0 ? HOST : OTHER_HOST, "coin " + copy, 1000));
        assertThat(jar.coins()).isEqualTo(10);

        clock.advance(Duration.ofHours(12));
        assertThat(put(HOST, "next day", 1000).status()).isEqualTo(Status.RECORDED);
    }

    @Test
    void overridesRaiseATierButCannotLowerDestructive() throws IOException {
        writePolicy("\uFEFFtiers:\r\n  jar_put: approval\r\n  jar.smash: write\r\n");

        assertThat(put(OWNER, "lunch", 45).status()).isEqualTo(Status.NEEDS_APPROVAL);
        assertThat(call(OWNER, "jar.smash", "'label':'all','amount':1").status())
                .isEqualTo(Status.NEEDS_APPROVAL);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "approve_above: lots",
                "approve_above: -1",
                "aprove_above: 5",
                "daily_total: 6",
                "calls_per_minute: 0",
                "tiers: {jar.pot: approval}",
                "tiers: {jar.put: read}",
                "tiers: [unclosed",
                "\tapprove_above: 5"
            })
    void aBrokenPolicyDeniesWritesAndNamesItsLine(String line) throws IOException {
        writePolicy("# mine\ndaily_total: 5000\n" + line + "\n");

        Outcome denied = put(OWNER, "lunch", 45);

        assertRefused(denied, "policy_broken");
        assertThat(denied.text()).contains("Line 3");
        assertThat(call(READER, "jar.count", "'label':'x','amount':1").status()).isEqualTo(Status.ANSWERED);
        writePolicy("daily_total: 5,000");
        assertThat(put(OWNER, "lunch", 45).status()).isEqualTo(Status.RECORDED);
    }

    @Test
    void callsPastTheRateAreRefusedUntilTheNextMinute() throws IOException {
        writePolicy("calls_per_minute: 1");
        put(HOST, "a", 1);

        assertRefused(put(HOST, "b", 1), "rate_limited");
        clock.advance(Duration.ofMinutes(1));
        assertThat(put(HOST, "b", 1).status()).isEqualTo(Status.RECORDED);
    }

    @Test
    void aCheckThatFailsToRunDeniesAndLeaksNothing() {
        assertThat(put(HOST, "bug", 1).text()).doesNotContain("secret");
        asAdmin("revoke insert on policy.audit from steward");

        assertRefused(put(HOST, "lunch", 45), "unavailable");
        assertRefused(call(READER, "jar.count", "'label':'x','amount':1"), "unavailable");
        assertThat(jar.coins()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    'label':'x','amount':'lots'                 | invalid_argument
                    'label':'x','amount':1e999999999            | invalid_argument
                    'label':'x','amount':true                   | invalid_argument
                    'label':['x'],'amount':1                    | invalid_argument
                    'label':'x','amount':1,'date':'2027-02-30'  | invalid_date
                    'label':'x','amount':1,'idempotency_key':{} | invalid_argument
                    'label':'x','amount':1,'colour':'red'       | unknown_argument
                    """)
    void badArgumentsAreNamed(String arguments, String code) {
        assertRefused(call(HOST, "jar.put", arguments), code);
    }

    @Test
    void aMissingArgumentIsAQuestion() {
        assertThat(call(HOST, "jar.put", "'label':'x','amount':''").question().field())
                .isEqualTo("amount");
    }
}
