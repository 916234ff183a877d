package dev.steward.finance.feishu;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.steward.connectors.feishu.FeishuException;
import dev.steward.connectors.feishu.FeishuException.Reason;
import dev.steward.connectors.feishu.Records;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Posting;
import dev.steward.finance.feishu.Journal.Batch;
import dev.steward.finance.feishu.Journal.Edit;
import dev.steward.finance.feishu.mirror.Known;
import dev.steward.finance.feishu.mirror.Mirror;
import dev.steward.finance.feishu.mirror.Sync;
import dev.steward.finance.feishu.sheet.Book;
import dev.steward.finance.feishu.sheet.Marker;
import dev.steward.finance.feishu.sheet.RowReader;
import dev.steward.finance.feishu.sheet.RowWriter;
import dev.steward.finance.feishu.sheet.Sheet;
import dev.steward.finance.feishu.sheet.Troubles;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt at sending a posting. It may follow any earlier one, stopped at any point, and sends nothing twice unknowingly. */
final class Sending {
    /** An update whose reply was lost may still be travelling, and must not land on top of a later one. */
    private static final Duration FLIGHT = Duration.ofMinutes(1);

    private static final Duration FULL_MEMORY = Duration.ofMinutes(30);

    private final Book book;
    private final Sync sync;
    private final Posting posting;
    private final Attempt attempt;
    private final Journal journal;
    private final Set<String> justRead = new HashSet<>();
    private @Nullable Refusal obstacle;
    private boolean rejected;
    private boolean overtaken;

    Sending(Book book, Sync sync, Posting posting, Attempt attempt) {
        this.book = book;
        this.sync = sync;
        this.posting = posting;
        this.attempt = attempt;
        this.journal = Journal.of(attempt);
    }

    Delivery run(Predicate<Instant> restoredSince) {
        if (!journal.mayHaveWritten()) {
            journal.edits().clear();
            posting.changes().stream().filter(change -> change.before() != null).forEach(this::planEdit);
        }
        if (obstacle == null && !overtaken) {
            if (restoredSince.test(journal.began())) {
                unsent().keySet().forEach(sheet -> on(sheet.id(), same -> sync.rowsOf(sheet, attempt.operation())));
            }
            unsent().forEach(this::adopt);
        }
        if (obstacle == null && !overtaken) {
            Map.copyOf(journal.batches())
                    .forEach((token, batch) -> on(batch.table(), sheet -> resume(sheet, token, batch)));
            unsent().forEach((sheet, entries) -> on(sheet.id(), same -> create(sheet, entries)));
            Map.copyOf(journal.edits()).forEach((entry, edit) -> on(edit.table(), sheet -> edit(sheet, entry, edit)));
        }
        attempt.note(journal.ended(overtaken, obstacle == null ? null : obstacle.in(attempt.language())));
        if (obstacle == null || overtaken || journal.hasWritten()) {
            return new Delivery.Done();
        }
        return journal.mayHaveWritten()
                ? new Delivery.Unknown(obstacle)
                : rejected ? new Delivery.Rejected(obstacle) : new Delivery.Blocked(obstacle);
    }

    /** Trouble with one table does not hold back another's part. */
    private void on(String table, Consumer<Sheet> step) {
        Sheet sheet = book.sheet(table).orElse(null);
        if (sheet == null) {
            obstacle = Troubles.FEISHU.refusal("feishu_disconnected");
            return;
        }
        try {
            step.accept(sheet);
        } catch (FeishuException e) {
            obstacle = book.trouble(e, sheet);
            rejected = e.reason() == Reason.REJECTED;
        }
    }

    private void planEdit(Change change) {
        UUID id = change.entry().id();
        Mirror mirror = sync.mirror();
        mirror.rowOf(id).ifPresent(row -> on(row.tableId(), sheet -> sync.read(sheet, List.of(row.recordId()))));
        Entry present = mirror.entries().find(id).orElse(null);
        boolean unreadable = present == null && mirror.rowOf(id).isPresent();
        if (unreadable || (!Objects.equals(present, change.before()) && !Objects.equals(present, change.after()))) {
            overtaken = true;
        } else if (present != null && obstacle == null) {
            mirror.rowOf(id)
                    .ifPresent(row -> on(row.tableId(), sheet -> {
                        journal.edits().put(id, editOf(sheet, row, present, change.after()));
                        justRead.add(row.recordId());
                    }));
        }
    }

    /** An entry that no longer belongs in its table is removed from it, once it stands in the other. */
    private static Edit editOf(Sheet sheet, Known row, Entry before, @Nullable Entry after) {
        var reader = new RowReader(sheet);
        Entry was = reader.read(row.cells()).entry();
        if (was == null) {
            throw new FeishuException(Reason.COLUMNS_CHANGED, "");
        }
        if (after == null || !sheet.keeps(before, after)) {
            return new Edit(sheet.id(), row.recordId(), Map.of(), was, null, null, false);
        }
        Map<String, String> patch = new RowWriter(sheet).patch(before, after);
        Map<String, String> cells = new HashMap<>(row.cells());
        cells.putAll(patch);
        return new Edit(
                sheet.id(),
                row.recordId(),
                patch,
                was,
                requireNonNull(reader.read(cells).entry()),
                null,
                false);
    }

    private Map<Sheet, List<Entry>> unsent() {
        Map<Sheet, List<Entry>> unsent = new LinkedHashMap<>();
        for (Change change : posting.changes()) {
            Entry entry = change.after();
            Edit edit = journal.edits().get(change.entry().id());
            if (entry != null
                    && book.hasPlaceFor(entry)
                    && (edit == null || edit.wanted() == null)
                    && journal.batchOf(entry.id()).isEmpty()) {
                book.sheetFor(entry)
                        .ifPresentOrElse(
                                sheet -> unsent.computeIfAbsent(sheet, same -> new ArrayList<>())
                                        .add(entry),
                                () -> obstacle = Troubles.FEISHU.refusal(
                                        "feishu_year_missing", entry.date().getYear()));
            }
        }
        return unsent;
    }

    /** After a restore, the table may have the rows of an operation that this database has never heard of. */
    private void adopt(Sheet sheet, List<Entry> entries) {
        Map<Marker, Entry> wanted = entries.stream().collect(toMap(entry -> marker(entry.id()), entry -> entry));
        List<Known> rows = sync.mirror().marked(sheet, List.copyOf(wanted.keySet())).stream()
                .filter(row -> !row.isGone())
                .toList();
        if (!rows.isEmpty()) {
            List<Entry> found = rows.stream()
                    .flatMap(row -> Marker.in(sheet, row.cells()).stream())
                    .distinct()
                    .map(wanted::get)
                    .toList();
            journal.batches()
                    .put(
                            UUID.randomUUID(),
                            batch(sheet, found)
                                    .with(rows.stream().map(Known::recordId).toList(), attempt.now()));
        }
    }

    private void create(Sheet sheet, List<Entry> entries) {
        // A refusal counts against the quota, so one entry asks for all that wait.
        if (sync.scans()
                .fullAt(sheet)
                .filter(at -> at.plus(FULL_MEMORY).isAfter(attempt.now()))
                .isPresent()) {
            throw new FeishuException(Reason.TABLE_FULL, "");
        }
        for (int from = 0; from < entries.size(); from += Records.MAX_BATCH) {
            List<Entry> some = entries.subList(from, Math.min(entries.size(), from + Records.MAX_BATCH));
            withCurrentColumns(sheet, () -> {
                UUID token = UUID.randomUUID();
                try {
                    send(sheet, token, batch(sheet, some));
                } catch (FeishuException e) {
                    if (!e.mayHaveWritten()) {
                        // No attempt can have written these rows, so the next may use another token, and another table.
                        journal.batches().remove(token);
                    }
                    throw e;
                }
            });
        }
    }

    /** After an unknown outcome: look for the rows, and failing that send them again under the same token. */
    private void resume(Sheet sheet, UUID token, Batch batch) {
        if (batch.records().size() >= batch.rows().size()) {
            return;
        }
        sync.rowsOf(sheet, attempt.operation());
        List<Marker> markers = batch.rows().keySet().stream().map(this::marker).toList();
        List<String> found = sync.mirror().marked(sheet, markers).stream()
                .map(Known::recordId)
                .toList();
        if (!found.isEmpty()) {
            journal.batches().put(token, batch.with(found, batch.hasLanded() ? batch.at() : attempt.now()));
            return;
        }
        if (batch.hasLanded() || attempt.now().isBefore(batch.at())) {
            throw new FeishuException(Reason.REPEATED, "");
        }
        // Should Feishu have forgotten the token, this is what finds the double.
        sync.scans().dueWithin(sheet, Sync.SEARCH_LAG);
        try {
            send(sheet, token, batch);
        } catch (FeishuException e) {
            if (e.reason() == Reason.COLUMNS_CHANGED) {
                sheet.records().columns().reload();
                List<Entry> entries = posting.changes().stream()
                        .map(Change::entry)
                        .filter(entry -> batch.rows().containsKey(entry.id()))
                        .toList();
                journal.batches().put(token, batch(sheet, entries));
            }
            throw e;
        }
    }

    private void send(Sheet sheet, UUID token, Batch batch) {
        journal.batches().put(token, batch);
        attempt.note(journal);
        try {
            List<String> records =
                    sheet.records().create(token, List.copyOf(batch.rows().values()));
            journal.batches().put(token, batch.with(records, attempt.now()));
            sync.scans().setFull(sheet, false);
        } catch (FeishuException e) {
            if (e.reason() == Reason.TABLE_FULL) {
                sync.scans().setFull(sheet, true);
            } else if (e.reason() == Reason.REPEATED) {
                // The rows are most likely there, and a search will show them in time.
                journal.batches().put(token, batch.with(List.of(), attempt.now().plus(Sync.SEARCH_LAG)));
            }
            throw e;
        }
    }

    private Batch batch(Sheet sheet, List<Entry> entries) {
        Map<UUID, Map<String, String>> rows = new LinkedHashMap<>();
        entries.forEach(entry -> rows.put(entry.id(), new RowWriter(sheet).row(entry, marker(entry.id()))));
        return new Batch(sheet.id(), rows, List.of(), attempt.now());
    }

    private void edit(Sheet sheet, UUID entry, Edit edit) {
        if (edit.accepted() || (edit.wanted() == null && !mayLeave(entry))) {
            return;
        }
        if (!justRead.contains(edit.record())) {
            sync.read(sheet, List.of(edit.record()));
        }
        if (edit.find(sheet, sync.mirror()) != Edit.Found.OLD) {
            return;
        }
        Instant earlier = edit.sentAt();
        if (earlier != null && attempt.now().isBefore(earlier.plus(FLIGHT))) {
            throw new FeishuException(Reason.UNKNOWN, "no reply");
        }
        withCurrentColumns(sheet, () -> {
            journal.edits().put(entry, edit.sent(attempt.now(), false));
            attempt.note(journal);
            try {
                if (edit.wanted() == null) {
                    sync.mirror().expectGone(sheet, edit.record());
                    sheet.records().delete(edit.record());
                } else {
                    sheet.records().update(edit.record(), edit.patch());
                }
            } catch (FeishuException e) {
                if (e.reason() != Reason.ROW_MISSING) {
                    journal.edits().put(entry, edit.sent(e.mayHaveWritten() ? attempt.now() : earlier, false));
                    throw e;
                }
            }
            journal.edits().put(entry, edit.sent(attempt.now(), true));
        });
    }

    /** A row that moves to another table is removed only after the new one has been read back. */
    private boolean mayLeave(UUID entry) {
        boolean moves = posting.changes().stream()
                .flatMap(change -> Stream.ofNullable(change.after()))
                .anyMatch(after -> after.id().equals(entry) && book.hasPlaceFor(after));
        return !moves
                || journal.batchOf(entry)
                        .filter(batch -> new ReadBack(book, sync, posting, attempt, journal)
                                .settle(batch)
                                .containsKey(entry))
                        .isPresent();
    }

    private static void withCurrentColumns(Sheet sheet, Runnable write) {
        try {
            write.run();
        } catch (FeishuException e) {
            if (e.reason() != Reason.COLUMNS_CHANGED
                    || !sheet.records().columns().reload()) {
                throw e;
            }
            write.run();
        }
    }

    private Marker marker(UUID entry) {
        return new Marker(attempt.operation(), entry);
    }
}
