package dev.steward.life.people;

import dev.steward.life.vault.Vault;
import dev.steward.policy.tool.Arguments;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * @param cadence the days between contacts that the owner aims for
 * @param birthday like 03-21
 */
record Person(
        String name,
        String path,
        List<String> aliases,
        @Nullable LocalDate lastContact,
        @Nullable Integer cadence,
        @Nullable String birthday) {
    static final String LAST_CONTACT = "last_contact";
    static final String CADENCE = "cadence";
    static final String BIRTHDAY = "birthday";

    private static final Pattern DAY_OF_YEAR = Pattern.compile("(?:\\d{4}-|--)?(\\d\\d?)-(\\d\\d?)");

    /** A property that cannot be read counts as unset. */
    static Person of(String path, String page, Function<String, Optional<Integer>> days) {
        Map<String, List<String>> values = new Properties(page).values();
        Function<String, Optional<String>> value =
                key -> values.getOrDefault(key, List.of()).stream().findFirst();
        return new Person(
                Arguments.plain(Vault.title(path)),
                path,
                values.getOrDefault("aliases", List.of()),
                value.apply(LAST_CONTACT)
                        .flatMap(text -> parsed(() -> LocalDate.from(
                                DateTimeFormatter.ofPattern("uuuu-M-d").parse(text.split("[T ]", 2)[0]))))
                        .orElse(null),
                value.apply(CADENCE).flatMap(days).orElse(null),
                value.apply(BIRTHDAY)
                        .flatMap(Person::dayOfYear)
                        .map(day -> day.toString().substring(2))
                        .orElse(null));
    }

    static Optional<MonthDay> dayOfYear(String text) {
        Matcher parts = DAY_OF_YEAR.matcher(text);
        return parts.matches()
                ? parsed(() -> MonthDay.of(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))))
                : Optional.empty();
    }

    private static <T> Optional<T> parsed(Supplier<T> parse) {
        try {
            return Optional.of(parse.get());
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    Stream<String> names() {
        return Stream.concat(Stream.of(name), aliases.stream());
    }

    boolean isDue(LocalDate today) {
        return cadence != null
                && (lastContact == null || !lastContact.plusDays(cadence).isAfter(today));
    }

    /** The 29th of February is kept on the 28th in other years. */
    boolean celebrates(LocalDate day) {
        return Optional.ofNullable(birthday)
                .flatMap(Person::dayOfYear)
                .filter(date -> date.atYear(day.getYear()).equals(day))
                .isPresent();
    }
}
