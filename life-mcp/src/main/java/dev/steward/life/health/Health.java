package dev.steward.life.health;

import dev.steward.kit.domain.Assistant;
import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.language.Lexicon;
import dev.steward.kit.logbook.Logbook;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tool;
import java.util.List;

/** The health domain. Unless the owner shares it, a token can only add to it, and no host or remote model is told of it. */
public record Health(Recorder recorder, HealthReader reader) implements Domain {
    public record Provider() implements Domain.Provider {
        @Override
        public Domain open(Platform platform, Assistant assistant) {
            boolean shared = platform.settings().flag("health_shared");
            return new Health(
                    new Recorder(platform, new Logbook<>(platform, "health", Figures.class, shared)),
                    new HealthReader(new Lexicon("health"), shared));
        }
    }

    @Override
    public List<Tool<?>> tools() {
        Tool<?> log = Tool.named("health.log", Recorder.Log.class)
                .described("Records weight, sleep, exercise, a meal, or a day's totals.")
                .scopes("health.log")
                .adds(recorder::log);
        Tool<?> trends = Tool.named("health.trends", Trends.Request.class)
                .described("Daily averages for the last eight weeks or months.")
                .scopes(reader.shared() ? new String[] {"health.read"} : new String[0])
                .reads(new Trends(recorder.book())::answer);
        Tool<?> load = Tool.named("health.import", Recorder.Import.class)
                .described("Imports an export of Apple Health.")
                .adds(recorder::importExport)
                .with(Tool.Trait.LOCAL_ONLY);
        return reader.shared()
                ? List.of(log, trends, load)
                : List.of(
                        log.with(Tool.Trait.UNLISTED),
                        trends.with(Tool.Trait.LOCAL_ONLY).with(Tool.Trait.FOR_MODELS),
                        load);
    }

    @Override
    public List<Store<?>> stores() {
        return List.of(recorder.book());
    }
}
