package dev.steward.policy.caller;

import java.util.Collections;
import java.util.Set;
import java.util.UUID;

/** @param id stable for the life of the device or token; idempotency keys belong to it */
public record Caller(String id, String name, Origin origin, Set<String> scopes) {
    /** The ids of all the owner's devices start with this. */
    public static final String DEVICES = "device:";

    /** And those of the owner's schedules with this. */
    public static final String JOBS = "job:";

    public static Caller job(UUID schedule, String name, Set<String> scopes) {
        return new Caller(JOBS + schedule, name, Origin.JOB, scopes);
    }

    public static Caller device(String id, String name) {
        return new Caller(DEVICES + id, name, Origin.OWNER, Set.of());
    }

    /** What the ids of this caller and of those that count as the same begin with. */
    public String family() {
        return isOwner() ? DEVICES : id;
    }

    public boolean isOwner() {
        return origin == Origin.OWNER;
    }

    /** The owner holds every scope, so an empty {@code wanted} means the owner alone. */
    public boolean holdsAny(Set<String> wanted) {
        return isOwner() || !Collections.disjoint(scopes, wanted);
    }
}
