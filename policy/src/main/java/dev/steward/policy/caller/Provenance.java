package dev.steward.policy.caller;

import java.util.Collections;
import java.util.List;

/**
 * How a call came to be, beyond who made it. The runtime sets this, never the wire.
 *
 * @param certain code has checked every argument against the caller's words, and found nothing to ask
 * @param untrusted text that was not typed through Steward may have shaped it
 */
public record Provenance(Author author, boolean certain, boolean untrusted, Privacy privacy) {
    /** The caller's own arguments, or their words as code read them. */
    public static final Provenance DIRECT = new Provenance(Author.CODE, true, false, Privacy.SHARED);

    public enum Author {
        CODE,
        LOCAL_MODEL,
        REMOTE_MODEL,
        /** A vision model, which was shown one picture and nothing else. */
        PICTURE
    }

    /** From least to most. */
    public enum Privacy {
        SHARED,
        /** Never reaches a remote model or an outside host. */
        LOCAL_ONLY,
        /** The same, and stays out of the conversation. */
        PRIVATE
    }

    public boolean isModel() {
        return author != Author.CODE;
    }

    /** A picture is untrusted too, but the owner chose it, and confirms what was read from it. */
    public boolean mayBeMisled() {
        return untrusted && isModel() && author != Author.PICTURE;
    }

    public Provenance by(Author author, boolean certain) {
        return new Provenance(author, certain, untrusted, privacy);
    }

    /** A mark, once set, stays. */
    public Provenance marked(boolean untrusted) {
        return new Provenance(author, certain, this.untrusted || untrusted, privacy);
    }

    public Provenance atLeast(Privacy other) {
        return new Provenance(author, certain, untrusted, Collections.max(List.of(privacy, other)));
    }
}
