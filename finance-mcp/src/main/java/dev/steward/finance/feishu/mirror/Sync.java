package dev.steward.finance.feishu.mirror;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.steward.connectors.feishu.FeishuException;
import dev.steward.connectors.feishu.FeishuException.Reason;
import dev.steward.connectors.feishu.Field;
import dev.steward.connectors.feishu.Records;
import dev.steward.connectors.feishu.Row;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.feishu.sheet.Role;
import dev.steward.finance.feishu.sheet.RowReader;
import dev.steward.finance.feishu.sheet.Sheet;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Brings the mirror up to date in as few calls as will do. A search is cheap and may be minutes old; a read by id
 * settles whatever a search leaves in doubt. So no row is ever dropped for missing from a search.
 */
public record Sync(Mirror mirror, Scans scans, Clock clock, Consumer<Duration> sleeper) {
    /** How far behind a write a read by id may be. */
    private static final Duration READ_LAG = Duration.ofSeconds(6);

    private static final List<Duration> PAUSES =
            List.of(Duration.ofMillis(500), Duration.ofMillis(1500), Duration.ofSeconds(4));

    /** How far behind a search may be. */
    public static final Duration SEARCH_LAG = Duration.ofMinutes(10);

    /** One call for an unchanged table: its latest changes, whose total betrays any removal. */
    public void changes(Sheet sheet) {
        Instant began = clock.instant();
        Optional<Scans.Last> last = scans.last(sheet);
        if (last.isEmpty() || !tookChanges(sheet, last.get())) {
            takeAll(sheet, sheet.records().all());
        }
        scans.done(sheet, began);
    }

    public void everything(Sheet sheet) {
        Instant began = clock.instant();
        sheet.records().columns().reload();
        takeAll(sheet, sheet.records().all());
        scans.done(sheet, began);
    }

    /** One call, as a rule, for the rows of the days of {@code added}. Those before them show which options exist. */
    public void twins(Sheet sheet, List<Entry> added) {
        LocalDate first = Collections.min(added, comparing(Entry::date)).date();
        LocalDate last = Collections.max(added, comparing(Entry::date)).date();
        var reader = new RowReader(sheet);
        Records.Listing listing = sheet.records()
                .latestBefore(
                        sheet.require(Role.DATE).id(),
                        sheet.midnight(last.plusDays(1)),
                        row -> reader.day(row.cells()).filter(first::isAfter).isPresent());
        Set<String> doubtful = take(sheet, listing.rows(), false).doubtful();
        Set<String> listed = listing.rows().stream().map(Row::id).collect(toSet());
        added.stream()
                .flatMap(entry -> mirror.entries().twinsOf(entry).stream())
                .flatMap(twin -> mirror.rowOf(twin.id()).stream())
                .filter(row -> row.tableId().equals(sheet.id()) && !listed.contains(row.recordId()))
                .forEach(row -> doubtful.add(row.recordId()));
        read(sheet, doubtful);
    }

    /** Looks for the rows that an operation may have written. Finding none proves nothing. */
    public void rowsOf(Sheet sheet, UUID operation) {
        take(
                sheet,
                sheet.records()
                        .containing(sheet.require(Role.MARKER).id(), operation.toString())
                        .rows(),
                false);
    }

    /** Reads rows by id into the mirror, and returns those that are there. */
    public List<Row> read(Sheet sheet, Collection<String> records) {
        if (records.isEmpty()) {
            return List.of();
        }
        List<String> ids = List.copyOf(Set.copyOf(records));
        // Reads take turns, so that a slow one cannot overwrite what a later one has found.
        synchronized (sheet) {
            Records.Found found = sheet.records().get(ids);
            Duration lag = possibleLag(sheet, ids, found);
            if (!lag.isNegative()) {
                sleeper.accept(lag);
                found = sheet.records().get(ids);
            }
            sheet.requireReadable();
            mirror.takeRead(sheet, found);
            if (found.rows().size() + found.absent().size() < ids.size()) {
                throw new FeishuException(Reason.HIDDEN, "");
            }
            return found.rows();
        }
    }

    /** A change can be missing for some seconds. Looking again meanwhile spares the owner a "pending". */
    public boolean patiently(BooleanSupplier look) {
        for (Duration pause : PAUSES) {
            if (look.getAsBoolean()) {
                return true;
            }
            sleeper.accept(pause);
        }
        return look.getAsBoolean();
    }

    /** How much longer a read might be behind, if it contradicts a write that we have only just verified. */
    private Duration possibleLag(Sheet sheet, List<String> ids, Records.Found found) {
        Map<String, Row> shown = found.rows().stream().collect(toMap(Row::id, row -> row));
        return mirror.rows(sheet, ids).values().stream()
                .filter(known -> found.absent().contains(known.recordId())
                        ? !known.isGone()
                        : shown.containsKey(known.recordId()) && known.tiesWith(shown.get(known.recordId())))
                .flatMap(known -> Stream.ofNullable(known.writtenAt()))
                .map(written -> Duration.between(clock.instant(), written.plus(READ_LAG)))
                .max(Comparator.naturalOrder())
                .orElse(READ_LAG.negated());
    }

    private boolean tookChanges(Sheet sheet, Scans.Last last) {
        Optional<Field> modified = sheet.field(Role.MODIFIED);
        if (modified.isEmpty() || !last.format().equals(sheet.format())) {
            return false;
        }
        Instant second = last.at().truncatedTo(ChronoUnit.SECONDS);
        Records.Listing listing;
        try {
            listing = sheet.records()
                    .latest(modified.get().id(), row -> row.modified().isBefore(second) && wasListed(sheet, row));
        } catch (FeishuException e) {
            if (e.reason() == Reason.COLUMNS_CHANGED) {
                return false;
            }
            throw e;
        }
        if (listing.complete()) {
            takeAll(sheet, listing);
            return true;
        }
        Mirror.Taken taken = take(sheet, listing.rows(), false);
        if (!last.format().equals(sheet.format())
                || listing.total() != mirror.countListed(sheet) + taken.removedButListed()) {
            return false;
        }
        taken.doubtful().addAll(mirror.unlisted(sheet));
        read(sheet, taken.doubtful());
        return true;
    }

    private boolean wasListed(Sheet sheet, Row row) {
        return mirror.rows(sheet, List.of(row.id())).values().stream()
                .anyMatch(known -> known.listed() && known.modified().equals(row.modified()));
    }

    private void takeAll(Sheet sheet, Records.Listing listing) {
        boolean anew = scans.last(sheet)
                .filter(last -> last.format().equals(sheet.format()))
                .isEmpty();
        Set<String> doubtful = take(sheet, listing.rows(), anew).doubtful();
        mirror.unlistAllBut(sheet, listing.rows());
        doubtful.addAll(mirror.unlisted(sheet));
        List<Row> standing = read(sheet, doubtful);
        Instant longAgo = clock.instant().minus(SEARCH_LAG);
        if (listing.rows().isEmpty()
                && standing.stream().anyMatch(row -> row.created().isBefore(longAgo))) {
            throw new FeishuException(Reason.HIDDEN, "");
        }
    }

    private Mirror.Taken take(Sheet sheet, List<Row> rows, boolean anew) {
        sheet.requireReadable();
        Mirror.Taken taken = mirror.takeListed(sheet, rows, anew);
        if (taken.edited() && !anew) {
            sheet.records().columns().distrust();
        }
        return taken;
    }
}
