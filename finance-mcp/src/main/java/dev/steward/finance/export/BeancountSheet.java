package dev.steward.finance.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Scope;
import dev.steward.finance.ledger.FamilyFund;
import dev.steward.finance.loan.Dealing;
import dev.steward.policy.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Double entry for Beancount. Each account is opened on the day of its first use. */
final class BeancountSheet implements Exporter.Sheet {
    private static final String ELSEWHERE = "Assets:Transfers";

    private final Writer writer;
    private final Set<String> opened = new HashSet<>();

    private final FamilyFund fund;

    BeancountSheet(OutputStream output, FamilyFund fund) {
        this.fund = fund;
        writer = new OutputStreamWriter(output, UTF_8);
    }

    @Override
    public void add(Entry entry) throws IOException {
        boolean fromTheFund = fund.bears(entry);
        String held = asset(fromTheFund ? Entry.FAMILY_FUND : entry.account());
        String spent = account("Expenses", entry.category(), "Uncategorised");
        List<String> debitThenCredit = switch (entry.kind()) {
            case EXPENSE -> List.of(spent, held);
            case REFUND, REIMBURSEMENT -> List.of(held, spent);
            case INCOME -> List.of(held, account("Income", entry.category(), "Uncategorised"));
            case TRANSFER -> transfer(entry);
        };
        for (String account : debitThenCredit) {
            if (opened.add(account)) {
                writer.write(entry.date() + " open " + account + "\n\n");
            }
        }
        writer.write(entry.date() + " * " + quoted(entry.name()) + "\n");
        Entry.Original original = entry.original();
        meta("id", entry.id());
        meta("kind", entry.kind().isReturn() ? Json.name(entry.kind()) : null);
        meta("scope", entry.scope() == Scope.FAMILY ? "family" : null);
        meta("account", fromTheFund ? entry.account() : null);
        meta("trip", entry.trip());
        meta("note", entry.note());
        meta("offsets", entry.offsets());
        meta(
                "original",
                original == null
                        ? null
                        : original.amount() + " " + original.currency() + " @ "
                                + original.rate().toPlainString());
        String amount = entry.amount().toPlainString() + " " + entry.currency();
        writer.write(
                "  %s  %s\n  %s  -%s\n\n".formatted(debitThenCredit.get(0), amount, debitThenCredit.get(1), amount));
    }

    /** A loan, and whatever else has only one side among the owner's accounts, has the other in {@link #ELSEWHERE}. */
    private static List<String> transfer(Entry entry) {
        if (entry.movesFamilyFund() || (entry.account() != null && entry.toAccount() != null)) {
            return List.of(asset(entry.toAccount()), asset(entry.account()));
        }
        if (Dealing.cameIn(entry.name())) {
            return List.of(asset(entry.toAccount() == null ? entry.account() : entry.toAccount()), ELSEWHERE);
        }
        return List.of(entry.toAccount() == null ? ELSEWHERE : asset(entry.toAccount()), asset(entry.account()));
    }

    private static String asset(@Nullable String name) {
        return account("Assets", name, "Unassigned");
    }

    private void meta(String key, @Nullable Object value) throws IOException {
        if (value != null) {
            writer.write("  " + key + ": " + quoted(value.toString()) + "\n");
        }
    }

    /** A component holds letters, digits and dashes, and starts with a capital or a digit. */
    private static String account(String root, @Nullable String name, String otherwise) {
        String plain = requireNonNullElse(name, "")
                .replaceAll("[^\\p{L}\\p{Nd}]+", "-")
                .replaceAll("^-|-$", "");
        if (plain.isEmpty()) {
            return root + ":" + otherwise;
        }
        char first = Character.toUpperCase(plain.charAt(0));
        return root + ":" + (first < 128 ? first + plain.substring(1) : "X-" + plain);
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    @Override
    public void close() throws IOException {
        writer.flush();
    }
}
