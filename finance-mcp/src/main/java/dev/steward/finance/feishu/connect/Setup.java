package dev.steward.finance.feishu.connect;

import static dev.steward.finance.feishu.sheet.Troubles.FEISHU;
import static java.util.stream.Collectors.toSet;

import dev.steward.connectors.feishu.Bitable;
import dev.steward.connectors.feishu.FeishuException;
import dev.steward.connectors.feishu.Field;
import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.feishu.FeishuLedger;
import dev.steward.finance.feishu.mirror.Mirror;
import dev.steward.finance.feishu.sheet.Book;
import dev.steward.finance.feishu.sheet.Connection;
import dev.steward.finance.feishu.sheet.Connections;
import dev.steward.finance.feishu.sheet.Mapping;
import dev.steward.finance.feishu.sheet.Troubles;
import dev.steward.finance.ledger.LocalLedger;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.settings.Preferences;
import dev.steward.kit.settings.Region;
import dev.steward.kit.settings.Regions;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Problem;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Delivery;
import dev.steward.policy.tool.Doubt;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Present;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Carries a proposal out. Tables and columns are created only where none has the name, so it can be run again. */
public record Setup(Platform platform, FeishuLedger feishu, LocalLedger local) implements Store.Remote<Setup.Action> {
    /**
     * @param replaces the connection that it was planned from
     * @param connection without its tables; null to go back to the local ledger
     */
    public record Action(
            @Nullable UUID replaces, @Nullable Connection connection, List<Blueprint> tables, String summary) {}

    /** @param failure why it stopped, after it had begun to change the base */
    record Journal(@Nullable Problem failure) {}

    record Connected(String name, String link, List<String> tables) {}

    @Override
    public String name() {
        return "finance.setup";
    }

    @Override
    public Class<Action> actionType() {
        return Action.class;
    }

    @Override
    public Text describe(Action action) {
        return Text.verbatim(action.summary());
    }

    @Override
    public Object preview(Action action) {
        return action.tables();
    }

    @Override
    public Optional<Doubt> check(Action action, Present present) {
        Optional<Connection> stored = Connections.stored(present.sql());
        if (!stored.map(Connection::id).equals(Optional.ofNullable(action.replaces()))) {
            throw FEISHU.refusal("connection_changed");
        }
        boolean sameBase = stored.map(Connection::base)
                .equals(Optional.ofNullable(action.connection()).map(Connection::base));
        if (!sameBase && !present.underWay(feishu).isEmpty()) {
            throw FEISHU.refusal("entry_busy.connection");
        }
        return Optional.empty();
    }

    @Override
    public Delivery apply(Action action, Attempt attempt) {
        Connection connection = action.connection();
        if (connection == null) {
            store(action, null);
            return new Delivery.Done();
        }
        Book book = Book.open(connection, platform);
        try {
            store(
                    action,
                    connection.with(
                            action.tables().stream()
                                    .map(table -> build(book.base(), table, attempt))
                                    .toList(),
                            connection.leftOut()));
            return new Delivery.Done();
        } catch (FeishuException e) {
            Refusal trouble = Troubles.of(e, book.app(), connection.name());
            if (e.mayHaveWritten()
                    || e.reason() == FeishuException.Reason.BUSY
                    || e.reason() == FeishuException.Reason.UNREACHABLE) {
                return new Delivery.Unknown(trouble);
            }
            attempt.note(new Journal(trouble.in(attempt.language())));
            return new Delivery.Done();
        }
    }

    private static Mapping build(Bitable base, Blueprint blueprint, Attempt attempt) {
        attempt.note(new Journal(null));
        String name = blueprint.layout().name();
        String table = Optional.ofNullable(blueprint.table())
                .or(() -> base.tables().stream()
                        .filter(made -> made.name().equals(name))
                        .map(Bitable.Table::id)
                        .findAny())
                .orElseGet(() -> base.createTable(name, blueprint.additions()).id());
        List<Field> fields = base.fields(table);
        Set<String> present = fields.stream().map(Field::name).collect(toSet());
        List<Field> missing = blueprint.additions().stream()
                .filter(field -> !present.contains(field.name()))
                .toList();
        missing.forEach(field -> base.createField(table, field));
        Mapping mapping = blueprint.bind(table, missing.isEmpty() ? fields : base.fields(table));
        if (!mapping.columns().keySet().equals(blueprint.columns().keySet())) {
            throw new FeishuException(FeishuException.Reason.COLUMNS_CHANGED, "");
        }
        return mapping;
    }

    /** The rows of tables that are no longer connected leave the mirror. Entries that never had a row stay with the owner. */
    private void store(Action action, @Nullable Connection connection) {
        platform.database().transaction(sql -> {
            if (Connections.stored(sql).map(Connection::id).equals(Optional.ofNullable(action.replaces()))) {
                Connections.store(sql, connection);
                Mirror.forgetAllBut(
                        sql,
                        connection == null
                                ? List.of()
                                : connection.tables().stream()
                                        .map(Mapping::table)
                                        .toList());
                if (connection == null) {
                    sql.update("update finance.entry set ledger = ? where ledger = ?", LocalLedger.ID, FeishuLedger.ID);
                } else {
                    Preferences.put(
                            sql,
                            Regions.KEY,
                            new Region(connection.currency(), platform.region().zone(), false));
                }
            }
            return true;
        });
        platform.regions().reload();
    }

    @Override
    public Verdict verify(Action action, Attempt attempt) {
        Optional<Book> book = feishu.connections().reload();
        Connection wanted = action.connection();
        if (!book.map(open -> open.connection().id())
                .equals(Optional.ofNullable(wanted).map(Connection::id))) {
            Text why = attempt.journal(Journal.class)
                    .map(Journal::failure)
                    .map(failure -> Text.verbatim(failure.message()))
                    .orElse(FEISHU.text("connection_changed"));
            return new Verdict.Diverged(FEISHU.text("not_finished", why), List.of());
        }
        if (book.isEmpty()) {
            Receipt receipt =
                    attempt.receipt(LocalLedger.ID, LocalLedger.ID, null, Map.of("ledger", LocalLedger.ID), null);
            return new Verdict.Verified(FEISHU.text("disconnected"), List.of(receipt), null);
        }
        Connection stored = book.get().connection();
        List<String> tables =
                stored.tables().stream().map(table -> table.layout().name()).toList();
        List<Text> lines = new ArrayList<>(List.of(FEISHU.text("connected", stored.name(), String.join(", ", tables))));
        lines.addAll(feishu.refresh(Fields.EARLIEST, Fields.LATEST, EnumSet.allOf(Kind.class))
                .warnings());
        book.get().sheets().forEach(sheet -> feishu.sync().scans().claim(sheet, Duration.ofDays(1)));
        lines.add(FEISHU.text(
                "connected.region", stored.currency(), platform.region().zone()));
        long left = local.entries().count();
        lines.addAll(left == 0 ? List.of() : List.of(FEISHU.text("connected.local", left)));
        Receipt receipt = attempt.receipt(
                FeishuLedger.ID, stored.base(), null, new Connected(stored.name(), stored.link(), tables), null);
        return new Verdict.Verified(Text.lines(lines), List.of(receipt), null);
    }

    @Override
    public Plan.Write<?> undo(Action action, Context context) {
        throw FEISHU.refusal("not_undoable.connection");
    }
}
