package dev.steward.finance.phrase;

import dev.steward.finance.category.Categories;
import dev.steward.finance.entry.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * "#tokyo", "category gifts", and a category's name that stands apart from the entry's.
 *
 * @param rest the item without them
 */
record Labels(Map<String, String> arguments, Item rest) {
    static Labels of(Item stated, Kind kind, Categories categories) {
        Phrase phrase = stated.phrase();
        Map<String, String> arguments = new HashMap<>();
        Set<Piece> taken = new HashSet<>();
        List<Phrase> runs = Names.runs(phrase);
        for (Phrase run : runs) {
            int start = phrase.indexOf(run.at(0));
            int hash = run.find(piece -> piece.isSymbol("#"));
            boolean tagged = hash >= 0 && run.at(hash + 1).isWord();
            boolean announced = phrase.before(start).is("stating");
            Phrase label = tagged ? run.slice(hash + 1, endOfWord(run, hash + 1)) : run;
            boolean apart = runs.size() > 1
                    && start > stated.at()
                    && runs.get(0).at(0).start() < phrase.at(stated.at()).start()
                    && !phrase.at(start - 1).is("preposition");
            Optional<String> category =
                    announced || tagged || apart ? categories.find(label.typed(), kind) : Optional.empty();
            if (announced || category.isPresent()) {
                arguments.put("category", category.orElse(label.typed()));
            } else if (tagged) {
                arguments.put("trip", label.typed());
            } else {
                continue;
            }
            taken.addAll(label.pieces());
            taken.add(run.at(hash));
        }
        Phrase rest = phrase.without(taken::contains);
        return new Labels(
                arguments,
                new Item(rest, rest.indexOf(phrase.at(stated.at())), stated.sum(), stated.settled(), stated.rivals()));
    }

    private static int endOfWord(Phrase run, int start) {
        int end = start + 1;
        while (end < run.size() && run.at(end).token().glued()) {
            end++;
        }
        return end;
    }
}
