package dev.steward.kit.domain;

import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.outcome.ToolCall;
import java.util.List;
import java.util.Locale;

/** What the runtime does for a domain. It is ready once every domain is open, so not while one opens. */
public interface Assistant {
    boolean hasTool(String name);

    boolean hasLocalModel();

    /**
     * The reply of a model that the owner has called local. It is given no tools.
     *
     * @throws Refusal if there is none, or it fails
     */
    String askLocalModel(String instructions, String text);

    /** Puts a call in the inbox, once for each key. It is local-only, and is made when the owner says yes. */
    void offer(String key, Text about, Text question, ToolCall call, Locale language);

    /** What every domain has to say about the caller's day. */
    List<Domain.Headline> headlines(Context context);
}
