package dev.steward.policy.caller;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The circumstances of one call.
 *
 * @param sentAt when and at what offset it was made; a queued message is older than its arrival
 * @param canAsk whether a question will reach a person
 * @param preview whether to stop after planning, with no effect and no call to an outside ledger
 * @param operation the one that a write would be, if the call has a key
 */
public record Context(
        Caller caller,
        OffsetDateTime sentAt,
        Locale language,
        boolean canAsk,
        boolean preview,
        Provenance provenance,
        @Nullable UUID operation) {

    public Context(Caller caller, OffsetDateTime sentAt, Locale language, boolean canAsk, boolean preview) {
        this(caller, sentAt, language, canAsk, preview, Provenance.DIRECT, null);
    }

    public Context in(Locale language) {
        return new Context(caller, sentAt, language, canAsk, preview, provenance, operation);
    }

    public Context asking() {
        return new Context(caller, sentAt, language, true, preview, provenance, operation);
    }

    public Context previewing() {
        return new Context(caller, sentAt, language, canAsk, true, provenance, operation);
    }

    public Context from(Provenance provenance) {
        return new Context(caller, sentAt, language, canAsk, preview, provenance, operation);
    }

    public Context as(UUID operation) {
        return new Context(caller, sentAt, language, canAsk, preview, provenance, operation);
    }

    /** The id for a write's new record. A retry after a restore gives the same one, and so can find what the first try wrote. */
    public UUID newId(int position) {
        return operation == null
                ? UUID.randomUUID()
                : UUID.nameUUIDFromBytes((operation + " " + position).getBytes(UTF_8));
    }

    public LocalDate today() {
        return sentAt.toLocalDate();
    }

    /** Whether what is local-only may be part of the reply. */
    public boolean staysLocal() {
        return caller.isOwner() && (!provenance.isModel() || provenance.author() == Provenance.Author.LOCAL_MODEL);
    }
}
