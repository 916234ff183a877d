package dev.steward.kit.schedule;

import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** "3-4pm", "from 9:30 to 11", 下午3点到5点. The end that names its part of the day settles the other. */
record TimeRange(LocalTime start, int minutes, int end) {
    private static final int LONGEST_TIME = 5;
    private static final int HALF_DAY = 12 * 60;

    static Optional<TimeRange> read(Sentence sentence, int first) {
        int link = IntStream.range(first + 1, first + 1 + LONGEST_TIME)
                .filter(i -> sentence.at(i).isSymbol("-–~") || sentence.at(i).isAny("closes_range", "ending"))
                .findFirst()
                .orElse(sentence.size());
        Optional<TimeOfDay> from = alone(sentence, first, link).filter(time -> time.end() == link);
        Optional<TimeOfDay> to = alone(sentence, link + 1, sentence.size());
        // "Chapters 3-4" has no time of day on either side.
        if (from.isEmpty()
                || to.isEmpty()
                || (TimeOfDay.read(sentence, first).isEmpty()
                        && TimeOfDay.read(sentence, link + 1).isEmpty()
                        && !sentence.at(first - 1).is("opens_range"))) {
            return Optional.empty();
        }
        boolean toSettled = to.get().settled();
        int minutes = Math.floorMod(
                        Duration.between(from.get().time(), to.get().time()).toMinutes() - 1,
                        from.get().settled() && toSettled ? 2 * HALF_DAY : HALF_DAY)
                + 1;
        LocalTime start =
                toSettled ? to.get().time().minusMinutes(minutes) : from.get().time();
        return Optional.of(new TimeRange(start, minutes, to.get().end()));
    }

    /** Reads those tokens as if "at" stood before them. */
    private static Optional<TimeOfDay> alone(Sentence sentence, int from, int to) {
        if (from >= to) {
            return Optional.empty();
        }
        List<Token> tokens = new ArrayList<>(sentence.tokens().subList(from, Math.min(to, sentence.size())));
        int added = sentence.at(from).isAny("hour", "at") ? 0 : 1;
        tokens.addAll(0, Collections.nCopies(added, new Token(0, 0, "", Token.Shape.LETTERS, false, Map.of("at", ""))));
        return TimeOfDay.read(new Sentence(sentence.text(), tokens), 0)
                .map(time -> new TimeOfDay(time.time(), from + time.end() - added, time.settled(), time.nextDay()));
    }
}
