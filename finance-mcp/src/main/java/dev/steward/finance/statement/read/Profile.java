package dev.steward.finance.statement.read;

import static dev.steward.finance.statement.read.Statement.STATEMENT;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.steward.policy.json.Json;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/**
 * One bank's or wallet's peculiarities. Whatever it leaves out is worked out from the file.
 *
 * @param headings it applies to a table that has all of these
 * @param columns the heading for each role that the usual names miss or mistake
 */
public record Profile(
        String name,
        List<String> headings,
        @Nullable Map<Role, String> columns,
        Statement.@Nullable Holder holder,
        @Nullable Currency currency,
        Days.@Nullable Order dateOrder,
        Figures.@Nullable Mark decimal,
        Signs.@Nullable Positive positive) {

    static final Profile NONE = new Profile("", List.of(), null, null, null, null, null, null);

    public Profile {
        requireNonNull(name, "name");
        requireNonNull(headings, "headings");
    }

    /** The owner's first, so that they can replace a built-in one. */
    public static List<Profile> all(Path folder) {
        File[] own = requireNonNullElse(
                folder.toFile().listFiles((parent, name) -> name.matches("[^.].*\\.ya?ml")), new File[0]);
        List<Profile> profiles = new ArrayList<>();
        for (File file : Stream.of(own).sorted().toList()) {
            try (InputStream input = Files.newInputStream(file.toPath())) {
                profiles.addAll(read(input));
            } catch (IOException | YAMLException | IllegalArgumentException e) {
                throw STATEMENT.refusal(
                        "invalid_profile",
                        file.getName(),
                        String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
            }
        }
        profiles.addAll(read(Profile.class.getResourceAsStream("/statement/profiles.yaml")));
        return profiles;
    }

    private static List<Profile> read(InputStream yaml) {
        Object document = new Yaml(new SafeConstructor(new LoaderOptions())).load(yaml);
        Object list = document instanceof Map ? List.of(document) : requireNonNullElse(document, List.of());
        return Json.MAPPER.convertValue(list, new TypeReference<List<Profile>>() {});
    }
}
