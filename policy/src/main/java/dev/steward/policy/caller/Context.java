package dev.steward.policy.caller;

import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Locale;

/**
 * The circumstances of one call.
 *
 * @param sentAt when and at what offset it was made; a queued message is older than its arrival
 * @param canAsk whether a question will reach a person
 * @param preview whether to stop after planning, with no effect and no call to an outside ledger
 */
public record Context(
        Caller caller, OffsetDateTime sentAt, Locale language, boolean canAsk, boolean preview, Provenance provenance) {

    public Context(Caller caller, OffsetDateTime sentAt, Locale language, boolean canAsk, boolean preview) {
        this(caller, sentAt, language, canAsk, preview, Provenance.DIRECT);
    }

    public Context in(Locale language) {
        return new Context(caller, sentAt, language, canAsk, preview, provenance);
    }

    public Context asking() {
        return new Context(caller, sentAt, language, true, preview, provenance);
    }

    public Context previewing() {
        return new Context(caller, sentAt, language, canAsk, true, provenance);
    }

    public Context from(Provenance provenance) {
        return new Context(caller, sentAt, language, canAsk, preview, provenance);
    }

    public LocalDate today() {
        return sentAt.toLocalDate();
    }

    /** Whether what is local-only may be part of the reply. */
    public boolean staysLocal() {
        return caller.isOwner() && (!provenance.isModel() || provenance.author() == Provenance.Author.LOCAL_MODEL);
    }
}
