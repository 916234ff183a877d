package dev.steward.runtime.conversation;

import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Reading;
import dev.steward.policy.caller.Context;
import dev.steward.policy.operation.Operations;
import dev.steward.policy.outcome.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * A message cut in two, as "run 5k, coffee 18" is, so that the ledger's reader never sees the run.
 *
 * @param aside the calls for the clauses that some domain knows
 * @param rest the other clauses
 */
record Clauses(List<Reading.Call> aside, String rest) {
    private static final int MAX_LENGTH = 500;

    /** A comma between two digits is part of a number. */
    private static final Pattern BREAK = Pattern.compile("(?<=[，;；。\\n])|(?<=,)(?!\\d)|(?<=\\D,)");

    static Clauses of(String text, List<PhraseReader> readers, Context context) {
        List<String> clauses = text.length() > MAX_LENGTH
                ? List.of()
                : BREAK.splitAsStream(text).toList();
        List<Reading.Call> aside = new ArrayList<>();
        var rest = new StringBuilder();
        for (String clause : clauses.size() > 1 ? clauses : List.<String>of()) {
            readers.stream()
                    .flatMap(reader -> reader.clause(clause.strip().replaceFirst("[,，;；。]$", ""), context).stream())
                    .findFirst()
                    .ifPresentOrElse(aside::add, () -> rest.append(clause));
        }
        return new Clauses(
                aside, aside.isEmpty() ? text : rest.toString().strip().replaceFirst("[,，;；]$", ""));
    }

    /** What follows the main call. With no other clause, the first of those aside is the main one. */
    List<Reading.Call> following() {
        return rest.isEmpty() ? aside.subList(1, aside.size()) : aside;
    }

    /** Nothing that is known is written unless all of the message is. */
    Reading around(Supplier<Reading> restReading) {
        Reading main = rest.isEmpty() ? aside.get(0) : restReading.get();
        if (aside.isEmpty()) {
            return main;
        }
        boolean local = aside.stream().anyMatch(Reading.Call::localOnly);
        if (main instanceof Reading.Call call && aside.size() <= Operations.MOST_COMPANIONS) {
            return call.keptLocal(local || call.localOnly());
        }
        return aside.get(0)
                .onceConfirmed(new Messages("messages.runtime").text("only_a_clause"))
                .keptLocal(local);
    }
}
