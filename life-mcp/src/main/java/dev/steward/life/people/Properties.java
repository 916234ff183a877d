package dev.steward.life.people;

import static java.util.stream.Collectors.toMap;

import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A page with its front matter. A change rewrites one line, so the owner's order, comments and line ends stay. */
record Properties(String page) {
    private static final Pattern FRONT =
            Pattern.compile("\\A\\uFEFF?---[ \\t]*\\R(.*?)^---[ \\t]*$", Pattern.DOTALL | Pattern.MULTILINE);

    /** As they are written, with no guess at their types. Empty if the front matter is no YAML. */
    Map<String, List<String>> values() {
        Matcher front = FRONT.matcher(page);
        try {
            return front.find()
                            && new Yaml(new LoaderOptions()).compose(new StringReader(front.group(1)))
                                    instanceof MappingNode mapping
                    ? mapping.getValue().stream()
                            .collect(toMap(
                                    pair -> String.join("", scalars(pair.getKeyNode())),
                                    pair -> scalars(pair.getValueNode()),
                                    (first, last) -> last))
                    : Map.of();
        } catch (YAMLException e) {
            return Map.of();
        }
    }

    private static List<String> scalars(Node node) {
        return (node instanceof SequenceNode list ? list.getValue() : List.of(node))
                .stream()
                        .flatMap(item ->
                                item instanceof ScalarNode scalar ? Stream.of(scalar.getValue()) : Stream.empty())
                        .filter(value -> !value.isBlank())
                        .toList();
    }

    Properties with(String key, String value) {
        String line = key + ": " + value;
        Matcher front = FRONT.matcher(page);
        if (!front.find()) {
            return new Properties(String.join(lineEnd(), "---", line, "---", page.replaceFirst("^\\uFEFF", "")));
        }
        Matcher existing =
                Pattern.compile("(?m)^" + key + "[ \\t]*:.*(\\R[ \\t-].*)*+").matcher(front.group(1));
        String matter = existing.find()
                ? existing.replaceFirst(Matcher.quoteReplacement(line))
                : front.group(1) + line + lineEnd();
        return new Properties(page.substring(0, front.start(1)) + matter + page.substring(front.end(1)));
    }

    Properties ending(String line) {
        return new Properties(page + (page.isEmpty() || page.endsWith("\n") ? "" : lineEnd()) + line + lineEnd());
    }

    private String lineEnd() {
        return page.contains("\r\n") ? "\r\n" : "\n";
    }
}
