package dev.steward.runtime.conversation;

import dev.steward.connectors.model.Media;
import org.jspecify.annotations.Nullable;
import java.util.UUID;

/**
 * @param timed whether the sender said when it was typed
 * @param replyTo the question that it answers; without one, it may answer the last that was asked
 * @param picture with one, the text is its caption
 */
public record Message(String text, boolean timed, @Nullable UUID replyTo, @Nullable Media picture) {}
