package dev.steward.policy.gate;

import static dev.steward.policy.outcome.Messages.GATE;
import static java.util.Objects.requireNonNull;

import dev.steward.policy.caller.Provenance;
import dev.steward.policy.json.Json;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.operation.Progress;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Question;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.outcome.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** How an operation's state reads to a caller. Only {@code VERIFIED} ever reads as "recorded". */
final class Outcomes {
    /** An unknown outcome usually settles itself in seconds. After this long, the owner should look. */
    private static final Duration PATIENCE = Duration.ofHours(1);

    /** The rule that holds a model's reading of a message until a person agrees with it. */
    static final String PROPOSED = "proposed";

    private Outcomes() {}

    static Outcome of(Operation operation, boolean canAsk, Instant now) {
        Progress.Report report = operation.progress().report();
        String said = report == null ? "" : report.text();
        Outcome outcome = switch (operation.state()) {
            case AWAITING_OWNER -> waiting(operation, canAsk);
            case BLOCKED -> worded(operation, Status.PENDING, "blocked", said);
            case APPLYING -> worded(operation, Status.PENDING, "applying", "");
            case UNCONFIRMED ->
                operation.progress().receipts().isEmpty()
                                && now.isBefore(operation.createdAt().plus(PATIENCE))
                        ? worded(operation, Status.PENDING, "unconfirmed", said)
                        : worded(operation, Status.NEEDS_REVIEW, "overdue", said);
            case VERIFIED ->
                Outcome.of(operation.id(), Status.PENDING, said)
                        .withReceipts(Status.RECORDED, operation.progress().receipts());
            case DIVERGED -> Outcome.of(operation.id(), Status.NEEDS_REVIEW, said);
            case FAILED, CANCELLED -> Outcome.of(operation.id(), Status.REFUSED, said);
        };
        Provenance provenance = operation.order().request().provenance();
        boolean ownWords = !provenance.untrusted()
                && operation.order().undoes() == null
                && operation.progress().receipts().stream()
                        .allMatch(receipt -> receipt.change() == Receipt.Change.CREATED);
        outcome = outcome.marked(Outcome.Mark.UNTRUSTED, !ownWords)
                .marked(Outcome.Mark.LOCAL_ONLY, provenance.privacy() != Provenance.Privacy.SHARED);
        if (report == null) {
            return outcome;
        }
        outcome = outcome.withError(report.problem()).withQuestion(report.followUp());
        return report.receipts().isEmpty() ? outcome : outcome.withReceipts(outcome.status(), report.receipts());
    }

    /** A doubt, put to a person. Its field is the doubt's rule, since no argument can settle it. */
    static Question question(String rule, String doubt, Locale language) {
        String wording = rule.equals(PROPOSED) ? PROPOSED + "." : "";
        List<Ask.Choice> choices = Arrays.stream(Approvals.Answer.values())
                .map(Json::name)
                .filter(answer -> GATE.has(wording + "answer." + answer))
                .map(answer -> new Ask.Choice(answer, GATE.text(wording + "answer." + answer)))
                .toList();
        return new Ask(rule, GATE.text(wording + "doubt", doubt.strip()), choices).in(language);
    }

    private static Outcome waiting(Operation operation, boolean canAsk) {
        Progress.Hold hold = requireNonNull(operation.progress().hold());
        if (hold.signatures() > 0 || !canAsk) {
            return worded(operation, Status.NEEDS_APPROVAL, "awaiting", hold.explanation());
        }
        Question question =
                question(hold.rule(), hold.reason(), operation.order().language());
        return Outcome.of(operation.id(), Status.QUESTION, question.text())
                .withQuestion(question.keptAs(operation.id()));
    }

    private static Outcome worded(Operation operation, Status status, String key, String cause) {
        String summary = operation.order().summary();
        Text text = GATE.text("state." + key, summary.contains("\n") ? summary + "\n" : summary, cause, operation.id());
        return Outcome.of(
                operation.id(),
                status,
                text.in(operation.order().language())
                        .replace(summary + "\n ", summary + "\n")
                        .strip());
    }
}
