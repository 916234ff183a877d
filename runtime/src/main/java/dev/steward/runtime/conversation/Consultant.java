package dev.steward.runtime.conversation;

import dev.steward.connectors.model.Media;
import dev.steward.kit.domain.Proposal;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Text;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whatever reads the messages that the phrase readers decline. It writes nothing itself, so it may be asked twice. */
public interface Consultant {

    /** What it may propose. */
    enum Brief {
        /** A reader has found that no money moved, or the like. */
        NO_WRITE,
        ANYTHING,
        /** New records, from a picture. */
        PICTURE
    }

    /** @param declined what there is to say if it has nothing better */
    record Case(
            String text,
            Brief brief,
            Outcome declined,
            @Nullable Media picture,
            Consumer<Text> progress) {}

    /** One of a write and a reply. */
    record Advice(
            Provenance provenance,
            Proposal.@Nullable Grounded write,
            @Nullable Outcome reply) {}

    boolean isConfigured();

    Advice consult(Case question, Context context);
}
