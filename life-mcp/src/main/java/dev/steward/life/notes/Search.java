package dev.steward.life.notes;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.partitioningBy;

import dev.steward.kit.language.Lexer;
import dev.steward.life.vault.Vault;
import dev.steward.policy.tool.Arguments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the pages that hold every word of a query. Those that have them in their names come first, and then the newest. */
record Search(Vault vault, Index index) {
    private static final int MOST_LINES_A_PAGE = 3;
    private static final int LONGEST_LINE = 200;
    private static final Pattern TERM = Pattern.compile("[\"“]([^\"“”]+)[\"”]|[^\\s\"“”]+");

    /** @param line counted from 1 */
    record Hit(String path, int line, String text) {}

    List<Hit> find(String query, int limit) {
        List<String> terms = TERM.matcher(Lexer.key(query))
                .results()
                .map(term -> requireNonNullElse(term.group(1), term.group()))
                .toList();
        List<int[]> runs = terms.stream().map(Signature::runs).toList();
        Map<Boolean, List<Index.Page>> byName = index.files().stream()
                .filter(page -> !terms.isEmpty() && mayHold(page, terms, runs))
                .collect(partitioningBy(page -> terms.stream().allMatch(page.name()::contains)));
        List<Hit> hits = new ArrayList<>();
        for (boolean named : List.of(true, false)) {
            var newest = new PriorityQueue<>(
                    comparing(Index.Page::modified).reversed().thenComparing(Index.Page::path));
            newest.addAll(byName.getOrDefault(named, List.of()));
            while (hits.size() < limit && !newest.isEmpty()) {
                hits.addAll(hitsIn(newest.remove(), terms));
            }
        }
        return hits.stream().limit(limit).toList();
    }

    private static boolean mayHold(Index.Page page, List<String> terms, List<int[]> runs) {
        for (int i = 0; i < terms.size(); i++) {
            if (page.signature() == null
                    || !(page.signature().mayHold(runs.get(i)) || page.name().contains(terms.get(i)))) {
                return false;
            }
        }
        return true;
    }

    /** The lines with most of the words. A page that is found by its name alone gives its first. */
    private List<Hit> hitsIn(Index.Page page, List<String> terms) {
        String text = vault.skim(page.path()).orElse("");
        String folded = Lexer.folded(text);
        if (!terms.stream()
                .allMatch(term -> folded.contains(term) || page.name().contains(term))) {
            return List.of();
        }
        List<String> lines = (text + "\n").lines().toList();
        List<String> keys = (folded + "\n").lines().toList();
        long[] scores = keys.stream()
                .mapToLong(key -> terms.stream().filter(key::contains).count())
                .toArray();
        long best = Arrays.stream(scores).max().orElse(0);
        return IntStream.range(0, Math.min(lines.size(), keys.size()))
                .filter(i -> scores[i] == best)
                .limit(best == 0 ? 1 : MOST_LINES_A_PAGE)
                .mapToObj(i -> new Hit(
                        page.path(),
                        i + 1,
                        excerpt(
                                lines.get(i),
                                terms.stream()
                                        .mapToInt(keys.get(i)::indexOf)
                                        .max()
                                        .orElse(0))))
                .toList();
    }

    private static String excerpt(String line, int around) {
        int start = Math.max(0, Math.min(around - LONGEST_LINE / 4, line.length() - LONGEST_LINE));
        int end = Math.min(line.length(), start + LONGEST_LINE);
        return (start > 0 ? "…" : "")
                + Arguments.plain(line.substring(start, end).replace("\uFEFF", ""))
                + (end < line.length() ? "…" : "");
    }
}
