package dev.steward.life.notes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.steward.kit.language.Lexer;
import dev.steward.life.vault.Vault;
import dev.steward.policy.tool.Arguments;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Image;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** The links between pages, resolved as Obsidian does: from the page's folder, or by the end of a path, in any case. */
final class Links {
    private static final Parser MARKDOWN = Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();
    private static final Pattern WIKILINK = Pattern.compile("\\[\\[([^\\[\\]\\n]++)]]");

    /** Nobody expects a link to what Steward files by itself, or to a source. */
    private static final Pattern UNLINKED = Pattern.compile("(?i)(inbox|people|raw)/.*|(index|home|readme)\\.md");

    record Mention(String path, int line, String target) {}

    record Findings(List<Mention> broken, List<String> orphans) {}

    private final Vault vault;
    private final List<String> paths;
    private final Map<String, List<String>> byName;

    Links(Vault vault, Index index) {
        this.vault = vault;
        this.paths = index.files().stream().map(Index.Page::path).toList();
        this.byName = index.files().stream().collect(groupingBy(Index.Page::name, mapping(Index.Page::path, toList())));
    }

    /** The files that a name or a path can mean, the nearest to the top first. */
    List<String> named(String target) {
        String ending = key(target);
        List<String> found = byName.getOrDefault(Lexer.key(Vault.title(target)), List.of()).stream()
                .filter(path -> key(path).endsWith(ending))
                .toList();
        return found.stream()
                .filter(path -> key(path).equals(ending))
                .findAny()
                .map(List::of)
                .orElse(found);
    }

    private static String key(String path) {
        return Lexer.key("/" + path).replaceFirst("^/+", "/").replaceFirst("\\.md$", "");
    }

    /** A link into a denied folder is not followed, so it is neither sound nor broken. */
    Findings lint() {
        List<Mention> broken = new ArrayList<>();
        Set<String> linked = new HashSet<>();
        for (String path : paths) {
            for (Mention mention : mentions(path, vault.skim(path).orElse(""))) {
                String relative = Path.of(path)
                        .resolveSibling(mention.target())
                        .normalize()
                        .toString();
                List<String> targets = named(relative).isEmpty() ? named(mention.target()) : named(relative);
                targets.stream().filter(target -> !target.equals(path)).forEach(linked::add);
                if (targets.isEmpty() && !vault.isDenied(relative)) {
                    broken.add(mention);
                }
            }
        }
        return new Findings(
                broken,
                paths.stream()
                        .filter(path -> Vault.isPage(path)
                                && !linked.contains(path)
                                && !UNLINKED.matcher(path).matches())
                        .toList());
    }

    private static List<Mention> mentions(String path, String text) {
        List<Mention> mentions = new ArrayList<>();
        char[] prose = text.toCharArray();
        MARKDOWN.parse(text).accept(new AbstractVisitor() {
            @Override
            protected void visitChildren(Node node) {
                if (node instanceof Code || node instanceof FencedCodeBlock) {
                    node.getSourceSpans()
                            .forEach(span -> Arrays.fill(
                                    prose, span.getInputIndex(), span.getInputIndex() + span.getLength(), ' '));
                }
                String destination = node instanceof org.commonmark.node.Link link
                        ? link.getDestination()
                        : node instanceof Image image ? image.getDestination() : "";
                if (!destination.isEmpty()
                        && !destination.matches("([a-zA-Z][\\w+.-]*:|//).*")
                        && !node.getSourceSpans().isEmpty()) {
                    String decoded = URLDecoder.decode(
                            destination.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
                    mentions.add(mention(path, node.getSourceSpans().get(0).getLineIndex(), decoded));
                }
                super.visitChildren(node);
            }
        });
        List<String> lines = new String(prose).lines().toList();
        IntStream.range(0, lines.size())
                .forEach(i -> WIKILINK.matcher(lines.get(i))
                        .results()
                        .forEach(link -> mentions.add(mention(path, i, link.group(1)))));
        return mentions.stream()
                .filter(mention -> !mention.target().isEmpty())
                .sorted(comparingInt(Mention::line))
                .toList();
    }

    /** Without its heading, block or alias. */
    private static Mention mention(String path, int lineIndex, String link) {
        return new Mention(
                path,
                lineIndex + 1,
                Arguments.plain(link).replaceFirst("(#|\\\\?\\|).*", "").strip());
    }
}
