package dev.steward.kit.schedule;

import dev.steward.policy.outcome.Text;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Work that some node does for each due time. After a crash it may be asked to do one again, so whatever it writes or
 * delivers is keyed by that time. If it throws, it is tried again.
 *
 * @param since it is due from then on; by default from when it is first seen
 * @param catchUp how many of the latest due times it does after a gap
 * @param skipped told of the due times before those
 */
public record Job(
        String id,
        Text name,
        Cadence cadence,
        @Nullable Instant since,
        int catchUp,
        Consumer<ZonedDateTime> work,
        Consumer<List<ZonedDateTime>> skipped) {
    public Job(String id, Text name, Cadence cadence, int catchUp, Consumer<ZonedDateTime> work) {
        this(id, name, cadence, null, catchUp, work, missed -> {});
    }
}
