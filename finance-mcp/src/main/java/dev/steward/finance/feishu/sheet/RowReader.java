package dev.steward.finance.feishu.sheet;

import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Scope;
import dev.steward.kit.language.Lexer;
import dev.steward.policy.json.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Currency;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A row's cells as an entry. Nothing is guessed: what cannot be read is a problem, and never zero. */
public record RowReader(Sheet sheet) {
    /** A row has no id of its own to give. */
    private static final UUID NO_ID = new UUID(0, 0);

    private static final Pattern TAG = Pattern.compile("\\s*[#＃](\\p{L}[^\\s#＃]*)");
    private static final Pattern TYPED_AMOUNT = Pattern.compile(
            "([-+]?)\\s*[¥$€£]?\\s*(-?(?:\\d{1,15}|\\d{1,3}(?:,\\d{3}){1,4})(?:\\.\\d{1,20})?)\\s*(?:元|块|rmb)?");
    private static final int LONGEST_TEXT = 200;

    /** A blank row has neither. A problem is a message key. */
    public record Result(@Nullable Entry entry, @Nullable String problem) {}

    public Result read(Map<String, String> cells) {
        String out = sheet.cell(cells, Role.AMOUNT).strip();
        String in = sheet.cell(cells, Role.INCOME);
        if (out.isEmpty() && in.isEmpty()) {
            return new Result(null, text(cells, Role.NAME) == null ? null : "no_amount");
        }
        Currency currency = currency(cells).orElse(null);
        if (currency == null) {
            return new Result(null, "currency");
        }
        BigDecimal paid = amount(out).map(value -> Money.round(value, currency)).orElse(null);
        BigDecimal received =
                amount(in).map(value -> Money.round(value, currency)).orElse(null);
        if (paid == null || received == null || (paid.signum() != 0 && received.signum() != 0)) {
            return new Result(null, "amount");
        }
        if (paid.signum() == 0 && received.signum() == 0) {
            return new Result(null, null);
        }
        Optional<LocalDate> day = day(cells);
        Optional<Kind> kind = kind(cells, paid, received);
        if (day.isEmpty() || kind.isEmpty()) {
            return new Result(null, day.isEmpty() ? "date" : "kind");
        }
        var draft = Entry.draft(NO_ID, kind.get(), "", paid.add(received).abs(), currency, day.get());
        describe(draft, cells);
        if (sheet.layout().holds() == Layout.Holds.FUND) {
            draft.account = draft.kind == Kind.EXPENSE ? Entry.FAMILY_FUND : null;
            draft.toAccount = draft.kind == Kind.EXPENSE ? null : Entry.FAMILY_FUND;
            draft.kind = Kind.TRANSFER;
            draft.scope = Scope.FAMILY;
        }
        draft.category = draft.kind == Kind.TRANSFER ? null : draft.category;
        return new Result(draft.done(), null);
    }

    public Optional<LocalDate> day(Map<String, String> cells) {
        return Optional.of(sheet.cell(cells, Role.DATE))
                .filter(millis -> millis.matches("-?\\d{1,13}"))
                .map(millis -> LocalDate.ofInstant(Instant.ofEpochMilli(Long.parseLong(millis)), sheet.zone()));
    }

    /** The figure in the amount column, with its sign. */
    public Optional<BigDecimal> figure(Map<String, String> cells) {
        return amount(sheet.cell(cells, Role.AMOUNT).strip());
    }

    public Optional<Kind> statedKind(Map<String, String> cells) {
        return sheet.meaning(Role.KIND, sheet.cell(cells, Role.KIND)).map(kind -> Json.constant(Kind.class, kind));
    }

    private Optional<Kind> kind(Map<String, String> cells, BigDecimal paid, BigDecimal received) {
        Kind stated = statedKind(cells).orElse(null);
        if (stated == null && !sheet.cell(cells, Role.KIND).isBlank()) {
            return Optional.empty();
        }
        Layout layout = sheet.layout();
        boolean negative = paid.add(received).signum() < 0;
        if (layout.holds() == Layout.Holds.FUND) {
            boolean twoColumns = sheet.field(Role.INCOME).isPresent();
            if (stated == Kind.EXPENSE || negative || (twoColumns && paid.signum() > 0)) {
                return Optional.of(Kind.EXPENSE);
            }
            return stated == null || stated == Kind.INCOME || twoColumns ? Optional.of(Kind.INCOME) : Optional.empty();
        }
        if (stated == null
                && layout.holds() == Layout.Holds.SPENDING
                && !Terms.mentions("kind.expense", layout.name())) {
            stated = kindOfCategory(sheet.cell(cells, Role.CATEGORY)).orElse(null);
        }
        if (stated != null && stated != Kind.EXPENSE && stated != Kind.INCOME) {
            return Optional.of(stated);
        }
        if (received.signum() != 0 || stated == Kind.INCOME || layout.holds() == Layout.Holds.INCOME) {
            return Optional.of(Kind.INCOME).filter(income -> !negative);
        }
        boolean signed = layout.signs() == Layout.Signs.SIGNED;
        if (negative == signed) {
            return Optional.of(Kind.EXPENSE);
        }
        boolean income = signed
                && stated == null
                && sheet.field(Role.INCOME).isEmpty()
                && !Terms.mentions("kind.refund", sheet.cell(cells, Role.NAME));
        return Optional.of(income ? Kind.INCOME : Kind.REFUND);
    }

    /** With no kind column, people file a salary or a card repayment under a category of that name. */
    private Optional<Kind> kindOfCategory(String cell) {
        String label = sheet.label(Role.CATEGORY, cell);
        return Terms.best("kind", Kind.values(), label)
                .filter(kind -> kind != Kind.EXPENSE && Terms.names("kind." + Json.name(kind), label))
                .or(() -> sheet.meaning(Role.CATEGORY, cell)
                        .filter(id -> id.equals("salary") || id.equals("bonus") || id.equals("freelance"))
                        .map(id -> Kind.INCOME));
    }

    private void describe(Entry.Draft draft, Map<String, String> cells) {
        draft.category = sheet.meaning(Role.CATEGORY, sheet.cell(cells, Role.CATEGORY))
                .map(RowReader::shortened)
                .orElse(null);
        draft.trip = text(cells, Role.TRIP);
        draft.account = text(cells, Role.ACCOUNT);
        draft.note = Optional.of(sheet.label(Role.NOTE, sheet.cell(cells, Role.NOTE)))
                .filter(note -> !note.isEmpty())
                .orElse(null);
        String family = sheet.cell(cells, Role.FAMILY);
        boolean shared = family.equals("true")
                || sheet.meaning(Role.FAMILY, family)
                        .filter(Json.name(Scope.FAMILY)::equals)
                        .isPresent();
        draft.scope = shared ? Scope.FAMILY : Scope.PERSONAL;
        String name = requireNonNullElse(text(cells, Role.NAME), "");
        Matcher tag = TAG.matcher(name);
        if (sheet.field(Role.TRIP).isEmpty() && tag.find()) {
            draft.trip = tag.group(1).replace('_', ' ');
            name = tag.replaceFirst("").strip();
        }
        draft.name = name.isEmpty() ? requireNonNullElse(text(cells, Role.CATEGORY), "—") : name;
    }

    private Optional<Currency> currency(Map<String, String> cells) {
        String label = text(cells, Role.CURRENCY);
        return label == null ? Optional.of(sheet.currency()) : currencyNamed(label);
    }

    static Optional<Currency> currencyNamed(String label) {
        return Vocabulary.read(label).tokens().stream()
                .map(token -> token.value("currency"))
                .filter(code -> code.matches("[A-Z]{3}"))
                .findFirst()
                .map(Currency::getInstance)
                .or(() -> Currency.getAvailableCurrencies().stream()
                        .filter(known -> known.getCurrencyCode().equalsIgnoreCase(label)
                                && known.getDefaultFractionDigits() >= 0)
                        .findAny());
    }

    private Optional<BigDecimal> amount(String cell) {
        if (cell.isEmpty()) {
            return Optional.of(BigDecimal.ZERO);
        }
        Matcher typed = TYPED_AMOUNT.matcher(Lexer.key(cell));
        return typed.matches()
                ? Optional.of(new BigDecimal(typed.group(2).replace(",", "")))
                        .map(value -> typed.group(1).equals("-") ? value.negate() : value)
                : Optional.empty();
    }

    private @Nullable String text(Map<String, String> cells, Role role) {
        String label = sheet.label(role, sheet.cell(cells, role));
        return label.isEmpty() ? null : shortened(label);
    }

    private static String shortened(String text) {
        return text.substring(
                0, text.offsetByCodePoints(0, Math.min(LONGEST_TEXT, text.codePointCount(0, text.length()))));
    }
}
