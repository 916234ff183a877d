package dev.steward.connectors.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.connectors.feishu.FeishuException.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Feishu takes columns and options by name, and their owner renames them. This keeps the names of the ids in reach. */
public final class Columns {
    /** Writing the name of an option that was renamed or removed would create it. It is trusted for this long. */
    private static final Duration OPTION_TRUST = Duration.ofMinutes(10);

    private final Supplier<List<Field>> source;
    private final Supplier<Instant> clock;
    private final Set<String> reach;
    private final Map<String, Instant> optionsSeen = new ConcurrentHashMap<>();
    private volatile List<Field> all;
    private volatile Instant listedAt;

    Columns(
            Supplier<List<Field>> source,
            Supplier<Instant> clock,
            List<Field> all,
            Instant listedAt,
            Set<String> reach) {
        this.source = source;
        this.clock = clock;
        this.all = all;
        this.listedAt = listedAt;
        this.reach = reach;
    }

    public Optional<Field> find(String id) {
        return inReach().filter(field -> field.id().equals(id)).findAny();
    }

    public Instant listedAt() {
        return listedAt;
    }

    /** Lists them again, and says whether anything has changed. */
    public boolean reload() {
        List<Field> before = all;
        Instant now = clock.get();
        all = source.get();
        listedAt = now;
        return !all.equals(before);
    }

    /** The owner has been at the table, so the next option to be written is looked up first, unless a row shows it. */
    public void distrust() {
        listedAt = Instant.EPOCH;
    }

    Stream<Field> inReach() {
        return all.stream().filter(field -> reach.contains(field.id()));
    }

    Field require(String id) {

        return find(id).orElseThrow(() -> new FeishuException(Reason.COLUMNS_CHANGED, id));
    }

    /** Empty cells are left out. A name that is not known means that the listing is out of date. */
    Map<String, String> read(JsonNode named) {
        Map<String, String> cells = new TreeMap<>();
        named.forEachEntry((name, value) -> {
            Supplier<FeishuException> changed = () -> new FeishuException(Reason.COLUMNS_CHANGED, name);
            Field field = all.stream()
                    .filter(known -> known.name().equals(name))
                    .findAny()
                    .orElseThrow(changed);
            String cell = reach.contains(field.id()) && field.type() != Field.Type.MODIFIED_TIME
                    ? field.read(value).orElseThrow(changed)
                    : "";
            if (!cell.isEmpty()) {
                cells.put(field.id(), cell);
            }
            if (!cell.isEmpty() && field.isSelect()) {
                optionsSeen.put(field.id() + cell, clock.get());
            }
        });
        return cells;
    }

    /** An empty text clears its cell. */
    Map<String, @Nullable Object> write(Map<String, String> cells) {
        Instant trusted = clock.get().minus(OPTION_TRUST);
        if (listedAt.isBefore(trusted)
                && cells.entrySet().stream()
                        .anyMatch(cell -> require(cell.getKey()).isSelect()
                                && !cell.getValue().isEmpty()
                                && optionsSeen
                                        .getOrDefault(cell.getKey() + cell.getValue(), Instant.MIN)
                                        .isBefore(trusted))) {
            try {
                reload();
            } catch (FeishuException e) {
                throw e.mayHaveWritten() ? new FeishuException(Reason.UNREACHABLE, e.detail()) : e;
            }
        }
        Map<String, @Nullable Object> named = new TreeMap<>();
        cells.forEach((id, cell) -> named.put(require(id).name(), require(id).write(cell)));
        return named;
    }
}
