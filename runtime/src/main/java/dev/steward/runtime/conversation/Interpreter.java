package dev.steward.runtime.conversation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Lexer;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.gate.Approvals;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Question;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.outcome.ToolCall;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * Decides what a message means: an answer to the open question if it can be one, and otherwise something new.
 *
 * @param hasModel whether what the readers decline is handed over
 */
record Interpreter(Drafts drafts, Turns turns, List<PhraseReader> readers, boolean hasModel) {
    private static final Messages RUNTIME = new Messages("messages.runtime");

    Step interpret(UUID id, Message message, Context given) {
        if (message.picture() != null) {
            Outcome unseen = Outcome.refused(RUNTIME.refusal("no_model.vision").in(given.language()));
            return Step.saying(Draft.of(id, "", given), false, unseen).handedOver(Consultant.Brief.PICTURE);
        }
        Optional<Draft> open = message.replyTo() == null
                ? drafts.current(given)
                : Optional.of(drafts.find(message.replyTo(), given.caller())
                        .orElseThrow(() -> RUNTIME.refusal("unknown_question")));
        Locale language = Lexer.languageOf(message.text())
                .or(() -> open.map(Draft::language))
                .or(() -> turns.lastLanguage(given))
                .orElse(given.language());
        Context context = given.in(language);
        Optional<Step> claimed = read(
                id,
                message.text(),
                context,
                () -> readers.stream()
                        .flatMap(reader -> reader.claim(message.text(), context).stream())
                        .findFirst()
                        .orElseGet(Reading.NotMine::new));
        // 以后都不用问了 is worded like a standing rule, but at a question it is the answer.
        if (claimed.isPresent()
                && (open.isEmpty() || new Reply(message.text()).word(false).isEmpty())) {
            return claimed.get();
        }
        Optional<Step> answer = open.map(draft ->
                        draft.from(draft.provenance().atLeast(given.provenance().privacy())))
                .flatMap(draft -> answer(draft, message.text(), given.in(draft.language())));
        if (answer.isEmpty() && message.replyTo() != null) {
            throw RUNTIME.refusal("not_an_answer", open.orElseThrow().question().text());
        }
        Step step = answer.or(() -> read(id, message.text(), context, () -> reading(message.text(), context)))
                .orElseGet(() -> declined(
                        Draft.of(id, message.text(), context),
                        Outcome.refused(RUNTIME.refusal("not_understood").in(language)),
                        Consultant.Brief.ANYTHING));
        return open.map(step::leavingOpen).orElse(step);
    }

    private Reading reading(String text, Context context) {
        Optional<Reading> followUp = readers.stream()
                .flatMap(reader -> reader.followUp(text, () -> turns.lastCall(context), context).stream())
                .findFirst();
        if (followUp.isPresent()) {
            return followUp.get();
        }
        Clauses clauses = Clauses.of(text, readers, context);
        return clauses.around(() -> readers.stream()
                .map(reader -> reader.read(clauses.rest(), context))
                .filter(each -> !(each instanceof Reading.NotMine))
                .findFirst()
                .orElseGet(Reading.NotMine::new));
    }

    /** Empty if no reader takes it. */
    private Optional<Step> read(UUID id, String text, Context context, Supplier<Reading> reader) {
        Locale language = context.language();
        Draft draft = Draft.of(id, text, context);
        try {
            Reading reading = reader.get();
            if (reading instanceof Reading.Call call) {
                Provenance.Privacy privacy =
                        call.localOnly() ? Provenance.Privacy.LOCAL_ONLY : Provenance.Privacy.SHARED;
                return Optional.of(Step.calling(
                        draft.from(draft.provenance().atLeast(privacy)).calling(call.call(), call.open()), false));
            }
            return reading instanceof Reading.NoWrite noWrite
                    ? Optional.of(declined(
                            draft, Outcome.answered(noWrite.why().in(language), Map.of()), Consultant.Brief.NO_WRITE))
                    : Optional.empty();
        } catch (Refusal refusal) {
            return Optional.of(Step.saying(draft, false, Outcome.refused(refusal.in(language))));
        }
    }

    private Step declined(Draft draft, Outcome reply, Consultant.Brief brief) {
        Step step = Step.saying(draft, false, reply);
        return hasModel ? step.handedOver(brief) : step;
    }

    private Optional<Step> answer(Draft draft, String text, Context context) {
        Question question = draft.question();
        var reply = new Reply(text);
        Optional<String> word = reply.word(!draft.followUp());
        Optional<String> option = reply.option(question);
        if (draft.operation() != null) {
            return option.or(() -> word)
                    .map(choice -> new Step(draft, true, Json.constant(Approvals.Answer.class, choice), null, null));
        }
        if (option.or(() -> word).filter("no"::equals).isPresent()) {
            Text dropped = RUNTIME.text(draft.followUp() ? "dismissed.follow_up" : "dismissed");
            return Optional.of(Step.saying(draft, true, Outcome.answered(dropped.in(draft.language()), Map.of())));
        }
        boolean agreed = word.filter("yes"::equals).isPresent()
                && (question.options().size() == 1 || question.field().equals(Reading.CONFIRM));
        int slash = question.field().lastIndexOf('/') + 1;
        String field = question.field().substring(slash);
        ToolCall call = requireNonNull(draft.call());
        JsonNode known =
                call.arguments().at(slash == 0 ? "" : "/" + question.field().substring(0, slash - 1));
        Map<String, String> values = agreed || option.isPresent()
                ? Map.of(field, option.orElseGet(() -> question.options().get(0).value()))
                : readers.stream()
                        .map(reader -> reader.answer(field, text, known, context))
                        .filter(found -> !found.isEmpty())
                        .findFirst()
                        .orElse(Map.of());
        if (values.isEmpty()) {
            return Optional.empty();
        }
        if (values.containsValue(PhraseReader.UNSURE)) {
            return Optional.of(Step.calling(draft, true));
        }
        for (var value : values.entrySet()) {
            call = field.equals(Reading.CONFIRM)
                    ? call
                    : call.with(question.field().substring(0, slash) + value.getKey(), value.getValue());
        }
        if (!context.preview()) {
            readers.forEach(reader -> reader.answered(field, values.getOrDefault(field, ""), context));
        }
        return Optional.of(Step.calling(
                draft.asking(draft.open().subList(1, draft.open().size()), call), true));
    }
}
