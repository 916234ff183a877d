package dev.steward.runtime.conversation;

import dev.steward.connectors.model.Media;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * @param timed whether the sender said when it was typed
 * @param replyTo the question that it answers; without one, it may answer the last that was asked
 * @param picture with one, the text is its caption
 */
public record Message(
        String text,
        boolean timed,
        @Nullable UUID replyTo,
        @Nullable Media picture) {}
