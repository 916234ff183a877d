package dev.steward.life.people;

import static dev.steward.life.people.Circle.PEOPLE;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.steward.kit.schedule.Cadence;
import dev.steward.life.vault.PageStore;
import dev.steward.life.vault.Vault;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Plan;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the people tools. They touch only Steward's three properties and the end of a page, so they need no approval. */
record Contacts(Circle circle, PageStore store) {
    private static final int LONGEST_NAME = 60;
    private static final int MOST_DAYS = 3650;

    record LogContact(
            String name,
            @Nullable @Doc("Default today.") LocalDate date,
            @Nullable @Doc("A line for their page.") String note) {}

    record Describe(
            String name,

            @Nullable @Doc("Like \"03-21\" or \"1990-03-21\".")
            String birthday,

            @Nullable @Doc("Days between contacts.") Integer cadence) {}

    record Who(@Nullable @Doc("Omit it to list all.") String name) {}

    Plan logContact(LogContact call, Context context) {
        LocalDate day = requireNonNullElse(call.date(), context.today());
        if (day.isAfter(context.today()) || day.getYear() < 1900) {
            throw PEOPLE.refusal("invalid_date");
        }
        Person person = find(call.name(), context);
        boolean latest = person.lastContact() == null || day.isAfter(person.lastContact());
        String line = ("- " + day + " " + requireNonNullElse(call.note(), "")).strip();
        return edit(
                        person,
                        page -> (latest ? page.with(Person.LAST_CONTACT, day.toString()) : page).ending(line),
                        PEOPLE.text("contact", person.name(), Cadence.dated(day)),
                        context)
                .assumingToday(call.date() == null);
    }

    Plan describe(Describe call, Context context) {
        String birthday = call.birthday();
        Integer cadence = call.cadence();
        if ((birthday != null && Person.dayOfYear(birthday).isEmpty())
                || (cadence != null && (cadence < 1 || cadence > MOST_DAYS))
                || (birthday == null && cadence == null)) {
            throw PEOPLE.refusal("invalid_argument", MOST_DAYS);
        }
        Person person = find(call.name(), context);
        UnaryOperator<Properties> change = page -> {
            // A year that the page has is kept.
            String year = page.values().getOrDefault(Person.BIRTHDAY, List.of()).stream()
                    .filter(known -> known.matches("\\d{4}-.*"))
                    .map(known -> known.substring(0, 5))
                    .findAny()
                    .orElse("");
            Properties dated = birthday == null
                    ? page
                    : page.with(Person.BIRTHDAY, birthday.matches("\\d\\d?-.*") ? year + birthday : birthday);
            return cadence == null ? dated : dated.with(Person.CADENCE, cadence.toString());
        };
        return edit(
                person,
                change,
                PEOPLE.text(
                        "facts",
                        person.name(),
                        Text.join("; ", facts(birthday, cadence).toList())),
                context);
    }

    Plan.Reply list(Who call, Context context) {
        List<Person> people = (call.name() == null ? circle.all() : circle.called(call.name()))
                .stream()
                        .sorted(comparing(person -> !person.isDue(context.today())))
                        .toList();
        List<Text> lines =
                people.stream().map(person -> line(person, context.today())).toList();
        return new Plan.Answer(lines.isEmpty() ? PEOPLE.text("nobody") : Text.lines(lines), Map.of("people", people));
    }

    private static Text line(Person person, LocalDate today) {
        Text last = person.lastContact() == null
                ? PEOPLE.text("last.never")
                : PEOPLE.text("last", Cadence.dated(person.lastContact()));
        List<Text> facts = Stream.concat(Stream.of(last), facts(person.birthday(), person.cadence()))
                .toList();
        return PEOPLE.text(person.isDue(today) ? "line.due" : "line", person.name(), Text.join("; ", facts));
    }

    private static Stream<Text> facts(@Nullable String birthday, @Nullable Integer cadence) {
        return Stream.concat(
                Stream.ofNullable(cadence).map(days -> PEOPLE.text("cadence", days)),
                Stream.ofNullable(birthday)
                        .flatMap(text -> Person.dayOfYear(text).stream())
                        .<Text>map(day -> language -> day.format(DateTimeFormatter.ofPattern(
                                PEOPLE.text("pattern.birthday").in(language), language))));
    }

    /** Someone with no page yet gets one. */
    private Person find(String name, Context context) {
        store.pull(context);
        List<Person> found = circle.called(name);
        if (found.size() > 1) {
            throw new Ask(
                    "name",
                    PEOPLE.text("which"),
                    found.stream()
                            .map(person -> new Ask.Choice(person.name(), Text.verbatim(person.name())))
                            .toList());
        }
        String title = Vault.nameFor(name, LONGEST_NAME);
        return found.stream()
                .findAny()
                .orElseGet(() -> new Person(
                        title,
                        circle.vault().writable(circle.folder() + "/" + title + ".md"),
                        List.of(),
                        null,
                        null,
                        null));
    }

    private Plan.Write<?> edit(Person person, UnaryOperator<Properties> change, Text what, Context context) {
        String before = circle.vault().read(person.path()).orElse(null);
        String after =
                change.apply(new Properties(requireNonNullElse(before, ""))).page();
        if (new Properties(after).values().isEmpty()) {
            throw PEOPLE.refusal("unreadable_page", person.path());
        }
        Object started = before == null ? PEOPLE.text("new_page", person.path()) : "";
        return store.plan(
                person.path(),
                before,
                after,
                PEOPLE.text("intent", what, started),
                PEOPLE.text("done", what, started),
                context);
    }
}
