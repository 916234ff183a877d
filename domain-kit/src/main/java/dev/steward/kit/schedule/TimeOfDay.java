package dev.steward.kit.schedule;

import dev.steward.kit.language.Numbers;
import dev.steward.kit.language.Numeral;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import java.time.LocalTime;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A time as people set one: "at 6", "7:30 pm", "half past 3", "in the evening", 晚上八点半. With nothing else to go on, one to
 * six o'clock is in the afternoon, and so is any hour of a dinner.
 *
 * @param end the index of the token after it
 * @param settled the words leave no doubt which half of the day it is in
 * @param nextDay it lies past the midnight that ends the day it is said of
 */
record TimeOfDay(LocalTime time, int end, boolean settled, boolean nextDay) {
    private static final int MIDNIGHT = 24;
    private static final int EVENING = 20;

    static Optional<TimeOfDay> read(Sentence sentence, int start) {
        Token part = sentence.at(start);
        boolean laterClock = IntStream.range(start + 1, sentence.size())
                .anyMatch(i -> (sentence.at(i).is("at") && sentence.at(i + 1).isDigits())
                        || sentence.at(i).is("hour", "24"));
        return clock(sentence, start)
                .or(() -> Optional.of(part)
                        .filter(word -> word.is("hour") && !word.is("meridiem") && !laterClock)
                        .map(word -> new TimeOfDay(
                                LocalTime.of(word.number("hour") % MIDNIGHT, 0),
                                start + 1,
                                true,
                                word.number("hour") == MIDNIGHT)));
    }

    private static Optional<TimeOfDay> clock(Sentence sentence, int start) {
        Token part = sentence.at(start);
        int first = start + (part.is("hour") ? 1 : 0);
        boolean introduced = sentence.at(first).is("at");
        first += introduced ? 1 : 0;
        int offset =
                sentence.at(first).is("minutes_past") ? sentence.at(first++).number("minutes_past") : 0;
        // 8点15 would read as one decimal number.
        int mark = IntStream.range(first, first + 4)
                .filter(i -> sentence.at(i).is("mark", "hour"))
                .findFirst()
                .orElse(sentence.size());
        Numeral hour = Numbers.read(
                        new Sentence(sentence.text(), sentence.tokens().subList(0, mark)), first, 0, 23)
                .filter(number -> !number.ordinal())
                .orElse(null);
        if (hour == null) {
            return Optional.empty();
        }
        int end = hour.end();
        int minute = 0;
        if (sentence.at(end).isSymbol(":") || sentence.at(end).is("mark", "hour")) {
            Optional<Numeral> minutes = Numbers.read(sentence, end + 1, 0, 59)
                    .filter(number -> sentence.at(hour.end() + 1).glued());
            boolean half = sentence.at(end + 1).is("half");
            minute = half ? 30 : minutes.map(Numeral::whole).orElse(0);
            end = minutes.map(Numeral::end).orElse(end + (half ? 2 : end == mark ? 1 : 0));
            minute *= sentence.at(end).key().equals("刻") ? 15 : 1;
            end += sentence.at(end).is("minutes") ? 1 : 0;
        }
        // 买一点水果 is "a little", and in 周五早上 the part of the day belongs to what follows.
        boolean aLittle = !part.is("hour")
                && sentence.typed(first, end).equals("一点")
                && !sentence.at(first - 1).isAny("day", "weekday");
        Token after = sentence.at(end);
        boolean suffixed = after.isAny("meridiem", "hour") && !after.is("day") && !after.isIdeographs();
        end += suffixed ? 1 : 0;
        if (!(introduced || offset != 0 || end > hour.end()) || minute >= 60 || after.is("currency") || aLittle) {
            return Optional.empty();
        }
        Token named = after.is("hour") && !after.isIdeographs() ? after : part;
        boolean settled = named.is("hour") || sentence.at(first).key().startsWith("0") || hour.whole() > 12;
        int usual = named.is("hour")
                ? named.number("hour")
                : !settled && (hour.whole() <= 6 || sentence.has("evening")) ? 18 : -1;
        boolean nextDay = usual >= EVENING && (hour.whole() == 12 || hour.whole() <= 3);
        LocalTime time = LocalTime.of(nextDay ? hour.whole() % 12 : near(hour.whole(), usual), minute);
        return Optional.of(new TimeOfDay(time.plusMinutes(offset), end, settled, nextDay));
    }

    /** Of the two hours that a dial shows alike, the one in the part of the day that was named. */
    private static int near(int hour, int usual) {
        if (usual < 0 || hour == 0 || hour > 12) {
            return hour;
        }
        boolean afternoon = usual == 12 ? hour != 11 : usual > 12;
        return hour % 12 + (afternoon ? 12 : 0);
    }
}
