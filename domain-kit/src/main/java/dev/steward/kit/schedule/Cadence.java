package dev.steward.kit.schedule;

import static java.util.Objects.requireNonNullElse;

import com.ibm.icu.text.ListFormatter;
import com.ibm.icu.text.MessageFormat;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Text;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When something is due. It counts in days of the calendar, so a clock change neither skips nor doubles a run: a time that
 * the change removes comes just after it, and one that it repeats counts the first time.
 *
 * @param interval every so many, counted from {@code from}
 * @param day of the month; a shorter month has it on its last
 * @param from for a yearly one, it also gives the month
 */
public record Cadence(
        Every every,
        int interval,
        List<DayOfWeek> weekdays,
        int day,
        LocalDate from,
        @Nullable LocalDate until,
        LocalTime at,
        ZoneId zone) {
    private static final Messages KIT = new Messages("messages.kit");

    public enum Every {
        ONCE,
        DAY,
        WEEK,
        MONTH,
        YEAR
    }

    /** Each day, each Monday or each 1st. */
    public static Cadence each(Every every, LocalTime at, ZoneId zone) {
        return new Cadence(every, 1, List.of(DayOfWeek.MONDAY), 1, LocalDate.EPOCH, null, at, zone);
    }

    /** In order, and without end unless it has one. */
    public Stream<ZonedDateTime> after(Instant instant) {
        LocalDate start =
                Collections.max(List.of(from, LocalDate.ofInstant(instant, zone).minusDays(1)));
        LocalDate last = every == Every.ONCE ? from : requireNonNullElse(until, LocalDate.MAX);
        return Stream.iterate(start, date -> !date.isAfter(last), date -> date.plusDays(1))
                .filter(this::fallsOn)
                .map(date -> ZonedDateTime.of(date, at, zone))
                .filter(due -> due.toInstant().isAfter(instant));
    }

    private boolean fallsOn(LocalDate date) {
        long months = YearMonth.from(from).until(YearMonth.from(date), ChronoUnit.MONTHS);
        boolean onItsDay = date.getDayOfMonth() == Math.min(day, date.lengthOfMonth());
        return switch (every) {
            case ONCE, DAY -> from.until(date, ChronoUnit.DAYS) % interval == 0;
            case WEEK ->
                weekdays.contains(date.getDayOfWeek())
                        && from.with(DayOfWeek.MONDAY).until(date, ChronoUnit.WEEKS) % interval == 0;
            case MONTH -> onItsDay && months % interval == 0;
            case YEAR -> onItsDay && months % (12L * interval) == 0;
        };
    }

    /** "Every month on the 1st at 09:00". The zone is named unless it is {@code usual}. */
    public Text text(ZoneId usual) {
        String time = at + (zone.equals(usual) ? "" : " (" + (zone instanceof ZoneOffset ? "UTC" : "") + zone + ")");
        return KIT.text("cadence", pattern(), time, ending());
    }

    /** The same, with no time. */
    public Text days() {
        return Text.join("", List.of(pattern(), ending()));
    }

    private Text ending() {
        return until == null ? Text.verbatim("") : KIT.text("cadence.until", dated(until));
    }

    private Text pattern() {
        return language -> {
            String names = ListFormatter.getInstance(language)
                    .format(weekdays.stream()
                            .map(weekday -> weekday.getDisplayName(TextStyle.FULL, language))
                            .toList());
            String month = from.getMonth().getDisplayName(TextStyle.SHORT, language);
            String pattern = KIT.text("cadence." + Json.name(every)).in(language);
            return new MessageFormat(pattern, language).format(new Object[] {
                interval, names, day, month, dated(from).in(language)
            });
        };
    }

    public static Text dated(LocalDate date) {
        return language -> DateTimeFormatter.ofPattern(KIT.text("pattern.date").in(language), language)
                .format(date);
    }
}
