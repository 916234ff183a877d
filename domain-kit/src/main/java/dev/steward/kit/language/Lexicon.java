package dev.steward.kit.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The words and phrases that carry tags. A file holds lines like {@code day=-1 daypart: last night, 昨晚}; a line with
 * no tags lists phrases that only look like something else, as 三明治 looks like a number.
 */
public final class Lexicon {
    /** A further language is a file in each lexicon, and a line here. */
    public static final List<Locale> LANGUAGES = List.of(Locale.ENGLISH, Locale.CHINESE);

    /** A shorter word is too often one slip away from another real one. */
    private static final int SHORTEST_SWAPPED = 5;

    private static final int SHORTEST_MISTYPED = 7;

    /** Boxes, dishes, tomatoes and berries; but Jules is no July. */
    private static final Pattern LONG_PLURAL = Pattern.compile(".*[sxzhoi]es");

    private static final Pattern DRAWN_OUT = Pattern.compile("(.)\\1{2,}");

    private static final class Node {
        final Map<String, Node> next = new HashMap<>(2);

        @Nullable
        Map<String, String> tags;
    }

    private final Node root = new Node();
    private final Set<String> words = new HashSet<>();

    /** Thousands of phrases have the same few tags, and a grammar mostly looks those up. */
    private final Map<Map<String, String>, Map<String, String>> tagSets = new HashMap<>();

    private final Map<String, List<String>> synonyms = new HashMap<>();

    /** Loads {@code lexicon/<name>_<language>.txt} for each name, on top of the kit's numbers, money and dates. */
    public Lexicon(String... names) {
        for (Locale language : LANGUAGES) {
            SpelledNumbers.of(language, this::add);
            Stream.concat(Stream.of("kit"), Arrays.stream(names))
                    .forEach(name -> load("lexicon/" + name + "_" + language + ".txt"));
        }
    }

    /** How a message goes on from some piece: the cost of the rest, and the phrase that starts there. */
    private record Cut(int cost, int end, Map<String, String> tags) {}

    /**
     * Cuts the text into as few tokens as it can, with an unknown piece counting double, so that 的话剧 is 的 and 话剧.
     * No phrase is long, so the time is linear in the text.
     */
    public Sentence read(String message) {
        Sentence pieces = Lexer.split(message);
        Cut[] best = new Cut[pieces.size() + 1];
        best[pieces.size()] = new Cut(0, pieces.size(), Map.of());
        for (int from = pieces.size() - 1; from >= 0; from--) {
            best[from] = new Cut(2 + best[from + 1].cost(), from + 1, Map.of());
            Node node = step(root, pieces, from, from);
            for (int to = from + 1; node != null; node = step(node, pieces, to++, from)) {
                // Of two equal cuts, English reads better with the longer phrase first, and Chinese with it last.
                int margin = pieces.at(from).isIdeographs()
                                && to > from + 1
                                && !best[from].tags().isEmpty()
                        ? 1
                        : 0;
                if (node.tags != null && 1 + best[to].cost() + margin <= best[from].cost()) {
                    best[from] = new Cut(1 + best[to].cost(), to, node.tags);
                }
            }
        }
        List<Token> tokens = new ArrayList<>();
        for (int from = 0; from < pieces.size(); from = best[from].end()) {
            tokens.add(join(pieces, from, best[from].end(), best[from].tags()));
        }
        return new Sentence(pieces.text(), tokens);
    }

    /** The phrases that are tagged {@code same=group}, in every language. */
    public List<String> synonyms(String group) {
        return synonyms.getOrDefault(group, List.of());
    }

    /** The tags of the word that {@code typed} is one slip of the fingers away from. */
    public Stream<Map<String, String>> nearly(String typed) {
        List<String> near = new ArrayList<>(List.of(DRAWN_OUT.matcher(typed).replaceAll("$1")));
        for (int at = 1; at < typed.length() && typed.length() >= SHORTEST_SWAPPED && typed.length() < 20; at++) {
            String head = typed.substring(0, at);
            if (at + 1 < typed.length()) {
                near.add(head + typed.charAt(at + 1) + typed.charAt(at) + typed.substring(at + 2));
            }
            for (char letter = 'a'; letter <= 'z' && typed.length() >= SHORTEST_MISTYPED; letter++) {
                near.add(head + letter + typed.substring(at));
            }
            if (typed.length() >= SHORTEST_MISTYPED) {
                near.add(head + typed.substring(at + 1));
            }
        }
        return near.stream()
                .filter(word -> !word.equals(typed))
                .flatMap(word -> Stream.ofNullable(root.next.getOrDefault(word, root.next.get(singular(word)))))
                .flatMap(node -> Stream.ofNullable(node.tags));
    }

    private @Nullable Node step(Node node, Sentence pieces, int index, int from) {
        Token piece = pieces.at(index);
        if (index > from && piece.isIdeographs() && pieces.at(index - 1).isIdeographs() && !piece.glued()) {
            return null;
        }
        if (index > from
                && piece.isSymbol("$")
                && !piece.glued()
                && pieces.at(index - 1).key().length() == 1) {
            // "A $25 refund" is not in Australian dollars.
            return null;
        }
        Node exact = node.next.get(piece.key());
        if (exact != null
                && (exact.tags != null
                        || exact.next.containsKey(pieces.at(index + 1).key()))) {
            return exact;
        }
        return node.next.getOrDefault(singular(piece.key()), exact);
    }

    private String singular(String word) {
        if (word.length() < 3 || !word.endsWith("s") || word.endsWith("ss")) {
            return word;
        }
        String bare = word.substring(0, word.length() - 1);
        if (words.contains(bare) || !LONG_PLURAL.matcher(word).matches()) {
            return bare;
        }
        return bare.endsWith("ie") ? bare.substring(0, bare.length() - 2) + "y" : bare.substring(0, bare.length() - 1);
    }

    private static Token join(Sentence pieces, int from, int to, Map<String, String> tags) {
        Token first = pieces.at(from);
        if (to == from + 1) {
            return new Token(first.start(), first.end(), first.key(), first.shape(), first.glued(), tags);
        }
        var key = new StringBuilder(first.key());
        for (Token piece : pieces.tokens().subList(from + 1, to)) {
            key.append(piece.glued() ? "" : " ").append(piece.key());
        }
        Token.Shape shape = first.isIdeographs() ? Token.Shape.IDEOGRAPHS : Token.Shape.LETTERS;
        return new Token(first.start(), pieces.at(to - 1).end(), key.toString(), shape, first.glued(), tags);
    }

    private void load(String resource) {
        try (InputStream input = Thread.currentThread().getContextClassLoader().getResourceAsStream(resource)) {
            new String(requireNonNull(input, resource).readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .forEach(this::loadLine);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void loadLine(String line) {
        String[] sides = line.split(":", 2);
        Map<String, String> tags = Arrays.stream(sides[0].split(" "))
                .filter(tag -> !tag.isEmpty())
                .map(tag -> tag.split("=", 2))
                .collect(toMap(tag -> tag[0].intern(), tag -> tag.length > 1 ? tag[1] : ""));
        Arrays.stream(sides[1].split(",")).forEach(phrase -> add(phrase, tags));
    }

    private void add(String phrase, Map<String, String> tags) {
        Node node = root;
        for (Token piece : Lexer.split(phrase).tokens()) {
            words.add(piece.key());
            node = node.next.computeIfAbsent(piece.key(), key -> new Node());
        }
        Map<String, String> merged = new HashMap<>(requireNonNullElse(node.tags, Map.of()));
        merged.putAll(tags);
        node.tags = tagSets.computeIfAbsent(merged, Collections::unmodifiableMap);
        if (tags.containsKey("same")) {
            synonyms.computeIfAbsent(tags.get("same"), group -> new ArrayList<>())
                    .add(Lexer.key(phrase));
        }
    }
}
