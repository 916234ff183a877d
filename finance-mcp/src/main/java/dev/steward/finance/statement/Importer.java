package dev.steward.finance.statement;

import static dev.steward.finance.statement.read.Statement.STATEMENT;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.steward.finance.bulk.BulkWrites;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.ledger.Ledger;
import dev.steward.finance.statement.read.Choices;
import dev.steward.finance.statement.read.Profile;
import dev.steward.finance.statement.read.Reading;
import dev.steward.finance.statement.read.Statement;
import dev.steward.finance.statement.read.Statements;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.OffsetDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans {@code finance.import_statement}. No model takes part. */
public record Importer(Platform platform, Supplier<Ledger> ledgers, BulkWrites bulk, Arrivals arrivals) {

    public record Import(
            @Doc("An upload, or a file that came by mail.") UUID file,
            @Nullable String password,

            @Nullable @Doc("To its questions, as in \"date_order=day_first&currency=EUR\".")
            String answers) {}

    public Plan plan(Import call, Context context) {
        Ledger ledger = ledgers.get();
        var choices = new Choices(answers(call), key -> platform.preferences().get(key, String.class));
        var reading = new Reading(
                platform.region().currency(),
                Profile.all(platform.home().resolve("statements")),
                choices,
                requireNonNullElse(call.password(), ""));
        List<Statement> statements = Statements.read(bytes(call.file(), context), reading);
        var reconciled = new Reconciliation(statements, platform, ledger, choices);
        var account = new Account(statements, reconciled, choices, ledger.wording());
        if (context.preview()) {
            reconciled.run(false, context.language());
            return new Plan.Answer(
                    account.text("preview", List.of()), Map.of("rows", account.rows(), "counts", account.counts()));
        }
        Ledger.Freshness freshness = ledger.refresh(reconciled.from, reconciled.to, EnumSet.allOf(Kind.class));
        if (freshness.stale()) {
            throw new Refusal("ledger_unreachable", Text.lines(freshness.warnings()));
        }
        BulkWrites.Basis basis = bulk.basis(reconciled.from, reconciled.to);
        reconciled.run(true, context.language());
        if (reconciled.steps.isEmpty()) {
            return new Plan.Answer(account.text("nothing_new", List.of()), Map.of("counts", account.counts()));
        }
        Map<String, String> preferences = new TreeMap<>(choices.learned());
        preferences.putAll(arrivals.onceImported(call.file()));
        return bulk.plan(
                reconciled.steps,
                basis,
                preferences,
                account.text("intent", ledger.cost(BulkWrites.changes(reconciled.steps)))
                        .in(context.language()),
                account.text("done", List.of()).in(context.language()));
    }

    /** What the inbox says of a file that has just come by mail. */
    public Text preview(UUID file) {
        var now = OffsetDateTime.ofInstant(
                platform.clock().instant(), platform.region().zone());
        try {
            var context = new Context(Caller.device("mailbox", "mailbox"), now, Locale.ENGLISH, false, true);
            return ((Plan.Answer) plan(new Import(file, null, null), context)).text();
        } catch (Ask question) {
            return language -> question.in(language).text();
        } catch (Refusal refusal) {
            return refusal.text();
        }
    }

    private static Map<String, String> answers(Import call) {
        return Stream.of(requireNonNullElse(call.answers(), "").split("&"))
                .map(answer -> answer.split("=", 2))
                .filter(answer -> answer.length == 2)
                .collect(toMap(answer -> answer[0], answer -> answer[1].strip(), (earlier, later) -> later));
    }

    private byte[] bytes(UUID file, Context context) {
        try {
            return Files.readAllBytes(platform.spool().resolve("upload-" + file));
        } catch (NoSuchFileException e) {
            return arrivals.bytes(file)
                    .filter(found -> context.caller().isOwner())
                    .orElseThrow(() -> STATEMENT.refusal("unknown_file"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
