package dev.steward.finance.export;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.ledger.Entries;
import dev.steward.finance.ledger.FamilyFund;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Plan;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers {@code finance.export} with a file in the spool, written a page at a time. */
public record Exporter(Platform platform, Supplier<Ledger> ledgers) {
    private static final int PAGE = 5_000;

    public enum Format {
        CSV,
        XLSX,
        BEANCOUNT
    }

    public record Export(
            Format format,
            @Nullable LocalDate from,
            @Nullable LocalDate to) {}

    /** @param file fetch it, once, from {@code /v1/files/} */
    public record Exported(UUID file, Format format, long count) {}

    /** Takes entries oldest first. */
    interface Sheet extends AutoCloseable {
        void add(Entry entry) throws IOException;

        @Override
        void close() throws IOException;
    }

    public Plan.Reply export(Export call, Context context) {
        Ledger ledger = ledgers.get();
        LocalDate from = requireNonNullElse(call.from(), LocalDate.of(1, 1, 1));
        LocalDate to = requireNonNullElse(call.to(), Fields.LATEST);
        if (from.isAfter(to)) {
            throw FINANCE.refusal("invalid_date.order", "from", "to");
        }
        List<Text> lines = new ArrayList<>(
                ledger.refresh(from, to, EnumSet.allOf(Kind.class)).warnings());
        UUID file = UUID.randomUUID();
        long count = platform.database().transaction(snapshot -> {
            snapshot.update("set transaction isolation level repeatable read, read only");
            try (OutputStream output = new java.io.BufferedOutputStream(
                            Files.newOutputStream(platform.spool().resolve(file.toString())));
                    Sheet sheet = open(call.format(), output, ledger.entries().in(snapshot))) {
                return copy(ledger.entries().in(snapshot), from, to, sheet);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        lines.add(0, FINANCE.text("exported", FINANCE.text(count == 1 ? "count.one" : "count.many", count)));
        return new Plan.Answer(Text.lines(lines), new Exported(file, call.format(), count));
    }

    private static Sheet open(Format format, OutputStream output, Entries entries) throws IOException {
        return switch (format) {
            case CSV -> new CsvSheet(output);
            case XLSX -> new XlsxSheet(output);
            case BEANCOUNT -> new BeancountSheet(output, FamilyFund.of(entries, List.of()));
        };
    }

    private static long copy(Entries entries, LocalDate from, LocalDate to, Sheet sheet) throws IOException {
        String oldestFirst = " order by date, seq limit " + PAGE;
        long count = 0;
        List<Entry> page = entries.where("date between ? and ?" + oldestFirst, from, to);
        while (!page.isEmpty()) {
            for (Entry entry : page) {
                sheet.add(entry);
            }
            count += page.size();
            page = entries.where(
                    "date <= ? and (date, seq) > (select date, seq from finance.entry where id = ?)" + oldestFirst,
                    to,
                    page.get(page.size() - 1).id());
        }
        return count;
    }
}
