package dev.steward.kit.schedule;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.language.Dates;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.language.Numbers;
import dev.steward.kit.language.Numeral;
import dev.steward.kit.language.Sentence;
import dev.steward.kit.language.Token;
import dev.steward.kit.language.When;
import dev.steward.policy.json.Json;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The words of a message that say when: "every Friday at 6", "on the 31st of each month", "in 2 hours", 每月1号, 明早八点半.
 * What it finds becomes the arguments of a {@link Timing}, and the other words are left for whoever asked.
 */
public final class TimingPhrase {
    private static final Lexicon WORDS = new Lexicon("timing");
    private static final int MAX_LENGTH = 500;

    private final Sentence sentence;
    private final OffsetDateTime now;
    private final Dates dates;
    private final ObjectNode arguments = Json.object();
    private final BitSet taken = new BitSet();
    private final Set<DayOfWeek> weekdays = new TreeSet<>();
    private boolean outright;

    private final boolean appointment;
    private boolean dated;
    private @Nullable TimeOfDay time;
    private @Nullable Integer minutes;

    /** Reads only a message that has a word for repeating or reminding. */
    public TimingPhrase(String text, OffsetDateTime now) {
        this(text, now, false);
    }

    /** @param appointment the text is known to be of something in a calendar, which may also last a while */
    public TimingPhrase(String text, OffsetDateTime now, boolean appointment) {
        this.sentence = WORDS.read(text.length() > MAX_LENGTH ? "" : text);
        this.now = now;
        this.appointment = appointment;
        this.dates = new Dates(sentence, now.toLocalDate(), appointment || sentence.has("remind"));
        if (appointment || sentence.has("every") || sentence.has("often") || sentence.has("remind")) {
            scan(this::repetition);
            scan(appointment ? this::length : start -> start);
            scan(this::clock);
            scan(repeats() ? this::place : this::moment);
            dated = arguments.has("from");
            complete();
        }
    }

    /** Whether a day was named, and not only worked out from the time. */
    public boolean namesADay() {
        return dated;
    }

    /** "At 9" may as well be in the evening. */
    public boolean isOnADial() {
        return time != null && !time.settled();
    }

    public Optional<Integer> minutes() {
        return Optional.ofNullable(minutes);
    }

    public Sentence sentence() {
        return sentence;
    }

    /** Empty if the message does not say when. */
    public ObjectNode arguments() {
        return arguments.deepCopy();
    }

    public boolean repeats() {
        return !arguments.path("every").asText("once").equals("once");
    }

    /** "Every week" says that something repeats. The "weekly" of "weekly shop 85 on Saturday" does not, but "monthly on the 1st" does. */
    public boolean repeatsOutright() {
        return repeats() && (outright || arguments.has("day"));
    }

    /** Without that, "each month" may as well say how to group an answer. */
    public boolean namesItsMoment() {
        return Stream.of("day", "weekdays", "at").anyMatch(arguments::has);
    }

    /** Whether a word with this tag stands before or after all the others, which makes it an order and no part of a story. */
    public boolean isFramedBy(String tag) {
        List<Token> words = IntStream.range(0, sentence.size())
                .filter(i -> !taken.get(i))
                .mapToObj(sentence::at)
                .filter(token -> token.shape() != Token.Shape.SYMBOL && !token.is("opening"))
                .toList();
        return !words.isEmpty()
                && (words.get(0).is(tag) || words.get(words.size() - 1).is(tag));
    }

    /** The message without what says when, and without the words that have any of these tags. */
    public String rest(String... dropped) {
        var text = new StringBuilder();
        boolean gap = false;
        for (int i = 0; i < sentence.size(); i++) {
            Token token = sentence.at(i);
            boolean kept = !taken.get(i) && !token.isAny(dropped) && !(text.isEmpty() && token.isAny("opening"));
            if (kept) {
                text.append(token.glued() && (!gap || token.shape() == Token.Shape.SYMBOL) ? "" : " ")
                        .append(sentence.typed(i, i + 1));
            }
            gap = !kept;
        }
        return text.toString().replaceAll("^[\\s,，、:;]+|[\\s,，、:;.。]+$", "");
    }

    /** A rule reads from a token, and gives the index after what it took. */
    private void scan(IntUnaryOperator rule) {
        for (int i = 0; i < sentence.size(); i++) {
            int end = taken.get(i) ? i : rule.applyAsInt(i);
            if (end > i) {
                int start = i;
                while (!taken.get(Math.max(0, start - 1))
                        && at(start - 1)
                                .isAny("on", "the", "of", "at", "linking", appointment ? "beginning" : "linking")) {
                    start--;
                }
                taken.set(start, end);
            }
        }
    }

    private int repetition(int start) {
        if (repeats() || !at(start).isAny("every", "often")) {
            return start;
        }
        Optional<Numeral> count =
                Numbers.read(sentence, start + 1, 1, Timing.MOST_INTERVAL).filter(number -> !number.ordinal());
        int index = at(start).is("often")
                ? start
                : count.map(Numeral::end).orElse(start + (at(start + 1).is("other") ? 2 : 1));
        index += at(index).is("counter") ? 1 : 0;
        Token unit = at(index);
        String every = unit.isAny("weekday", "weekdays")
                ? "week"
                : unit.is("often")
                        ? unit.value("often")
                        : unit.is("month_day") ? "month" : unit.is("hour") ? "day" : unit.value("unit");
        if (!Set.of("day", "week", "month", "quarter", "year").contains(every)) {
            return start;
        }
        int interval = unit.is("interval")
                ? unit.number("interval")
                : at(start + 1).is("other")
                        ? 2
                        : index > start ? count.map(Numeral::whole).orElse(1) : 1;
        arguments
                .put("every", every.equals("quarter") ? "month" : every)
                .put("interval", interval * (every.equals("quarter") ? 3 : 1));
        outright = at(start).is("every");
        // A weekday or a part of the day also says when, so it is left for the later rules.
        return unit.isAny("weekday", "weekdays", "month_day", "hour") ? index : index + 1;
    }

    /** "3-4pm", "for 2 hours", 90分钟. */
    private int length(int start) {
        int first = start + (at(start).is("opens_range") || at(start).key().equals("从") ? 1 : 0);
        Optional<TimeRange> range = minutes == null ? TimeRange.read(sentence, first) : Optional.empty();
        if (range.isPresent()) {
            arguments.put("at", range.get().start().toString());
            minutes = range.get().minutes();
            return range.get().end();
        }
        first = start + (at(start).is("lasting") ? 1 : 0);
        Optional<Numeral> count = Numbers.read(sentence, first)
                .filter(number -> !number.vague() && number.value().doubleValue() < 1000);
        int unit = count.map(Numeral::end).orElse(first + (at(first).is("one") ? 1 : 0));
        unit += at(unit).is("counter") ? 1 : 0;
        if (minutes != null
                || !at(unit).is("span")
                || at(unit + 1).is("hence")
                || !(first > start
                        || (count.isPresent() && at(unit).isIdeographs() && at(unit).number("span") <= 60))) {
            return start;
        }
        minutes = (int) (count.map(number -> number.value().doubleValue()).orElse(1.0) * at(unit).number("span"));
        return unit + 1;
    }

    private int clock(int start) {
        TimeOfDay found =
                arguments.has("at") ? null : TimeOfDay.read(sentence, start).orElse(null);
        if (found == null) {
            return start;
        }
        time = found;
        arguments.put("at", found.time().toString());
        // "Tonight" is also a day.
        if (at(start).is("day")) {
            arguments.put(
                    "from", now.toLocalDate().plusDays(at(start).number("day")).toString());
        }
        return found.end();
    }

    /** Where in its week, month or year something repeats, and from when until when. */
    private int place(int start) {
        Token token = at(start);
        String every = arguments.get("every").asText();
        if (token.isAny("ending", "beginning")) {
            Optional<When> day = day(start + (at(start + 1).is("on") ? 2 : 1));
            day.ifPresent(when -> arguments.put(
                    token.is("ending") ? "until" : "from",
                    (token.is("ending") ? ahead(when).to() : ahead(when).from()).toString()));
            return day.map(When::end).orElse(start);
        }
        if (every.equals("week") && token.isAny("weekday", "weekdays")) {
            (token.value("weekday") + token.value("weekdays"))
                    .chars()
                    .forEach(digit -> weekdays.add(DayOfWeek.of(digit - '0')));
            int end = start + 1;
            // 周一三五 names the week once.
            for (;
                    token.isIdeographs()
                            && at(end).key().matches("[一二三四五六]")
                            && at(end).glued()
                            && !taken.get(end)
                            && !at(end + 1).is("scale");
                    end++) {
                weekdays.add(DayOfWeek.of(at(end).number("digit")));
            }
            return end
                    + ((at(end).is("and") || at(end).isSymbol(",、和"))
                                    && at(end + 1).is("weekday")
                            ? 1
                            : 0);
        }
        if (every.equals("month") && !arguments.has("day")) {
            Optional<Numeral> day = Numbers.read(sentence, start, 1, 31)
                    .filter(number -> number.ordinal() || at(number.end()).is("mark", "day"));
            if (token.is("month_day") || day.isPresent()) {
                arguments.put("day", day.map(Numeral::whole).orElseGet(() -> token.number("month_day")));
                return day.map(number -> number.end() + (number.ordinal() ? 0 : 1))
                        .orElse(start + 1);
            }
        }
        return every.equals("year") ? moment(start) : start;
    }

    /** The one day, or the one instant, that something is for. */
    private int moment(int start) {
        int first = start + (at(start).is("within") ? 1 : 0);
        Optional<Numeral> count = Numbers.read(sentence, first, 1, 1000);
        int unit = count.map(Numeral::end).orElse(first + (at(first).is("one") ? 1 : 0));
        unit += at(unit).is("counter") ? 1 : 0;
        boolean hence = at(unit + 1).is("hence");
        if (at(unit).is("span") && (first > start || hence)) {
            OffsetDateTime then =
                    now.plusMinutes((long) count.map(Numeral::whole).orElse(1) * at(unit).number("span"));
            arguments.put("from", then.toLocalDate().toString());
            if (at(unit).number("span") < Duration.ofDays(1).toMinutes()) {
                arguments.put(
                        "at", then.toLocalTime().truncatedTo(ChronoUnit.MINUTES).toString());
            }
            return unit + (hence ? 2 : 1);
        }
        Optional<When> day = day(start).filter(when -> when.isDay() && !arguments.has("from"));
        day.ifPresent(when -> arguments.put("from", ahead(when).from().toString()));
        return day.map(when -> appointment && minutes == null && !arguments.has("at") ? lastDay(when) : when.end())
                .orElse(start);
    }

    /** "Jan 20-25", "Monday to Wednesday", 1月20日到25日. */
    private int lastDay(When first) {
        int next = first.end() + 1;
        if (!at(first.end()).isSymbol("-–~") && !at(first.end()).isAny("closes_range", "ending")) {
            return first.end();
        }
        LocalDate from = ahead(first).from();
        Optional<When> last = day(next).filter(When::isDay).map(when -> when.notBefore(from, sentence));
        Optional<Numeral> number = Numbers.read(sentence, next, from.getDayOfMonth() + 1, from.lengthOfMonth());
        boolean bare = number.isPresent()
                && last.filter(when -> when.end()
                                > number.get().end() + (at(number.get().end()).is("mark", "day") ? 1 : 0))
                        .isEmpty();
        Optional<LocalDate> to = bare ? number.map(day -> from.withDayOfMonth(day.whole())) : last.map(When::from);
        to.ifPresent(day -> minutes =
                (int) Duration.ofDays(from.until(day, ChronoUnit.DAYS) + 1).toMinutes());
        return Math.max(
                last.map(When::end).orElse(first.end()),
                number.filter(day -> bare).map(Numeral::end).orElse(0));
    }

    /** Whether what is left still has a day or a time in it, so that the reading may have taken the wrong one. */
    public boolean leavesATime() {
        return IntStream.range(0, sentence.size())
                .filter(i -> !taken.get(i))
                .anyMatch(i -> at(i).is("weekday")
                        || day(i).filter(When::isDay).isPresent()
                        || TimeOfDay.read(sentence, i)
                                .filter(other -> other.end() > i + 1)
                                .isPresent());
    }

    private void complete() {
        if (time != null && time.nextDay() && dated && !repeats()) {
            arguments.put(
                    "from",
                    LocalDate.parse(arguments.get("from").asText()).plusDays(1).toString());
        }
        if (!weekdays.isEmpty()) {
            arguments.put("weekdays", weekdays.stream().map(Json::name).collect(joining(",")));
        }
        if (!repeats() && !arguments.isEmpty()) {
            boolean over = !arguments.has("from")
                    && !LocalTime.parse(arguments.get("at").asText()).isAfter(now.toLocalTime());
            arguments
                    .put("every", "once")
                    .putIfAbsent("from", Json.tree(now.toLocalDate().plusDays(over ? 1 : 0)));
        }
    }

    private Optional<When> day(int start) {
        return dates.read(start).filter(when -> when.isDay() || when.isPeriod());
    }

    private When ahead(When when) {
        return when.notBefore(now.toLocalDate(), sentence);
    }

    private Token at(int index) {
        return sentence.at(index);
    }
}
