package dev.steward.finance.statement;

import static dev.steward.finance.statement.read.Statement.STATEMENT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.bulk.Link;
import dev.steward.finance.bulk.Step;
import dev.steward.finance.category.Categories;
import dev.steward.finance.currency.Rates;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Wording;
import dev.steward.finance.ledger.Ledger;
import dev.steward.finance.statement.Candidate.Fate;
import dev.steward.finance.statement.read.Choices;
import dev.steward.finance.statement.read.Cue;
import dev.steward.finance.statement.read.Row;
import dev.steward.finance.statement.read.Statement;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.language.Lexer;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** One file held against the ledger. Every row gets a fate. */
final class Reconciliation {
    /** How long after a purchase its refund is looked for. */
    private static final int REFUND_DAYS = 180;

    final List<Candidate> candidates = new ArrayList<>();
    final List<Step> steps = new ArrayList<>();
    final LocalDate from;
    final LocalDate to;

    private final Platform platform;
    private final Ledger ledger;
    private final Choices choices;
    private final Currency unstated;
    private final IdentityHashMap<Statement, List<Candidate>> byStatement = new IdentityHashMap<>();
    private final List<Statement> statements;

    Reconciliation(List<Statement> statements, Platform platform, Ledger ledger, Choices choices) {
        this.statements = statements;
        this.platform = platform;
        this.ledger = ledger;
        this.choices = choices;
        this.unstated = choices.given("currency")
                .map(Money::currency)
                .orElse(platform.region().currency());
        for (Statement statement : statements) {
            byStatement.put(statement, candidatesOf(statement));
        }
        List<LocalDate> days = candidates.stream()
                .filter(Candidate::isOpen)
                .map(Candidate::date)
                .sorted()
                .toList();
        this.from = (days.isEmpty() ? platform.today() : days.get(0)).minusDays(Matching.MOST_DAYS_LATER);
        this.to = (days.isEmpty() ? platform.today() : days.get(days.size() - 1)).plusDays(Matching.MOST_DAYS_LATER);
    }

    Currency unstated() {
        return unstated;
    }

    /**
     * A row is known by what stays the same from one export to the next: not its id, which a spreadsheet cuts short, nor
     * its status. N rows that are alike stay N, each by its place among them.
     */
    private List<Candidate> candidatesOf(Statement statement) {
        UUID source = UUID.nameUUIDFromBytes(statement.source().getBytes(UTF_8));
        Map<String, Integer> seen = new HashMap<>();
        List<Candidate> own = new ArrayList<>();
        for (Row row : statement.rows()) {
            if (row.date != null
                    && (row.date.isBefore(Fields.EARLIEST)
                            || row.date.isAfter(platform.today().plusYears(1)))) {
                throw STATEMENT.refusal(
                        "unreadable_file.row", row.line, Wording.FINANCE.text("invalid_date.range", row.date));
            }
            String who = Cue.fold(row.party.isEmpty() ? row.detail : row.party).replaceAll("[^\\p{L}\\d]", "");
            String identity = row.exported.getOrDefault("id", "")
                    + String.join(
                            "|",
                            statement.source(),
                            String.valueOf(row.date),
                            row.time,
                            row.amount.stripTrailingZeros().toPlainString(),
                            row.flow.name(),
                            who);
            UUID key = UUID.nameUUIDFromBytes((identity + "|" + seen.merge(identity, 1, Integer::sum)).getBytes(UTF_8));
            own.add(new Candidate(candidates.size() + own.size() + 1, row, key, source, statement.holder(), unstated));
        }
        candidates.addAll(own);
        return own;
    }

    /** @param booked whether to go on to entries, which takes exchange rates and an answer to every doubt */
    void run(boolean booked, Locale language) {
        List<Link> known =
                links("row", candidates.stream().map(candidate -> candidate.key).toList());
        Set<UUID> done = known.stream().map(Link::row).collect(toCollection(HashSet::new));
        Set<String> exported = exportedIds();
        candidates.stream()
                .filter(candidate -> candidate.isOpen()
                        && (done.contains(candidate.key)
                                || exported.contains(candidate.row.exported.getOrDefault("id", ""))))
                .forEach(candidate -> candidate.fate = Fate.ALREADY_IMPORTED);
        if (candidates.stream().noneMatch(Candidate::isOpen)) {
            return;
        }
        categorise();
        List<Entry> entries = neighbours();
        var matching = new Matching(
                entries,
                links("entry", entries.stream().map(Entry::id).toList()).stream()
                        .collect(groupingBy(Link::entry)),
                ledger.entries().recurring(from, to));
        known.forEach(matching::reserve);
        var booking = new Booking(
                platform.region().currency(), ledger.categories(), new Rates(platform), choices, language, entries);
        for (Statement statement : statements) {
            List<Candidate> rows = requireNonNull(byStatement.get(statement));
            // Two files of one archive may overlap.
            rows.stream()
                    .filter(row -> row.isOpen() && !done.add(row.key))
                    .forEach(row -> row.fate = Fate.ALREADY_IMPORTED);
            matching.match(rows);
            rows.stream().filter(row -> row.fate == Fate.DOUBTFUL).forEach(row -> settle(row, booked));
            if (booked) {
                book(rows, statement.title(), booking, matching);
            }
        }
    }

    /** The entries that a row could match or refund. All those of its days might not fit in memory. */
    private List<Entry> neighbours() {
        List<Candidate> open = candidates.stream().filter(Candidate::isOpen).toList();
        Set<String> refunded = open.stream()
                .filter(row -> row.fate == Fate.REFUND)
                .map(row -> Lexer.key(row.name))
                .collect(toSet());
        List<Map.Entry<LocalDate, BigDecimal>> payments = open.stream()
                .flatMap(row -> Stream.concat(
                                Stream.of(row.amount()),
                                Stream.ofNullable(row.row.original).map(Row.Paid::amount))
                        .map(amount -> Map.entry(row.date(), amount)))
                .toList();
        int margin = refunded.isEmpty() ? 0 : REFUND_DAYS;
        return ledger.entries()
                .where(
                        """
            date between ? and ? and (original_amount is not null or offsets is not null or name_key = any (?) or (date, amount) in (
                select day + gap, paid from unnest(?::date[], ?::numeric[]) payment(day, paid), generate_series(-%1$d, %1$d) gap))
            order by date, seq""".formatted(Matching.MOST_DAYS_LATER),
                        from.minusDays(margin),
                        to.plusDays(margin),
                        refunded,
                        payments.stream().map(Map.Entry::getKey).toList(),
                        payments.stream().map(Map.Entry::getValue).toList());
    }

    private void book(List<Candidate> rows, String account, Booking booking, Matching matching) {
        for (Candidate row : rows.stream()
                .sorted(comparing(each -> each.fate == Fate.REFUND))
                .toList()) {
            if (row.fate == Fate.MATCHED) {
                Entry twin = requireNonNull(row.twin);
                steps.add(new Step(
                        booking.amend(row, twin).orElse(null),
                        new Link(row.key, twin.id(), row.source, row.channel()),
                        false));
            } else if (row.isOpen()) {
                Entry entry = booking.entry(row, account);
                var link = new Link(row.key, entry.id(), row.source, row.channel());
                steps.add(new Step(Change.adding(entry), link, false));
                if (statements.size() > 1) {
                    matching.add(entry, link);
                }
            } else {
                continue;
            }
            booking.fee(row).ifPresent(fee -> steps.add(new Step(Change.adding(fee), null, false)));
        }
        mergeAmendments();
    }

    /** An entry that one account of the file adds and the next amends is added as amended. */
    private void mergeAmendments() {
        Map<UUID, Integer> firstChange = new HashMap<>();
        for (int i = 0; i < steps.size(); i++) {
            Change change = steps.get(i).change();
            Integer first = change == null
                    ? null
                    : firstChange.putIfAbsent(change.entry().id(), i);
            if (change != null && first != null) {
                Step earlier = steps.get(first);
                steps.set(
                        first,
                        new Step(
                                new Change(requireNonNull(earlier.change()).before(), change.after()),
                                earlier.link(),
                                false));
                steps.set(i, new Step(null, steps.get(i).link(), false));
            }
        }
    }

    private void settle(Candidate row, boolean mustAnswer) {
        String field = "row_" + row.number;
        Optional<String> answer = choices.given(field)
                .or(() -> choices.given("rows"))
                .or(() -> choices.anyOf("all_same", "all_new"))
                .map(given -> given.replace("all_", ""))
                .filter(Set.of("same", "new")::contains);
        if (answer.isPresent()) {
            row.fate = answer.get().equals("same") ? Fate.MATCHED : row.asNew();
        } else if (mustAnswer) {
            long open = candidates.stream()
                    .filter(other -> other.fate == Fate.DOUBTFUL)
                    .count();
            List<Ask.Choice> options = Stream.of("same", "new", "all_same", "all_new")
                    .limit(open > 1 ? 4 : 2)
                    .map(option -> new Ask.Choice(option, STATEMENT.text("option." + option, open)))
                    .toList();
            Wording wording = ledger.wording();
            throw new Ask(
                    field,
                    STATEMENT.text(
                            Matching.isTransfer(row, requireNonNull(row.twin)) ? "ask.transfer" : "ask.same",
                            row.name,
                            Money.formatForeign(row.amount(), row.currency),
                            wording.day(row.date()),
                            wording.entry(row.twin)),
                    options);
        }
    }

    /** The owner's corrections, then their history, then the vocabulary, as for a typed entry. */
    private void categorise() {
        Categories categories = ledger.categories();
        List<Candidate> open = candidates.stream().filter(Candidate::isOpen).toList();
        Map<String, String> keys =
                open.stream().map(row -> row.name).distinct().collect(toMap(name -> name, Lexer::key));
        Map<Boolean, Map<String, List<String>>> usual = new HashMap<>();
        open.stream()
                .collect(partitioningBy(row -> row.kind == Kind.INCOME, mapping(row -> keys.get(row.name), toSet())))
                .forEach((income, names) -> usual.put(income, ledger.entries().usualCategories(names, income)));
        Map<List<Object>, Optional<String>> suggested = new HashMap<>();
        for (Candidate row : open) {
            List<String> allowed = categories.of(row.kind);
            row.category =
                    usual
                            .getOrDefault(row.kind == Kind.INCOME, Map.of())
                            .getOrDefault(keys.get(row.name), List.of())
                            .stream()
                            .filter(allowed::contains)
                            .findFirst()
                            .or(() -> Stream.of(row.name, row.row.detail, row.row.label)
                                    .filter(text -> !text.isEmpty() && !allowed.isEmpty())
                                    .flatMap(text -> suggested
                                            .computeIfAbsent(
                                                    List.of(text, row.kind), key -> categories.suggest(text, row.kind))
                                            .stream())
                                    .findFirst())
                            .orElse(null);
        }
    }

    private Set<String> exportedIds() {
        List<String> ids = candidates.stream()
                .map(candidate -> candidate.row.exported.getOrDefault("id", ""))
                .filter(id -> id.length() == 36 && id.matches("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"))
                .toList();
        return Set.copyOf(platform.database()
                .list("select id from finance.entry where id = any (?::uuid[])", row -> row.getString(1), ids));
    }

    private List<Link> links(String column, List<UUID> ids) {
        return platform.database()
                .list(
                        "select * from finance.link where " + column + " = any (?::uuid[])",
                        row -> new Link(
                                row.getObject("row", UUID.class),
                                row.getObject("entry", UUID.class),
                                row.getObject("source", UUID.class),
                                Json.constant(Link.Channel.class, row.getString("channel"))),
                        ids);
    }
}
