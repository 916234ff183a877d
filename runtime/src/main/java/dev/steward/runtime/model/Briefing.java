package dev.steward.runtime.model;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.kit.language.Lexicon;
import dev.steward.kit.settings.Region;
import dev.steward.policy.caller.Context;
import dev.steward.policy.caller.Provenance;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.tool.Arguments;
import dev.steward.policy.tool.Tool;
import dev.steward.runtime.conversation.Said;
import dev.steward.runtime.conversation.Turns;
import dev.steward.runtime.memory.Memories;
import dev.steward.runtime.memory.Memory;
import java.time.Duration;
import java.time.Instant;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What one model is told about one message. Everything enters through {@link #add}, which keeps what is local-only from
 * a remote model and carries every mark into the provenance of whatever the model then proposes.
 */
final class Briefing {
    /** Older talk is known only by its summary. */
    static final Duration ATTENTION = Duration.ofHours(6);

    private static final int MOST_TURNS = 8;
    private static final int MOST_RULES = 30;
    private static final int MOST_FACTS = 20;
    private static final int MOST_EPISODES = 3;
    private static final int LONGEST_QUOTE = 600;
    private static final Lexicon WORDS = new Lexicon("memory");

    private final StringBuilder text = new StringBuilder();
    private final List<String> ownWords = new ArrayList<>();
    private final List<Skills.Skill> skills = new ArrayList<>();
    private final String message;
    private final boolean refersBack;
    private Context context;

    Briefing(String message, Context context, Region region) {
        this.message = message;
        this.context = context;
        this.refersBack = WORDS.read(message).has("refers");
        text.append("Today is %s, %s. The ledger is in %s.\n"
                .formatted(
                        context.today().getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH),
                        context.today(),
                        region.currency()));
    }

    /** With the marks of all that the model has been given so far. */
    Context context() {
        return context;
    }

    /** What the owner said in earlier messages, and asked to be remembered. */
    List<String> ownWords() {
        return ownWords;
    }

    boolean allows(Tool<?> tool) {
        return skills.stream().allMatch(skill -> skill.allows(tool));
    }

    String text() {
        return text + "\nThe user's message:\n" + message;
    }

    void addSkills(List<Skills.Skill> relevant) {
        skills.addAll(relevant);
        relevant.forEach(
                skill -> add("The user's instructions for this: ", skill.instructions(), false, skill.localOnly()));
    }

    void addMemories(List<Memory> all, Instant now) {
        List<Memory> relevant = Memory.about(message, all, now);
        List<Memory> ranked = Stream.concat(
                        relevant.stream(),
                        all.stream().filter(memory -> memory.kind() != Memory.Kind.EPISODE && !memory.untrusted()))
                .distinct()
                .filter(memory -> (refersBack || !memory.untrusted()) && (context.staysLocal() || !memory.localOnly()))
                .toList();
        addMemories(ranked, Memory.Kind.CORRECTION, "The user's rule: ", MOST_RULES);
        addMemories(ranked, Memory.Kind.FACT, "Remembered: ", MOST_FACTS);
        addMemories(ranked, Memory.Kind.EPISODE, "From an earlier day: ", MOST_EPISODES);
    }

    private void addMemories(List<Memory> ranked, Memory.Kind kind, String label, int most) {
        for (Memory memory :
                ranked.stream().filter(each -> each.kind() == kind).limit(most).toList()) {
            if (add(label, memory.text(), memory.untrusted(), memory.localOnly())
                    && memory.source() == Memory.Source.OWNER) {
                ownWords.add(memory.text());
            }
        }
    }

    void addHistory(Turns turns, Instant now) {
        List<Said> recent = new ArrayList<>(turns.since(now.minus(ATTENTION), MOST_TURNS));
        Collections.reverse(recent);
        for (Said said : recent.stream().filter(Briefing::isQuotable).toList()) {
            String words = said.answers() ? "(answered)" : said.text();
            if (add("Earlier, the user: ", quote(words), false, said.isLocalOnly())) {
                ownWords.add(words);
                if (said.outcome().status() != Status.REFUSED && (refersBack || !said.isUntrusted())) {
                    add("Steward: ", reply(said.outcome()), said.isUntrusted(), said.isLocalOnly());
                }
            }
        }
    }

    /** Talk about memory is left out, or what was forgotten would live on here. */
    static boolean isQuotable(Said said) {
        boolean ofMemory = requireNonNullElse(said.tool(), "").startsWith(Memories.NAME)
                || requireNonNullElse(said.outcome().receipts(), List.<Receipt>of()).stream()
                        .anyMatch(receipt -> receipt.ledger().equals(Memories.NAME));
        return !ofMemory;
    }

    /** A tool's outcome, as the model gets it. */
    String admit(String result, boolean untrusted, boolean localOnly) {
        Provenance provenance = context.provenance().marked(untrusted);
        context = context.from(localOnly ? provenance.atLeast(Provenance.Privacy.LOCAL_ONLY) : provenance);
        return untrusted ? "<untrusted>" + result.replace('<', '‹') + "</untrusted>" : result;
    }

    private boolean add(String label, String content, boolean untrusted, boolean localOnly) {
        if (localOnly && !context.staysLocal()) {
            return false;
        }
        text.append(label).append(admit(content, untrusted, localOnly)).append('\n');
        return true;
    }

    private static String reply(Outcome outcome) {
        return quote(outcome.text())
                + requireNonNullElse(outcome.receipts(), List.<Receipt>of()).stream()
                        .limit(MOST_TURNS)
                        .map(receipt -> " (id " + receipt.entry().path("id").asText() + ", operation "
                                + receipt.operation() + ")")
                        .collect(joining());
    }

    static String quote(String said) {
        return Arguments.plain(said.length() > LONGEST_QUOTE ? said.substring(0, LONGEST_QUOTE) + "…" : said);
    }
}
