package dev.steward.policy.rules;

import static dev.steward.policy.outcome.Messages.GATE;
import static java.util.Objects.requireNonNullElse;

import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Tier;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** {@code policy.yaml}, read again whenever it changes. People edit it, and no tool can. */
public final class PolicyFile {
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,15}|\\d{1,3}([,_]\\d{3}){1,4})(\\.\\d{1,2})?");

    /** While the file is broken, {@code policy} is the last good one. */
    private record Loaded(
            Object stamp, Policy policy, @Nullable Refusal fault) {}

    private final Path file;
    private final Supplier<Policy> defaults;
    private final Set<String> writingTools;
    private volatile Loaded loaded;

    public PolicyFile(Path file, Supplier<Policy> defaults, Set<String> writingTools) {
        this.file = file;
        this.defaults = defaults;
        this.writingTools = writingTools;
        this.loaded = new Loaded("unread", defaults.get(), null);
    }

    /** @throws Refusal while the file is broken: a rule that cannot be read must not be skipped */
    public Policy forWrites() {
        Loaded current = current();
        if (current.fault() != null) {
            throw current.fault();
        }
        return current.policy();
    }

    public int callsPerMinute() {
        return current().policy().callsPerMinute();
    }

    public Optional<Refusal> fault() {
        return Optional.ofNullable(current().fault());
    }

    private Loaded current() {
        Loaded last = loaded;
        Policy fallback = defaults.get();
        Object stamp = "unreadable";
        try {
            stamp = List.of(fallback, Files.readAttributes(file, "unix:ino,size,ctime"));
            if (!stamp.equals(last.stamp())) {
                last = new Loaded(stamp, parse(fallback), null);
            }
        } catch (NoSuchFileException e) {
            last = new Loaded("absent", fallback, null);
        } catch (Refusal fault) {
            last = new Loaded(stamp, last.policy(), fault);
        } catch (MarkedYAMLException e) {
            // The parser trips after a bracket or quote that was never closed; the context is where that opened.
            int line =
                    requireNonNullElse(e.getContextMark(), e.getProblemMark()).getLine() + 1;
            last = new Loaded(stamp, last.policy(), broken(line, Text.verbatim(e.getProblem())));
        } catch (IOException | YAMLException e) {
            last = new Loaded(stamp, last.policy(), broken(1, GATE.text("policy.unreadable")));
        }
        loaded = last;
        return last;
    }

    private Policy parse(Policy fallback) throws IOException {
        int callsPerMinute = fallback.callsPerMinute();
        BigDecimal approveAbove = fallback.approveAbove();
        BigDecimal dailyTotal = fallback.dailyTotal();
        Map<String, Tier> tiers = new HashMap<>();
        try (Reader reader = new UnicodeReader(Files.newInputStream(file))) {
            for (NodeTuple setting : pairs(new Yaml().compose(reader))) {
                Node value = setting.getValueNode();
                switch (text(setting.getKeyNode())) {
                    case "calls_per_minute" -> callsPerMinute = count(value);
                    case "approve_above" -> approveAbove = number(value);
                    case "daily_total" -> dailyTotal = number(value);
                    case "tiers" -> pairs(value).forEach(tier -> tiers.put(tool(tier), tier(tier.getValueNode())));
                    default -> throw broken(setting.getKeyNode(), "policy.key");
                }
            }
        }
        return new Policy(callsPerMinute, approveAbove, dailyTotal, tiers);
    }

    private List<NodeTuple> pairs(@Nullable Node node) {
        if (node == null || (node instanceof ScalarNode && text(node).isEmpty())) {
            return List.of();
        }
        if (!(node instanceof MappingNode mapping)) {
            throw broken(node, "policy.mapping");
        }
        Set<String> seen = new HashSet<>();
        for (NodeTuple pair : mapping.getValue()) {
            if (!seen.add(text(pair.getKeyNode()))) {
                throw broken(pair.getKeyNode(), "policy.twice");
            }
        }
        return mapping.getValue();
    }

    private int count(Node node) {
        BigDecimal number = number(node);
        if (number.compareTo(BigDecimal.ONE) < 0) {
            throw broken(node, "policy.count");
        }
        return number.min(BigDecimal.valueOf(Integer.MAX_VALUE)).intValue();
    }

    private BigDecimal number(Node node) {
        if (!NUMBER.matcher(text(node)).matches()) {
            throw broken(node, "policy.number");
        }
        return new BigDecimal(text(node).replaceAll("[,_]", ""));
    }

    private String tool(NodeTuple override) {
        String name = text(override.getKeyNode());
        return writingTools.stream()
                .filter(tool -> tool.equals(name) || tool.replace('.', '_').equals(name))
                .findAny()
                .orElseThrow(() -> broken(override.getKeyNode(), "policy.tool"));
    }

    private Tier tier(Node node) {
        return Stream.of(Tier.WRITE, Tier.APPROVAL, Tier.DESTRUCTIVE)
                .filter(tier -> tier.name().equalsIgnoreCase(text(node)))
                .findAny()
                .orElseThrow(() -> broken(node, "policy.tier"));
    }

    private static String text(Node node) {
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    private Refusal broken(Node node, String key) {
        return broken(node.getStartMark().getLine() + 1, GATE.text(key, text(node)));
    }

    private Refusal broken(int line, Text cause) {
        return GATE.refusal("policy_broken", file.getFileName(), line, cause);
    }
}
