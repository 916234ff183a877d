package dev.steward.finance.feishu;

import dev.steward.finance.entry.Entry;
import dev.steward.finance.feishu.mirror.Known;
import dev.steward.finance.feishu.mirror.Mirror;
import dev.steward.finance.feishu.sheet.RowReader;
import dev.steward.finance.feishu.sheet.Sheet;
import dev.steward.policy.outcome.Problem;
import dev.steward.policy.tool.Attempt;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a posting may have sent. Each part is noted before it is sent, and struck out only if it certainly did not land.
 *
 * @param began when the ledger had last been searched for twins
 * @param batches by client token
 * @param edits by entry
 * @param overtaken a row was changed by hand before anything was sent, so nothing is
 * @param obstacle why the last attempt left a part undone
 */
record Journal(
        Instant began,
        Map<UUID, Batch> batches,
        Map<UUID, Edit> edits,
        boolean overtaken,
        @Nullable Problem obstacle) {
    /** A row that Feishu has confirmed and still does not show after this long was changed by someone else. */
    static final Duration PATIENCE = Duration.ofMinutes(15);

    /**
     * New rows for one table.
     *
     * @param rows their cells, by entry
     * @param records their ids, in no order, once Feishu has named any
     * @param at when it first did; until then, the earliest time for sending them again
     */
    record Batch(String table, Map<UUID, Map<String, String>> rows, List<String> records, Instant at) {
        boolean hasLanded() {
            return !records.isEmpty();
        }

        Batch with(List<String> records, Instant at) {
            return new Batch(table, rows, records, at);
        }
    }

    /**
     * An update or, with nothing {@code wanted}, a removal. Neither has a token, so the row itself says what to do.
     *
     * @param was how the row reads before, and {@code wanted} after
     */
    record Edit(
            String table,
            String record,
            Map<String, String> patch,
            Entry was,
            @Nullable Entry wanted,
            @Nullable Instant sentAt,
            boolean accepted) {
        enum Found {
            OLD,
            WANTED,
            OTHER
        }

        Edit sent(@Nullable Instant at, boolean accepted) {
            return new Edit(table, record, patch, was, wanted, at, accepted);
        }

        /** By the mirror, into which the row has just been read. */
        Found find(Sheet sheet, Mirror mirror) {
            Known row = mirror.rows(sheet, List.of(record)).get(record);
            if (row == null || row.isGone()) {
                return wanted == null ? Found.WANTED : Found.OTHER;
            }
            Entry shown = new RowReader(sheet).read(row.cells()).entry();
            return wanted != null && wanted.equals(shown) ? Found.WANTED : was.equals(shown) ? Found.OLD : Found.OTHER;
        }
    }

    static Journal of(Attempt attempt) {
        return attempt.journal(Journal.class)
                .orElseGet(() -> new Journal(attempt.now(), new LinkedHashMap<>(), new LinkedHashMap<>(), false, null));
    }

    Optional<Batch> batchOf(UUID entry) {
        return batches.values().stream()
                .filter(batch -> batch.rows.containsKey(entry))
                .findAny();
    }

    boolean mayHaveWritten() {
        return !batches.isEmpty() || edits.values().stream().anyMatch(edit -> edit.sentAt != null);
    }

    boolean hasWritten() {
        return batches.values().stream().anyMatch(Batch::hasLanded)
                || edits.values().stream().anyMatch(Edit::accepted);
    }

    Journal ended(boolean overtaken, @Nullable Problem obstacle) {
        return new Journal(began, batches, edits, overtaken, obstacle);
    }
}
