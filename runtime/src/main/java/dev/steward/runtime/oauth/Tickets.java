package dev.steward.runtime.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.policy.keys.KeyRing;
import java.security.MessageDigest;
import java.util.Optional;

/** Secrets that are worked out from an id, so that any node can check one and none is stored. */
record Tickets(KeyRing keys, String purpose) {
    String of(String id) {
        return id + "." + keys.signature(purpose, id);
    }

    Optional<String> idIn(String ticket) {
        return Optional.of(ticket.substring(0, Math.max(0, ticket.lastIndexOf('.'))))
                .filter(id -> MessageDigest.isEqual(of(id).getBytes(UTF_8), ticket.getBytes(UTF_8)));
    }
}
