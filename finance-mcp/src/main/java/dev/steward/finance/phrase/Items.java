package dev.steward.finance.phrase;

import dev.steward.finance.entry.Kind;
import dev.steward.kit.language.Sum;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out how many entries a message holds. Several amounts are several entries only if each has a name. */
record Items(Phrase message, String home) {
    /** @param whole for a split payment, the item that names it and gives its total */
    record Cut(List<Item> items, @Nullable Item whole) {}

    Cut cut() {
        List<Integer> sums = message.sums();
        if (sums.size() < 2) {
            return new Cut(List.of(Item.at(message, sums.isEmpty() ? -1 : sums.get(0))), null);
        }
        List<Item> parts = parts(sums);
        List<Item> all = sums.stream().map(i -> Item.at(message, i)).toList();
        Optional<Cut> divided = respectively(sums).or(new Split(message, parts)::find);
        if (divided.isPresent()) {
            return divided.get();
        }
        Optional<Item> single = settlement(all, parts).or(() -> new Outlay(message, all, parts).find());
        if (single.isPresent()) {
            return new Cut(List.of(single.get()), null);
        }
        boolean repaid =
                parts.stream().skip(1).allMatch(part -> Direction.of(part).equals(Optional.of(Kind.REIMBURSEMENT)));
        boolean adjusted = all.stream().anyMatch(Item::isAdjustment)
                || message.has("including")
                || (message.has("shared") && !repaid);
        adjusted |= all.stream().anyMatch(item -> item.follows("total") || item.follows("former"))
                && message.has("part_payment");
        adjusted |= message.hasAny("separately", "remainder")
                || message.at(sums.get(0) + 1).isSymbol(":")
                || all.stream().anyMatch(Item::isABanknote);
        adjusted |= message.slice(sums.get(0), message.size()).hasAny("actually", "change_given");
        adjusted |= parts.stream().skip(1).anyMatch(part -> part.follows("becomes") && repeatsAThing(part, parts));
        if (!adjusted && parts.stream().allMatch(part -> isNamed(part, parts))) {
            return new Cut(parts, null);
        }
        List<Sum> rivals = all.stream().skip(1).map(Item::money).toList();
        return new Cut(List.of(all.get(0).rivalledBy(rivals)), null);
    }

    /** 早餐和午餐分别是13和34. */
    private Optional<Cut> respectively(List<Integer> sums) {
        Phrase lead = message.slice(0, sums.get(0));
        List<Integer> things = lead.findAll(Piece::isThing);
        if (!message.has("respectively")
                || things.size() != sums.size()
                || message.findAll(Piece::isThing).size() > things.size()) {
            return Optional.empty();
        }
        List<Item> items = IntStream.range(0, sums.size())
                .mapToObj(n -> message.without(piece -> !piece.isWhen()
                        && !piece.isAny("scope", "kind")
                        && !piece.equals(lead.at(things.get(n)))
                        && !piece.equals(message.at(sums.get(n)))))
                .map(own -> Item.at(own, own.find(Piece::isSum)))
                .toList();
        return Optional.of(new Cut(items, null));
    }

    /** 打车25，哦打车是28 is one ride. */
    private static boolean repeatsAThing(Item part, List<Item> parts) {
        return parts.subList(0, parts.indexOf(part)).stream()
                .flatMap(earlier -> earlier.phrase().pieces().stream())
                .anyMatch(thing -> thing.isThing()
                        && part.phrase()
                                .any(piece ->
                                        piece.token().key().equals(thing.token().key())));
    }

    /** Cuts between each two amounts: at punctuation, else at "and", else on the side where the names stand. */
    private List<Item> parts(List<Integer> sums) {
        boolean namesLead = message.slice(0, sums.get(0)).any(Piece::isContent);
        List<Item> parts = new ArrayList<>();
        int start = 0;
        for (int n = 0; n < sums.size(); n++) {
            int sum = sums.get(n);
            int end = n + 1 == sums.size()
                    ? message.size()
                    : boundary(
                            sum,
                            sums.get(n + 1),
                            message.slice(start, sum).any(Piece::isContent)
                                    || (n > 0
                                            && namesLead
                                            && !message.at(sum - 1).endsClause()));
            parts.add(Item.at(message.slice(start, end), sum - start));
            start = end;
        }
        return parts;
    }

    private int boundary(int sum, int next, boolean named) {
        Phrase between = message.slice(sum + 1, next);
        // The "also" of "286 and water also 74" is inside the second entry.
        boolean goesOn = between.at(0).is("and") && between.any(Piece::isThing);
        int stop = between.find(piece -> (piece.endsClause() && !(goesOn && piece.is("adverb"))) || piece.is("split"));
        if (stop >= 0) {
            return sum + 1 + stop;
        }
        List<Integer> ands = between.findAll(piece -> piece.isAny("and", "plus"));
        if (!ands.isEmpty() && (!named || !between.slice(0, ands.get(0)).any(Piece::isThing))) {
            return sum + 1 + ands.get(named ? 0 : ands.size() - 1);
        }
        if (named) {
            boolean trailing = between.at(0).is("each") || (between.at(0).is("total") && between.size() > 1);
            return sum + 1 + (trailing ? 1 : 0);
        }
        int cut = next;
        while (cut > sum + 1
                && (message.at(cut - 1).isCue() || message.at(cut - 1).isWhen())) {
            cut--;
        }
        return cut;
    }

    /** With nothing but spaces between the entries, an unknown word is too little to start one. */
    private boolean isNamed(Item part, List<Item> parts) {
        Phrase phrase = part.phrase();
        if (endsAnUnknownName(part, parts)) {
            return false;
        }
        if (phrase.any(piece -> piece.isThing() || piece.isAny("kind", "to_me"))
                || part.isAnotherDayOf(parts.get(0))
                || Direction.of(part).filter(kind -> kind != Kind.EXPENSE).isPresent()) {
            return true;
        }
        if (part.follows("former") && phrase.has("that")) {
            // "It was 399 before the sale."
            return false;
        }
        // "For the next 4 shifts."
        boolean amidWords = !part.money().isMarked()
                && phrase.slice(0, part.at()).any(Piece::isContent)
                && phrase.at(part.at() + 1).isPlural();
        if (People.areAllThereIs(phrase) || phrase.at(part.at() + 1).is("genitive") || amidWords) {
            return false;
        }
        int index = parts.indexOf(part);
        Phrase boundary = parts.get(Math.max(1, index)).phrase();
        boolean setOff = boundary.at(0).endsClause()
                || boundary.at(0).is("and")
                || boundary.at(0).is("plus");
        if (!phrase.any(Piece::isThing)
                && !part.money().isMarked()
                && !phrase.slice(0, part.at()).any(Piece::isContent)
                && message.slice(0, message.sums().get(0)).any(Piece::isContent)
                && !phrase.at(part.at() + 1).is("preposition")) {
            return false;
        }
        boolean allMarked = parts.stream().allMatch(other -> other.money().isMarked());
        return phrase.any(Piece::isContent)
                && (setOff || allMarked || parts.size() > 2 || parts.stream().allMatch(Items::isOneWord));
    }

    /** The 599 of 车尔尼599 琴谱 28元, where the price alone has a unit. */
    private boolean endsAnUnknownName(Item part, List<Item> parts) {
        Item last = parts.get(parts.size() - 1);
        return !part.money().isMarked()
                && last.money().isMarked()
                && part.phrase().at(part.at() - 1).isUnknown()
                && !message.any(Piece::endsClause)
                && !message.has("and");
    }

    /** 毛线45 钩针9: each name touches its amount, and a space stands between them. */
    private static boolean isOneWord(Item part) {
        Phrase phrase = part.phrase();
        return part.at() == phrase.size() - 1
                && !phrase.at(0).token().glued()
                && phrase.slice(0, part.at()).pieces().stream()
                        .allMatch(piece -> piece.isContent() && piece.token().isIdeographs())
                && phrase.at(part.at()).token().glued();
    }

    /** "4200 JPY (201.60 RMB on my card)". */
    private Optional<Item> settlement(List<Item> all, List<Item> parts) {
        if (all.size() != 2 || parts.stream().allMatch(part -> part.phrase().any(Piece::isThing))) {
            return Optional.empty();
        }
        // What was charged in the ledger's currency, or to a card, was priced in another, as a bare amount on a trip
        // is.
        if (!all.get(0).money().isMarked()
                && (all.get(1).money().isMarked() || parts.get(1).phrase().has("account"))
                && !isForeign(all.get(1))
                && all.get(1).follows("settled")
                && !message.hasAny("off_by", "difference", "discount", "then", "adverb")
                && !parts.get(1).phrase().any(Piece::isThing)) {
            return Optional.of(all.get(0).settledAs(all.get(1).money()));
        }
        List<Item> foreign = all.stream().filter(this::isForeign).toList();
        if (foreign.size() != 1) {
            return Optional.empty();
        }
        Item charged = all.get(all.indexOf(foreign.get(0)) == 0 ? 1 : 0);
        boolean announced = charged.money().isMarked()
                || message.hasAny("settled", "exchanging")
                || message.any(piece -> piece.is("currency", home));
        return announced ? Optional.of(foreign.get(0).settledAs(charged.money())) : Optional.empty();
    }

    private boolean isForeign(Item item) {
        return !item.money().isIn(home);
    }
}
