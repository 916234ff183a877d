package dev.steward.finance.feishu.connect;

import static dev.steward.finance.feishu.sheet.Troubles.FEISHU;

import dev.steward.connectors.feishu.FeishuException;
import dev.steward.connectors.feishu.Records;
import dev.steward.connectors.feishu.Row;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.feishu.FeishuLedger;
import dev.steward.finance.feishu.sheet.Book;
import dev.steward.finance.feishu.sheet.Marker;
import dev.steward.finance.feishu.sheet.Role;
import dev.steward.finance.feishu.sheet.RowWriter;
import dev.steward.finance.feishu.sheet.Sheet;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Delivery;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Verdict;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tries on a real base what Feishu does not document: writes a row, sends it again, reads it back, changes it and
 * removes it. The row has no amount, so that no total ever counts it.
 */
public record Doctor(Platform platform, FeishuLedger feishu) implements Store.Remote<Doctor.Probe> {
    private static final String NAME = "Steward check ✓ 检查";

    public record Probe(String table, UUID token, LocalDate day) {}

    /** @param findings message keys, in order; a step that has one is done */
    record Journal(Set<String> records, Map<String, String> findings) {}

    public Plan plan(Connector.NoArguments call, Context context) {
        Entry sample = sample(context.today());
        return feishu.connections()
                .reload()
                .<Plan>map(book -> {
                    Sheet sheet = book.sheetFor(sample)
                            .orElseThrow(() -> FEISHU.refusal(
                                    "feishu_year_missing", context.today().getYear()));
                    return new Plan.Write<>(this, new Probe(sheet.id(), UUID.randomUUID(), context.today()));
                })
                .orElseGet(() -> new Plan.Answer(FEISHU.text("not_connected"), Map.of()));
    }

    @Override
    public String name() {
        return "finance.doctor";
    }

    @Override
    public Class<Probe> actionType() {
        return Probe.class;
    }

    @Override
    public Text describe(Probe probe) {
        return FEISHU.text("doctor");
    }

    @Override
    public Delivery apply(Probe probe, Attempt attempt) {
        Book book = feishu.connections().book().orElse(null);
        Sheet sheet = book == null ? null : book.sheet(probe.table()).orElse(null);
        if (book == null || sheet == null) {
            return new Delivery.Rejected(FEISHU.refusal("feishu_disconnected"));
        }
        Journal journal = attempt.journal(Journal.class).orElse(new Journal(new HashSet<>(), new LinkedHashMap<>()));
        try {
            examine(sheet, probe, journal, attempt);
            return new Delivery.Done();
        } catch (FeishuException e) {
            Refusal trouble = book.trouble(e, sheet);
            // With a row there, trying again is what removes it, once the fault is mended.
            return journal.records().isEmpty() && !e.mayHaveWritten()
                    ? new Delivery.Rejected(trouble)
                    : new Delivery.Unknown(trouble);
        }
    }

    private void examine(Sheet sheet, Probe probe, Journal journal, Attempt attempt) {
        Records records = sheet.records();
        BiConsumer<String, BooleanSupplier> step = (name, check) -> {
            if (!journal.findings().containsKey(name)) {
                journal.findings().put(name, "doctor." + name + (check.getAsBoolean() ? "" : ".not"));
                attempt.note(journal);
            }
        };
        Map<String, String> cells = new TreeMap<>(
                new RowWriter(sheet).row(sample(probe.day()), new Marker(attempt.operation(), probe.token())));
        cells.put(sheet.require(Role.AMOUNT).id(), "0");
        String name = sheet.require(Role.NAME).id();
        Runnable send = () -> journal.records().addAll(records.create(probe.token(), List.of(cells)));
        BooleanSupplier search = () -> {
            List<Row> rows = records.containing(
                            sheet.require(Role.MARKER).id(), attempt.operation().toString())
                    .rows();
            rows.forEach(row -> journal.records().add(row.id()));
            return !rows.isEmpty();
        };
        step.accept("write", () -> {
            if (attempt.journal(Journal.class).isEmpty() || !search.getAsBoolean()) {
                attempt.note(journal);
                send.run();
            }
            return true;
        });
        step.accept("replay", () -> {
            try {
                send.run();
            } catch (FeishuException e) {
                if (e.reason() != FeishuException.Reason.REPEATED) {
                    throw e;
                }
            }
            return journal.records().size() == 1;
        });
        step.accept(
                "read",
                () -> shows(
                        records,
                        journal,
                        found -> !found.rows().isEmpty()
                                && readsAlike(found.rows().get(0).cells(), cells)));
        step.accept("search", search);
        step.accept("update", () -> {
            journal.records().forEach(id -> records.update(id, Map.of(name, NAME + " 2")));
            return shows(
                    records,
                    journal,
                    found -> found.rows().stream()
                            .anyMatch(row -> (NAME + " 2").equals(row.cells().get(name))));
        });
        step.accept("remove", () -> {
            for (String id : journal.records()) {
                try {
                    records.delete(id);
                } catch (FeishuException e) {
                    if (e.reason() != FeishuException.Reason.ROW_MISSING) {
                        throw e;
                    }
                }
            }
            return shows(records, journal, found -> found.absent().equals(journal.records()));
        });
    }

    private static boolean readsAlike(Map<String, String> read, Map<String, String> sent) {
        return sent.entrySet().stream()
                .allMatch(cell -> cell.getValue()
                        .equals(String.valueOf(read.get(cell.getKey())).replaceFirst("^0\\.0+$", "0")));
    }

    private boolean shows(Records records, Journal journal, Predicate<Records.Found> expected) {
        return feishu.sync().patiently(() -> expected.test(records.get(List.copyOf(journal.records()))));
    }

    @Override
    public Verdict verify(Probe probe, Attempt attempt) {
        Journal journal = attempt.journal(Journal.class).orElseThrow();
        Text text = Text.lines(
                journal.findings().values().stream().map(FEISHU::text).toList());
        boolean sound = Stream.of("read", "update", "remove")
                .allMatch(step -> journal.findings().containsValue("doctor." + step));
        List<Receipt> receipts = journal.records().stream()
                .map(id -> attempt.receipt(FeishuLedger.ID, id, Map.of("name", NAME), null, null))
                .toList();
        return sound ? new Verdict.Verified(text, receipts, null) : new Verdict.Diverged(text, List.of());
    }

    @Override
    public Plan.Write<?> undo(Probe probe, Context context) {
        throw Messages.GATE.refusal("not_undoable");
    }

    private Entry sample(LocalDate day) {
        return Entry.draft(
                        UUID.randomUUID(),
                        Kind.EXPENSE,
                        NAME,
                        BigDecimal.ONE,
                        platform.region().currency(),
                        day)
                .done();
    }
}
