package dev.steward.connectors.model;

import java.util.Base64;

/** A picture or a recording. */
public final class Media {
    private final String type;
    private final byte[] bytes;

    public Media(String type, byte[] bytes) {
        this.type = type;
        this.bytes = bytes;
    }

    public String type() {
        return type;
    }

    public String base64() {
        return Base64.getEncoder().encodeToString(bytes);
    }

    /** What a log shows in its place. */
    @Override
    public String toString() {
        return "(%s, %d bytes)".formatted(type, bytes.length);
    }
}
