package dev.steward.finance.feishu;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.steward.connectors.feishu.FeishuException;
import dev.steward.connectors.feishu.Row;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Posting;
import dev.steward.finance.feishu.Journal.Batch;
import dev.steward.finance.feishu.Journal.Edit;
import dev.steward.finance.feishu.mirror.Kept;
import dev.steward.finance.feishu.mirror.Known;
import dev.steward.finance.feishu.mirror.Sync;
import dev.steward.finance.feishu.sheet.Book;
import dev.steward.finance.feishu.sheet.Marker;
import dev.steward.finance.feishu.sheet.RowReader;
import dev.steward.finance.feishu.sheet.Sheet;
import dev.steward.finance.ledger.Entries;
import dev.steward.finance.ledger.LocalLedger;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.tool.Attempt;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a posting's rows by id, and says for each change what the ledger now holds. */
final class ReadBack {
    private final Book book;
    private final Sync sync;
    private final Posting posting;
    private final Attempt attempt;
    private final Journal journal;
    private final Map<UUID, Entry> wanted;

    /** The changes whose outcome is known, as they were found. */
    final List<Change> found = new ArrayList<>();

    final List<Receipt> receipts = new ArrayList<>();
    final List<Entry> placeless = new ArrayList<>();
    boolean strayed;

    @Nullable
    Refusal obstacle;

    ReadBack(Book book, Sync sync, Posting posting, Attempt attempt, Journal journal) {
        this.book = book;
        this.sync = sync;
        this.posting = posting;
        this.attempt = attempt;
        this.journal = journal;
        this.wanted = posting.changes().stream()
                .flatMap(change -> Stream.ofNullable(change.after()))
                .collect(toMap(Entry::id, entry -> entry));
    }

    void run() {
        Map<UUID, Row> created = new HashMap<>();
        Set<UUID> unknown = new HashSet<>();
        for (Batch batch : journal.batches().values()) {
            if (!succeeds(batch.table(), sheet -> created.putAll(settle(batch)))) {
                unknown.addAll(batch.rows().keySet());
            }
        }
        for (Change change : posting.changes()) {
            UUID id = change.entry().id();
            Edit edit = journal.edits().get(id);
            Row row = created.get(id);
            Entry after = change.after();
            boolean inPlace = edit != null && edit.wanted() != null;
            if (after != null && !inPlace && row == null && book.hasPlaceFor(after)) {
                if (!unknown.contains(id)
                        && journal.batchOf(id)
                                .filter(batch -> batch.hasLanded() && isOverdue(batch.at()))
                                .isPresent()) {
                    conclude(change, null, null);
                }
            } else if (edit == null) {
                conclude(change, row == null ? null : row.id(), row);
            } else {
                succeeds(edit.table(), sheet -> settle(sheet, change, edit, row));
            }
        }
    }

    /** The rows of a batch that can be seen, by entry. Of a double, the one that already goes by the entry's id. */
    Map<UUID, Row> settle(Batch batch) {
        Sheet sheet = book.sheet(batch.table()).orElse(null);
        if (sheet == null || !batch.hasLanded()) {
            return Map.of();
        }
        Set<String> records = new HashSet<>(batch.records());
        List<Marker> markers = batch.rows().keySet().stream()
                .map(id -> new Marker(attempt.operation(), id))
                .toList();
        List<Known> known = sync.mirror().marked(sheet, markers);
        known.forEach(row -> records.add(row.recordId()));
        Set<String> holders = known.stream()
                .filter(row -> batch.rows().containsKey(row.entry()))
                .map(Known::recordId)
                .collect(toSet());
        Map<UUID, Row> rows = new HashMap<>();
        known.stream()
                .filter(row -> row.writtenAt() != null && !row.isGone() && holders.contains(row.recordId()))
                .forEach(row -> rows.put(row.entry(), row.asRow()));
        if (rows.size() == batch.rows().size()) {
            // An earlier attempt has read these back, and they only wait for another part.
            return rows;
        }
        patiently(batch.at(), () -> {
            for (Row row : sync.read(sheet, records)) {
                Marker.in(sheet, row.cells())
                        .filter(marker -> batch.rows().containsKey(marker.entry()))
                        .ifPresent(marker -> rows.merge(
                                marker.entry(), row, (one, other) -> holders.contains(other.id()) ? other : one));
            }
            return rows.size() == batch.rows().size();
        });
        Map<String, Kept> kept = new HashMap<>();
        rows.forEach((id, row) -> {
            Entry entry = requireNonNull(wanted.get(id));
            Entry shown = new RowReader(sheet)
                    .read(requireNonNull(batch.rows().get(id)))
                    .entry();
            kept.put(row.id(), new Kept(entry, requireNonNullElse(shown, entry)));
        });
        sync.mirror().keep(sheet, kept, journal.began());
        return rows;
    }

    /** @param moved the entry's new row, if this edit removes its old one */
    private void settle(Sheet sheet, Change change, Edit edit, @Nullable Row moved) {
        List<Row> rows = new ArrayList<>();
        patiently(edit.accepted() ? requireNonNull(edit.sentAt()) : Instant.EPOCH, () -> {
            rows.addAll(sync.read(sheet, List.of(edit.record())));
            return edit.find(sheet, sync.mirror()) != Edit.Found.OLD;
        });
        Edit.Found state = edit.find(sheet, sync.mirror());
        if (state == Edit.Found.OLD && !(edit.accepted() && isOverdue(requireNonNull(edit.sentAt())))) {
            return;
        }
        if (state == Edit.Found.WANTED && edit.wanted() != null) {
            sync.mirror().keep(sheet, Map.of(edit.record(), new Kept(change.entry(), edit.wanted())), null);
        }
        strayed |= state != Edit.Found.WANTED;
        if (moved != null) {
            conclude(change, moved.id(), moved);
        } else if (edit.wanted() == null && change.after() != null && state == Edit.Found.WANTED) {
            conclude(change, null, null);
        } else {
            conclude(change, edit.record(), change.after() == null || rows.isEmpty() ? null : rows.get(0));
        }
    }

    /** @param record null for an entry that has no row */
    private void conclude(Change change, @Nullable String record, @Nullable Row row) {
        Entries entries = sync.mirror().entries();
        UUID id = change.entry().id();
        Entry after = change.after();
        boolean ours = record == null && !book.hasPlaceFor(change.entry());
        if (ours && after != null) {
            entries.put(List.of(after));
            placeless.add(after);
        } else if (record == null && after == null) {
            entries.remove(List.of(id));
        }
        Entry stored = entries.find(id).orElse(null);
        found.add(new Change(change.before(), stored));
        if (change.before() != null || stored != null) {
            String url = row == null
                    ? null
                    : Optional.ofNullable(row.url()).or(() -> link(id)).orElse(null);
            receipts.add(attempt.receipt(
                    ours ? LocalLedger.ID : FeishuLedger.ID,
                    requireNonNullElse(record, id.toString()),
                    change.before(),
                    stored,
                    url));
        }
    }

    private Optional<String> link(UUID entry) {
        return sync.mirror()
                .rowOf(entry)
                .flatMap(row -> book.sheet(row.tableId()).map(sheet -> sheet.link(row.recordId())));
    }

    private void patiently(Instant written, BooleanSupplier look) {
        boolean recent = attempt.now().isBefore(written.plusSeconds(10));
        sync.patiently(() -> look.getAsBoolean() || !recent);
    }

    private boolean isOverdue(Instant written) {
        return attempt.now().isAfter(written.plus(Journal.PATIENCE));
    }

    private boolean succeeds(String table, Consumer<Sheet> read) {
        Optional<Sheet> sheet = book.sheet(table);
        try {
            sheet.ifPresent(read);
            return sheet.isPresent();
        } catch (FeishuException e) {
            obstacle = book.trouble(e, sheet.orElseThrow());
            return false;
        }
    }
}
