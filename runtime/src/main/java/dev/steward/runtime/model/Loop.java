package dev.steward.runtime.model;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.connectors.model.Chat;
import dev.steward.connectors.model.ModelException;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Proposal;
import dev.steward.kit.domain.Reading;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.policy.tool.Arguments;
import dev.steward.policy.tool.Schemas;
import dev.steward.policy.tool.Tool;
import dev.steward.runtime.conversation.Consultant;
import dev.steward.runtime.conversation.Consultant.Advice;
import dev.steward.runtime.conversation.Consultant.Brief;
import dev.steward.runtime.conversation.ToolClient;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One model's go at one message. It may read, a few times over. Its first write ends the loop, unmade: that goes back to
 * the agent, to be stored and then put through the gate. So a model never learns how a write went, and cannot repeat one.
 */
final class Loop {
    private static final int MOST_STEPS = 5;
    private static final int MOST_READS_A_STEP = 4;
    private static final int LONGEST_RESULT = 6_000;

    /** Refusals that quote nothing but the model's own arguments, which it may then mend. */
    private static final Set<String> SLIPS = Set.of("invalid_argument", "unknown_argument", "invalid_date");

    /** How a model reaches the rest of Steward. */
    record Reach(ToolClient tools, List<PhraseReader> readers) {}

    private final Consultant.Case question;
    private final Briefing briefing;
    private final Map<String, Tool<?>> offered;
    private final Reach reach;
    private final Set<ToolCall> made = new HashSet<>();
    private final List<Outcome> found = new ArrayList<>();

    Loop(Consultant.Case question, Briefing briefing, List<Tool<?>> tools, Reach reach) {
        this.question = question;
        this.briefing = briefing;
        this.reach = reach;
        this.offered = tools.stream()
                .filter(tool -> isInBrief(tool) && briefing.allows(tool))
                .collect(toMap(Tool::wireName, tool -> tool, (first, twin) -> first, LinkedHashMap::new));
    }

    private boolean isInBrief(Tool<?> tool) {
        return switch (question.brief()) {
            case NO_WRITE -> !tool.isWriting();
            case PICTURE -> tool.isListed() && tool.is(Tool.Trait.ONLY_ADDS);
            case ANYTHING -> true;
        };
    }

    /** The key is the agent's to give. */
    List<ObjectNode> declarations() {
        return offered.values().stream()
                .map(tool -> Json.object()
                        .put("name", tool.wireName())
                        .put("description", tool.description())
                        .<ObjectNode>set("inputSchema", Schemas.listed(tool.arguments())))
                .toList();
    }

    /** @throws ModelException if the model fails before there is anything to show */
    Advice run(Chat chat, Requests.Witness witness) {
        for (int step = 0; step < MOST_STEPS; step++) {
            Chat.Reply reply;
            try {
                reply = witness.counted(chat.next());
            } catch (ModelException e) {
                witness.failed(e);
                if (found.isEmpty()) {
                    throw e;
                }
                break;
            }
            if (reply.calls().isEmpty()) {
                return saying(reply.text());
            }
            List<ToolCall> writes = reply.calls().stream()
                    .flatMap(call -> parse(call).stream())
                    .filter(this::isWrite)
                    .distinct()
                    .toList();
            String slip = "";
            if (!writes.isEmpty()) {
                Proposal.Grounded write = ground(writes);
                slip = slipIn(write.call());
                if (slip.isEmpty()) {
                    return proposing(write, write.covers() < writes.size());
                }
            }
            int before = made.size();
            for (Chat.Call call : reply.calls()) {
                chat.answer(call, result(call, slip, made.size() - before));
            }
        }
        return saying("");
    }

    private String result(Chat.Call request, String slip, int readsSoFar) {
        ToolCall call = parse(request).orElse(null);
        if (call == null) {
            return "Not run. Call one of the tools on offer, with a JSON object.";
        }
        if (isWrite(call)) {
            return "Not run. " + slip;
        }
        if (readsSoFar >= MOST_READS_A_STEP || !made.add(call)) {
            return "Not run: you have made enough calls. Answer the user now.";
        }
        question.progress().accept(RUNTIME.text("progress.tool", call.tool()));
        Outcome outcome = reach.tools().call(call, briefing.context());
        if (outcome.status() == Status.ANSWERED) {
            found.add(outcome);
        }
        String json = Json.object()
                .put("text", outcome.text())
                .set("result", outcome.result())
                .toString();
        return briefing.admit(
                json.substring(0, Math.min(json.length(), LONGEST_RESULT)),
                outcome.isUntrusted() && !isSlip(outcome),
                outcome.marks().contains(Outcome.Mark.LOCAL_ONLY));
    }

    private Optional<ToolCall> parse(Chat.Call call) {
        try {
            Tool<?> tool = offered.get(call.tool().replace('.', '_'));
            return tool != null
                            && Json.MAPPER.readTree(call.arguments().isBlank() ? "{}" : call.arguments())
                                    instanceof ObjectNode arguments
                    ? Optional.of(new ToolCall(tool.name(), arguments.without(Arguments.KEY)))
                    : Optional.empty();
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    private boolean isWrite(ToolCall call) {
        return requireNonNull(offered.get(call.tool().replace('.', '_'))).isWriting();
    }

    /** What no domain can check is left to the owner to confirm. */
    private Proposal.Grounded ground(List<ToolCall> writes) {
        var proposal = new Proposal(writes, question.text(), briefing.ownWords(), question.brief() == Brief.PICTURE);
        return reach.readers().stream()
                .flatMap(reader -> reader.ground(proposal, briefing.context()).stream())
                .findFirst()
                .orElseGet(() -> new Proposal.Grounded(writes.get(0), List.of(), false, 1));
    }

    private String slipIn(ToolCall call) {
        Outcome rehearsal = reach.tools().call(call, briefing.context().previewing());
        return isSlip(rehearsal) ? rehearsal.text() : "";
    }

    private static boolean isSlip(Outcome outcome) {
        return outcome.status() == Status.REFUSED
                && SLIPS.contains(requireNonNull(outcome.error()).code());
    }

    private Advice proposing(Proposal.Grounded grounded, boolean partly) {
        Stream<Ask> notice = partly ? Stream.of(Reading.confirmation(RUNTIME.text("model.partly"))) : Stream.empty();
        var write = new Proposal.Grounded(
                grounded.call(),
                Stream.concat(notice, grounded.open().stream()).toList(),
                grounded.certain(),
                grounded.covers());
        Provenance provenance = briefing.context().provenance();
        return new Advice(provenance.by(provenance.author(), write.certain()), write, null);
    }

    private Advice saying(String prose) {
        Context context = briefing.context();
        if (prose.isEmpty() && found.isEmpty()) {
            return new Advice(context.provenance(), null, question.declined());
        }
        Text unchanged = question.brief() == Brief.NO_WRITE && found.isEmpty()
                ? Text.verbatim(question.declined().text())
                : RUNTIME.text("model.unchanged");
        return new Advice(
                context.provenance(), null, Prose.reply(prose, found, briefing.text(), unchanged, context.language()));
    }
}
