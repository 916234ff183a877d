package dev.steward.kit.schedule;

import dev.steward.kit.language.Numbers;
import dev.steward.kit.language.Numeral;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import java.time.LocalTime;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A time as people set one: "at 6", "7:30 pm", "in the evening", 晚上八点半. With nothing else to go on, one to six o'clock is
 * in the afternoon.
 *
 * @param end the index of the token after it
 */
record TimeOfDay(LocalTime time, int end) {
    static Optional<TimeOfDay> read(Sentence sentence, int start) {
        Token part = sentence.at(start);
        int first = start + (part.is("hour") ? 1 : 0);
        boolean introduced = sentence.at(first).is("at");
        first += introduced ? 1 : 0;
        // 8点15 would read as one decimal number.
        int mark = IntStream.range(first, first + 4)
                .filter(i -> sentence.at(i).is("mark", "hour"))
                .findFirst()
                .orElse(sentence.size());
        Optional<Numeral> hour = Numbers.read(
                        new Sentence(sentence.text(), sentence.tokens().subList(0, mark)), first, 0, 23)
                .filter(number -> !number.ordinal());
        if (hour.isPresent()) {
            int end = hour.get().end();
            int minute = 0;
            if (sentence.at(end).isSymbol(":") || sentence.at(end).is("mark", "hour")) {
                Optional<Numeral> minutes = Numbers.read(sentence, end + 1, 0, 59)
                        .filter(number -> sentence.at(hour.get().end() + 1).glued());
                boolean half = sentence.at(end + 1).is("half");
                minute = half ? 30 : minutes.map(Numeral::whole).orElse(0);
                end = minutes.map(Numeral::end).orElse(end + (half ? 2 : end == mark ? 1 : 0));
                minute *= sentence.at(end).key().equals("刻") ? 15 : 1;
                end += sentence.at(end).is("minutes") ? 1 : 0;
            }
            Token after = sentence.at(end);
            end += after.isAny("meridiem", "hour") && !after.is("day") ? 1 : 0;
            if ((introduced || end > hour.get().end()) && minute < 60 && !after.is("currency")) {
                boolean padded = sentence.at(first).key().startsWith("0");
                int usual = after.is("hour")
                        ? after.number("hour")
                        : part.is("hour") ? part.number("hour") : hour.get().whole() <= 6 && !padded ? 18 : -1;
                return Optional.of(new TimeOfDay(LocalTime.of(near(hour.get().whole(), usual), minute), end));
            }
        }
        boolean laterClock = IntStream.range(start + 1, sentence.size())
                .anyMatch(i -> sentence.at(i).is("at") && sentence.at(i + 1).isDigits());
        return Optional.of(part)
                .filter(word -> word.is("hour") && !word.is("meridiem") && !laterClock)
                .map(word -> new TimeOfDay(LocalTime.of(word.number("hour"), 0), start + 1));
    }

    /** Of the two hours that a dial shows alike, the one in the part of the day that was named. */
    private static int near(int hour, int usual) {
        if (usual < 0 || hour == 0 || hour > 12) {
            return hour;
        }
        boolean afternoon = usual == 12 ? hour < 11 || hour == 12 : usual > 12 && !(hour == 12 && usual > 18);
        return hour % 12 + (afternoon ? 12 : 0);
    }
}
