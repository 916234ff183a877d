package dev.steward.policy.caller;

import java.time.LocalDate;
import java.util.Locale;
import java.time.OffsetDateTime;
/**
 * The circumstances of one call.
 *
 * @param sentAt when and at what offset it was made; a queued message is older than its arrival
 * @param canAsk whether a question will reach a person
 * @param preview whether to stop after planning, with no effect and no call to an outside ledger
 */
public record Context(Caller caller, OffsetDateTime sentAt, Locale language, boolean canAsk, boolean preview) {
    public LocalDate today() {
        return sentAt.toLocalDate();
    }
}
