package dev.steward.finance.phrase;

import static java.util.stream.Collectors.joining;

import dev.steward.kit.language.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** An entry's name: the owner's own words, less the amount, the date, the verbs and the chatter. */
final class Names {
    private static final int MAX_LENGTH = 120;

    /** Tags of words that may be a part of a name, and are none alone. */
    private static final String[] NAMELESS = {
        "measure",
        "unit",
        "label",
        "chat",
        "light_verb",
        "change",
        "using",
        "supposing",
        "revising",
        "off_by",
        "becomes"
    };

    /** Tags of words that say which way a transfer went. */
    private static final String[] DIRECTING = {
        "kind", "account", "received", "paying", "addressing", "repay", "fronting", "back", "got", "from"
    };

    private Names() {}

    static Optional<String> of(Item item) {
        Phrase phrase = item.phrase();
        Phrase clause = item.at() < 0 ? phrase : phrase.clauseAround(item.at());
        List<Phrase> near = runs(clause);
        List<Phrase> chosen;
        if (clause.any(piece -> piece.isThing() && !piece.is("category", ""))) {
            chosen = new ArrayList<>(listedBefore(phrase, item.at(), clause));
            chosen.addAll(telling(clause, near));
        } else if (phrase.any(Piece::isThing)) {
            chosen = runs(phrase).stream()
                    .filter(run -> run.any(Piece::isThing) && !(run.has("anything") && isARemark(phrase, run)))
                    .toList();
        } else {
            chosen = namesNothing(near)
                    ? runs(phrase).stream()
                            .filter(run -> !isARemark(phrase, run))
                            .toList()
                    : telling(clause, near);
        }
        List<Phrase> bought = withoutTheScene(phrase, chosen);
        chosen = namesNothing(bought) ? chosen : bought;
        return namesNothing(chosen) ? Optional.empty() : join(withPrepositions(phrase, chosen));
    }

    /** "Can't think what it was" and 是什么等等再说 withhold a name. */
    private static boolean isARemark(Phrase phrase, Phrase run) {
        return phrase.clauseAround(phrase.indexOf(run.at(0))).hasAny("negation", "asking", "plan", "request", "forgot");
    }

    /** In 在地铁口买了个煎饼 the verb says what was bought. What comes before it stays only if it is a shop or of the same sort. */
    private static List<Phrase> withoutTheScene(Phrase phrase, List<Phrase> runs) {
        int verb = phrase.find(
                piece -> piece.is("paid") && !piece.isAny("spend", "passive", "top_up") && !piece.isThing());
        List<String> bought = phrase.slice(verb, phrase.clauseEnd(verb))
                .without(piece -> piece.is("category", "") || piece.is("rank", "0"))
                .values("category");
        Predicate<Piece> belongs = piece -> piece.start() > phrase.at(verb).start()
                || piece.is("rank", "0")
                || piece.is("category", "gifts")
                || bought.contains(piece.token().value("category"));
        List<Phrase> kept = runs.stream().filter(run -> run.any(belongs)).toList();
        return verb < 0 || bought.isEmpty() || kept.isEmpty() ? runs : kept;
    }

    /** 一箱 and "ending 0093" say how much of it, or which, but not what. */
    private static boolean namesNothing(List<Phrase> runs) {
        return runs.stream()
                .noneMatch(run -> run.any(piece -> piece.isThing() || (piece.isContent() && !piece.isAny(NAMELESS)))
                        || (run.at(0).is("measure")
                                && (run.at(1).is("measure")
                                        || (run.at(0).start() == 0
                                                && run.at(0).token().isIdeographs())))
                        || (run.at(0).is("familiar") && run.at(1).is("surname")));
    }

    /** For a transfer, where the verb and the accounts are the news. */
    static Optional<String> whole(Phrase phrase) {
        Phrase words = phrase.without(piece -> piece.isSum() || piece.isWhen() || piece.isAny("request", "aside"));
        return join(List.of(trim(
                words,
                piece -> piece.isContent()
                        || piece.isAny(DIRECTING)
                        || (piece.token().isIdeographs() && piece.isAny("recipient", "and")))));
    }

    static Optional<String> join(List<Phrase> runs) {
        String name = runs.stream()
                .map(Phrase::typed)
                .collect(joining(" "))
                .replaceAll("\\s+", " ")
                .strip();
        if (name.codePointCount(0, name.length()) > MAX_LENGTH) {
            name = name.substring(0, name.offsetByCodePoints(0, MAX_LENGTH / 2)) + "…";
        }
        return Optional.of(name).filter(text -> !text.isEmpty());
    }

    /** The stretches of words between everything that is not a name. */
    static List<Phrase> runs(Phrase phrase) {
        List<Phrase> runs = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= phrase.size(); i++) {
            Piece piece = phrase.at(i);
            boolean inWord = piece.isSymbol(".")
                    && piece.token().glued()
                    && phrase.at(i + 1).token().glued();
            if (i == phrase.size()
                    || piece.isSum()
                    || piece.isWhen()
                    || (piece.isCue()
                            && !(piece.is("familiar") && phrase.at(i + 1).is("surname")))
                    || (piece.endsClause() && !inWord)) {
                Phrase run = phrase.slice(start, i);
                if (run.any(Piece::isContent)) {
                    runs.add(trim(run, word -> word.isContent() || word.number()));
                }
                start = i + 1;
            }
        }
        return runs;
    }

    private static Phrase trim(Phrase run, Predicate<Piece> keeps) {
        // An emoji names the entry only where no word does.
        boolean worded = run.any(piece -> keeps.test(piece) && piece.isWord());
        List<Integer> kept = run.findAll(
                piece -> keeps.test(piece) && (!worded || piece.token().shape() != Token.Shape.SYMBOL));
        if (kept.isEmpty()) {
            return run.slice(0, 0);
        }
        int first = kept.get(0);
        int last = kept.get(kept.size() - 1);
        if (run.at(first).is("surname") && run.at(first - 1).is("familiar")) {
            first--;
        }
        // Without its 和 or 给, 小王吃火锅 would be somebody else's meal.
        if (run.at(first - 1).token().isIdeographs()
                && run.at(first - 1).isAny("and", "recipient", "from", "addressing")
                && last > first + 1
                && (!run.at(first).isThing() || run.at(first - 1).is("recipient"))) {
            first--;
        }
        while (isAttached(run.at(first - 1), run.at(first))) {
            first--;
        }
        while (isAttached(run.at(last + 1), run.at(last + 1))) {
            last++;
        }
        // "一杯咖啡" is a coffee; two of them are worth saying.
        boolean single = run.at(first).countsOne() && run.at(first + 1).is("measure") && last > first + 1;
        boolean bareMeasure = run.at(first).is("measure")
                && run.at(first).token().isIdeographs()
                && run.at(first + 1).isThing();
        return run.slice(first + (single ? 2 : bareMeasure ? 1 : 0), last + 1);
    }

    /** Signs that are part of a name as typed: C++, <b>, =SUM(A1). */
    private static boolean isAttached(Piece sign, Piece later) {
        return sign.isSymbol("+#<>=/_*@") && later.token().glued() && !sign.isEdge();
    }

    /** A comment after the amount is left out, unless a preposition ties it in, as in "lunch 45 with Tom". */
    private static List<Phrase> telling(Phrase clause, List<Phrase> runs) {
        int verb = clause.find(piece -> piece.isAny("paid", "request"));
        int sum = clause.find(Piece::isSum);
        boolean known = runs.stream().anyMatch(run -> run.any(Piece::isThing));
        List<Phrase> telling = new ArrayList<>();
        for (Phrase run : runs) {
            int at = clause.indexOf(run.at(0));
            boolean lead = at < verb && (known || !namesNothing(runs.subList(runs.indexOf(run) + 1, runs.size())));
            boolean comment = sum >= 0
                    && at > sum
                    && !telling.isEmpty()
                    && !leadingPreposition(clause, run).is("preposition");
            boolean unit =
                    clause.at(at - 1).is("each") && run.size() == 1 && run.at(0).is("measure");
            if (!unit && (run.any(Piece::isThing) || !(lead || comment))) {
                telling.add(run);
            }
        }
        return telling;
    }

    /** The earlier things of a list, as in "chicken, broccoli and tofu 47". */
    private static List<Phrase> listedBefore(Phrase phrase, int sum, Phrase clause) {
        Phrase earlier = phrase.slice(0, sum < 0 ? 0 : phrase.clauseStart(sum));
        boolean list = earlier.pieces().stream().allMatch(piece -> piece.isThing() || piece.endsClause());
        return list && earlier.values("category").equals(clause.values("category")) ? runs(earlier) : List.of();
    }

    private static List<Phrase> withPrepositions(Phrase phrase, List<Phrase> runs) {
        List<Phrase> joined = new ArrayList<>(List.of(runs.get(0)));
        for (Phrase run : runs.subList(1, runs.size())) {
            Piece preposition = leadingPreposition(phrase, run);
            int at = phrase.indexOf(run.at(0));
            joined.add(
                    preposition.is("preposition") ? phrase.slice(phrase.indexOf(preposition), at + run.size()) : run);
        }
        return joined;
    }

    private static Piece leadingPreposition(Phrase phrase, Phrase run) {
        int at = phrase.indexOf(run.at(0)) - 1;
        while (phrase.at(at).is("the")
                || phrase.at(at).is("one")
                || phrase.at(at).is("possessive")) {
            at--;
        }
        return phrase.at(at);
    }
}
