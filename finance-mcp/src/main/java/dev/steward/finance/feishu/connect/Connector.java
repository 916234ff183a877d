package dev.steward.finance.feishu.connect;

import static dev.steward.finance.feishu.sheet.Troubles.FEISHU;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.steward.connectors.feishu.Bitable;
import dev.steward.connectors.feishu.Feishu;
import dev.steward.connectors.feishu.FeishuException;
import dev.steward.connectors.feishu.Field;
import dev.steward.connectors.feishu.Link;
import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.entry.Change;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Money;
import dev.steward.finance.entry.Posting;
import dev.steward.finance.feishu.FeishuLedger;
import dev.steward.finance.feishu.Outlook;
import dev.steward.finance.feishu.sheet.Book;
import dev.steward.finance.feishu.sheet.Connection;
import dev.steward.finance.feishu.sheet.Credentials;
import dev.steward.finance.feishu.sheet.Role;
import dev.steward.finance.feishu.sheet.Troubles;
import dev.steward.finance.ledger.Ledger;
import dev.steward.finance.ledger.LocalLedger;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.language.Lexer;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import dev.steward.policy.tool.Plan;
import java.util.ArrayList;
import java.util.Currency;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Plans connecting a base, leaving it, and moving the local ledger's entries into it. */
public record Connector(Platform platform, FeishuLedger feishu, LocalLedger local, Setup setup) {
    private static final int MOST_MOVED = 2_000;

    public record NoArguments() {}

    public Plan connect(Connect call, Context context) {
        Optional<Book> current = feishu.connections().reload();
        Link link = Optional.ofNullable(call.link())
                .or(() -> current.map(book -> book.connection().link()))
                .flatMap(Link::in)
                .orElseThrow(() -> FEISHU.refusal("invalid_argument.link"));
        Credentials credentials = current.map(
                        book -> Credentials.unseal(book.connection().credentials(), platform.keys()))
                .orElse(new Credentials(Map.of(), Map.of()))
                .under(platform.settings())
                .with(Credentials.URL, call.url())
                .with(Credentials.APP_ID, call.appId())
                .with(Credentials.APP_SECRET, call.appSecret());
        Feishu.App app = credentials.app(link.site());
        try {
            Bitable base = new Feishu(app, platform.clock())
                    .open(link)
                    .orElseThrow(() -> FEISHU.refusal("invalid_argument.not_a_base"));
            Bitable.About about = base.about();
            Optional<Book> same = current.filter(book -> book.base().token().equals(base.token()));
            var connection = new Connection(
                    UUID.randomUUID(),
                    link.site(),
                    base.token(),
                    Arguments.plain(about.name()),
                    about.zone().orElse(platform.region().zone()),
                    platform.region().currency(),
                    credentials.seal(platform.keys()),
                    platform.clock().instant(),
                    same.map(book -> book.connection().tables()).orElse(List.of()),
                    same.map(book -> book.connection().leftOut()).orElse(List.of()));
            Survey survey = Survey.of(base, connection, call, link);
            Currency currency = currency(survey, current);
            if (!currency.equals(connection.currency())) {
                survey = Survey.of(base, connection.in(currency), call, link);
            }
            return propose(call, survey, current, context.language());
        } catch (FeishuException e) {
            throw Troubles.of(e, app, link.site() + (link.isWiki() ? "/wiki/" : "/base/") + link.token());
        }
    }

    private Plan propose(Connect call, Survey survey, Optional<Book> current, Locale language) {
        Connection connection = survey.connection;
        Currency currency = connection.currency();
        List<Text> lines =
                new ArrayList<>(List.of(FEISHU.text("connect", connection.name(), currency, connection.zone())));
        List<Blueprint> blueprints = new ArrayList<>();
        for (Survey.Found found : survey.found) {
            blueprints.add(found.blueprint());
            lines.addAll(ProposalText.of(found, currency));
        }
        Set<String> names = survey.tables.stream().map(Bitable.Table::name).collect(toCollection(HashSet::new));
        boolean none = survey.found.stream().noneMatch(found -> found.sheet().takes(Kind.EXPENSE));
        if (Boolean.TRUE.equals(call.create()) || (none && survey.isBlank())) {
            String name = Tables.nameAfter(String.valueOf(platform.today().getYear()), null, names);
            blueprints.add(Blueprint.fresh(
                    name,
                    local.categories(),
                    currency,
                    Lexer.languageOf(connection.name()).orElse(language)));
            lines.add(ProposalText.ofNew(blueprints.get(blueprints.size() - 1)));
        } else if (none) {
            throw FEISHU.refusal("no_ledger_table", Text.lines(survey.skipped));
        } else {
            var book = new Book(
                    connection,
                    Credentials.appOf(connection, platform),
                    survey.base,
                    survey.found.stream().map(Survey.Found::sheet).toList());
            for (Outlook.Need need : new Outlook(book, feishu.sync(), platform).needs(feishu.waiting())) {
                Survey.Found model = survey.found.stream()
                        .filter(found -> found.sheet() == need.after())
                        .findAny()
                        .orElseThrow();
                String name = Tables.nameAfter(need.after().layout().name(), need.year(), names);
                names.add(name);
                blueprints.add(model.blueprint().successor(name, need.year(), model.fields()));
                lines.add(ProposalText.ofNew(blueprints.get(blueprints.size() - 1)));
                List<Field> uncopied = model.fields().stream()
                        .filter(field -> field.type() == Field.Type.OTHER)
                        .toList();
                lines.addAll(
                        uncopied.isEmpty()
                                ? List.of()
                                : List.of(FEISHU.text("uncopied", ProposalText.names(uncopied))));
            }
        }
        lines.addAll(survey.skipped);
        return plan(connection.with(List.of(), survey.leftOut), blueprints, Text.lines(lines), current, language);
    }

    /** The amount column's, if it has one and nothing is recorded in another yet. */
    private Currency currency(Survey survey, Optional<Book> current) {
        Currency own = platform.region().currency();
        Currency stated = survey.found.stream()
                .filter(found -> found.blueprint().layout().receives())
                .sorted(comparingInt(
                        found -> -requireNonNullElse(found.blueprint().layout().year(), 0)))
                .flatMap(found -> found.sheet().field(Role.AMOUNT).map(Field::currency).stream())
                .findFirst()
                .map(Money::currency)
                .orElse(own);
        if (!stated.equals(own) && (current.isPresent() || local.entries().count() > 0)) {
            throw FEISHU.refusal("other_currency", stated, own);
        }
        return stated;
    }

    public Plan disconnect(NoArguments call, Context context) {
        Optional<Book> current = feishu.connections().reload();
        return current.isEmpty()
                ? new Plan.Answer(FEISHU.text("not_connected"), Map.of())
                : plan(
                        null,
                        List.of(),
                        FEISHU.text("disconnect", current.get().connection().name()),
                        current,
                        context.language());
    }

    private Plan plan(
            @Nullable Connection connection,
            List<Blueprint> tables,
            Text summary,
            Optional<Book> current,
            Locale language) {
        UUID replaces = current.map(book -> book.connection().id()).orElse(null);
        return new Plan.Write<>(setup, new Setup.Action(replaces, connection, tables, summary.in(language)));
    }

    /** An entry leaves the local ledger at the moment that its row is verified, so it moves once. */
    public Plan move(NoArguments call, Context context) {
        if (feishu.connections().reload().isEmpty()) {
            throw FEISHU.refusal("feishu_disconnected");
        }
        Ledger.Freshness freshness = feishu.refresh(Fields.EARLIEST, Fields.LATEST, EnumSet.allOf(Kind.class));
        if (freshness.stale()) {
            throw new Refusal("ledger_unreachable", Text.lines(freshness.warnings()));
        }
        List<Entry> entries =
                local.entries().where("""
                currency = ? and not exists (
                    select from finance.entry twin where twin.ledger = ? and twin.written_by is null
                    and (twin.name_key, twin.date, twin.amount, twin.kind) = (entry.name_key, entry.date, entry.amount, entry.kind))
                order by seq limit ?""", platform.region().currency().toString(), FeishuLedger.ID, MOST_MOVED);
        if (entries.isEmpty()) {
            long left = local.entries().count();
            return new Plan.Answer(FEISHU.text(left == 0 ? "moved.all" : "moved.rest", left), Map.of("left", left));
        }
        Set<UUID> moving = entries.stream().map(Entry::id).collect(toSet());
        List<Change> changes = entries.stream()
                .map(entry -> entry.with(draft -> {
                    UUID purchase = draft.offsets;
                    boolean follows = purchase != null
                            && (moving.contains(purchase)
                                    || feishu.entries().find(purchase).isPresent());
                    draft.offsets = follows ? purchase : null;
                }))
                .map(Change::adding)
                .toList();
        return feishu.write(Posting.of(changes, Posting.Purpose.MOVE, context.caller()));
    }
}
