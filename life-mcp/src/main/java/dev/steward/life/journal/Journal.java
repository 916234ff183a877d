package dev.steward.life.journal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.domain.Assistant;
import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Labelled;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.language.Remainder;
import dev.steward.kit.logbook.Logbook;
import dev.steward.kit.schedule.Cadence;
import dev.steward.kit.schedule.Job;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Passage;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tool;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The journal domain. Its entries are encrypted, local-only and never edited. */
public final class Journal implements Domain, PhraseReader {
    static final Messages JOURNAL = new Messages("messages.journal");

    private static final LocalTime NIGHT = LocalTime.of(3, 0);
    private static final int CATCH_UP_DAYS = 7;

    public record Provider() implements Domain.Provider {
        @Override
        public Domain open(Platform platform, Assistant assistant) {
            return new Journal(platform, assistant);
        }
    }

    record Written(LocalDate day, Passage text) implements Logbook.Logged {
        @Override
        public LocalDate firstDay() {
            return day;
        }

        /** Receipts and the activity list are seen at a glance, so they do not quote it. */
        @Override
        public Text summary() {
            return JOURNAL.text("entry", Cadence.dated(day));
        }
    }

    record Write(Passage text) {}

    record Read(
            @Nullable @Doc("Default: a week before `to`.") LocalDate from,
            @Nullable @Doc("Default today.") LocalDate to) {}

    private final Lexicon words = new Lexicon("journal");
    private final Platform platform;
    private final Logbook<Written> entries;
    private final Gleaner gleaner;

    private Journal(Platform platform, Assistant assistant) {
        this.platform = platform;
        this.entries = new Logbook<>(platform, "journal", Written.class, false);
        this.gleaner = new Gleaner(platform, assistant);
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.named("journal.write", Write.class)
                        .described("Adds an entry to the journal.")
                        .adds((call, context) -> entries.add(new Written(context.today(), call.text()), context))
                        .with(Tool.Trait.LOCAL_ONLY),
                Tool.named("journal.read", Read.class)
                        .described("The journal's entries of some days.")
                        .reads(this::show)
                        .with(Tool.Trait.LOCAL_ONLY));
    }

    private Plan.Reply show(Read call, Context context) {
        LocalDate to = requireNonNullElse(call.to(), context.today());
        List<Written> found = entries.between(requireNonNullElse(call.from(), to.minusWeeks(1)), to);
        List<Text> lines = found.stream()
                .map(entry -> JOURNAL.text(
                        "line", Cadence.dated(entry.day()), entry.text().text()))
                .toList();
        return new Plan.Answer(
                lines.isEmpty() ? JOURNAL.text("none") : Text.join("\n\n", lines), Map.of("journal", found));
    }

    @Override
    public List<Store<?>> stores() {
        return List.of(entries);
    }

    @Override
    public PhraseReader reader() {
        return this;
    }

    /** "Journal: slept badly", "show my journal last month", 日记：…. */
    @Override
    public Optional<Reading> claim(String text, Context context) {
        return Labelled.read(words, text).map(message -> {
            if (message.label().equals("write")) {
                var write =
                        new Reading.Call("journal.write", Json.object().put("text", message.text())).keptLocal(true);
                return message.sure() ? write : write.onceConfirmed(JOURNAL.text("confirm"));
            }
            ObjectNode days = Json.object();
            new Remainder(words, message.text())
                    .takeTime(context.today(), when -> when.isDay() || when.isPeriod())
                    .ifPresent(when -> days.put("from", when.from().toString())
                            .put("to", when.to().toString()));
            return new Reading.Call("journal.read", days).keptLocal(true);
        });
    }

    @Override
    public List<Job> jobs() {
        Cadence nightly =
                Cadence.each(Cadence.Every.DAY, NIGHT, platform.region().zone());
        return List.of(new Job("journal.glean", JOURNAL.text("job"), nightly, CATCH_UP_DAYS, due -> {
            LocalDate day = due.toLocalDate().minusDays(1);
            gleaner.glean(
                    day,
                    entries.between(day, day).stream()
                            .map(entry -> entry.text().text())
                            .toList());
        }));
    }
}
