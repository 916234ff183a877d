package dev.steward.life.briefing;

import dev.steward.kit.domain.Assistant;
import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.language.Remainder;
import dev.steward.kit.schedule.Cadence;
import dev.steward.kit.schedule.Deliveries;
import dev.steward.kit.schedule.Job;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Tool;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Gathers each domain's headlines. It is sent only on a day when one of them is pressing. */
public final class Morning implements Domain, PhraseReader {
    private static final Messages BRIEFING = new Messages("messages.briefing");
    private static final String TIME = "briefing_time";

    public record Provider() implements Domain.Provider {
        @Override
        public Domain open(Platform platform, Assistant assistant) {
            Settings settings = platform.settings();
            return settings.get("vault").or(() -> settings.get("caldav_url")).isPresent()
                    ? new Morning(platform, assistant)
                    : NONE;
        }
    }

    record Today() {}

    private final Lexicon words = new Lexicon("briefing");
    private final Platform platform;
    private final Assistant assistant;
    private final Optional<LocalTime> time;

    private Morning(Platform platform, Assistant assistant) {
        this.platform = platform;
        this.assistant = assistant;
        this.time = platform.settings().get(TIME).equals(Optional.of("none"))
                ? Optional.empty()
                : platform.settings().time(TIME).or(() -> Optional.of(LocalTime.of(8, 0)));
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(Tool.named("briefing.today", Today.class)
                .described(
                        "Today's agenda, what is due, one person and one money fact, as far as your other scopes reach.")
                .scopes("briefing.read")
                .reads((none, context) -> new Plan.Answer(
                        context.preview() ? BRIEFING.text("job") : text(assistant.headlines(context)), Map.of())));
    }

    private static Text text(List<Headline> headlines) {
        return headlines.isEmpty()
                ? BRIEFING.text("quiet")
                : Text.lines(headlines.stream().map(Headline::text).toList());
    }

    @Override
    public PhraseReader reader() {
        return this;
    }

    @Override
    public Reading read(String text, Context context) {
        var message = new Remainder(words, text);
        return !message.take("briefing").isEmpty() && message.words().isEmpty()
                ? new Reading.Call("briefing.today", Json.object())
                : new Reading.NotMine();
    }

    @Override
    public List<Job> jobs() {
        return time.stream()
                .map(at -> new Job(
                        "briefing",
                        BRIEFING.text("job"),
                        Cadence.each(Cadence.Every.DAY, at, platform.region().zone()),
                        1,
                        this::deliver))
                .toList();
    }

    /** Yesterday's briefing is no use today. */
    private void deliver(ZonedDateTime due) {
        if (due.toLocalDate().equals(platform.today())) {
            List<Headline> headlines = assistant.headlines(new Context(
                    Caller.device("briefing", "briefing"), due.toOffsetDateTime(), Locale.ENGLISH, false, false));
            if (headlines.stream().anyMatch(Headline::pressing)) {
                platform.deliveries().say("briefing " + due.toLocalDate(), Deliveries.Kind.BRIEFING, text(headlines));
            }
        }
    }
}
