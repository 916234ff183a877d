package dev.steward.runtime.model;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.steward.kit.language.Ranking;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import dev.steward.policy.tool.Tool;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/** The owner's {@code skills/NAME/SKILL.md} files. They are read afresh for each message, so an edit applies at once. */
public record Skills(Path folder) {
    private static final int MAX_BYTES = 16 * 1024;
    private static final int MOST_AT_ONCE = 2;
    private static final Pattern FILE = Pattern.compile("(?s)\\uFEFF?\\s*---[ \\t]*\\R(.*?)\\R---[ \\t]*(?:\\R(.*))?");

    /** @param allowed the only tools that it leaves on offer, by their wire names */
    record Skill(
            String name, String description, String instructions, Optional<Set<String>> allowed, boolean localOnly) {
        boolean allows(Tool<?> tool) {
            return allowed.map(names -> names.contains(tool.wireName())).orElse(true);
        }
    }

    List<Skill> relevantTo(String message) {
        return Ranking.best(message, load(fault -> {}), skill -> skill.name() + " " + skill.description(), skill -> 1)
                .stream()
                .limit(MOST_AT_ONCE)
                .toList();
    }

    List<Text> faults() {
        List<Text> faults = new ArrayList<>();
        load(faults::add);
        return faults;
    }

    private List<Skill> load(Consumer<Text> faults) {
        List<Skill> skills = new ArrayList<>();
        for (File home : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            File file = new File(home, "SKILL.md");
            if (file.isFile()) {
                read(file)
                        .ifPresentOrElse(
                                skills::add,
                                () -> faults.accept(
                                        RUNTIME.text("skill.broken", Arguments.plain(home.getName()), MAX_BYTES)));
            }
        }
        skills.sort(comparing(Skill::name));
        return skills;
    }

    private static Optional<Skill> read(File file) {
        try {
            Matcher parts = FILE.matcher(file.length() > MAX_BYTES ? "" : Files.readString(file.toPath()));
            Object head =
                    parts.matches() ? new Yaml(new SafeConstructor(new LoaderOptions())).load(parts.group(1)) : null;
            if (!(head instanceof Map<?, ?> fields) || !(fields.get("description") instanceof String description)) {
                return Optional.empty();
            }
            // Anything but a plain "false" keeps a skill at home, and a list that cannot be read allows nothing.
            return Optional.of(new Skill(
                    file.getParentFile().getName(),
                    description,
                    requireNonNullElse(parts.group(2), "").strip(),
                    Optional.of(fields)
                            .filter(given -> given.containsKey("allowed-tools"))
                            .map(given -> Set.copyOf(List.of(String.valueOf(given.get("allowed-tools"))
                                    .replace('.', '_')
                                    .split("\\W+")))),
                    fields.containsKey("local-only") && !Boolean.FALSE.equals(fields.get("local-only"))));
        } catch (IOException | YAMLException e) {
            return Optional.empty();
        }
    }
}
