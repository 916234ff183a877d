package dev.steward.finance.phrase;

import java.util.Optional;

/** In "got my bonus, spent 300 on shoes" and 取了钱，买菜花了30, the first news only leads up to a purchase, whose amount it is. */
final class Sequel {
    private Sequel() {}

    /** The item from where its purchase begins, if all that says which way money went lies before that. */
    static Optional<Item> of(Item item) {
        Phrase phrase = item.phrase();
        Phrase lead = phrase.slice(0, item.at());
        int news = lead.findLast(Sequel::isNews);
        int clause = phrase.clauseStart(item.at());
        int verb = lead.findLast(Sequel::isAVerb);
        boolean over = lead.slice(0, verb).hasAny("received", "refunded", "got", "did", "handout", "and");
        // 去存钱的路上打车花了20 names the purchase before its verb.
        boolean leads = phrase.at(verb - 1).is("category") && phrase.at(verb).is("spend") && verb - news > 2;
        int start = clause > news
                ? clause
                : leads ? verb - 1 : over && !phrase.at(verb - 1).isContent() ? verb : -1;
        if (news < 0 || start <= news) {
            return Optional.empty();
        }
        Phrase purchase = phrase.slice(start, phrase.size());
        Phrase own = phrase.slice(start, phrase.clauseEnd(item.at()));
        boolean named = own.any(piece -> piece.is("category")
                        && !piece.is("category", "")
                        && (!piece.is("earning") || own.has("expending")))
                || (own.has("spend") && own.has("carriage"))
                || own.any(piece -> piece.is("kind") && piece.is("giving"));
        return Optional.of(Item.at(purchase, item.at() - start).costing(item.money()))
                .filter(rest -> named
                        && !purchase.any(Sequel::isNews)
                        && !purchase.has("final")
                        && !phrase.hasAny("shared", "loan"));
    }

    static boolean hasAVerb(Item sequel) {
        return sequel.phrase().slice(0, sequel.at()).any(Sequel::isAVerb);
    }

    private static boolean isNews(Piece piece) {
        return piece.isAny("received", "repay") || piece.isAClearKind();
    }

    private static boolean isAVerb(Piece piece) {
        return !piece.isAny("passive", "selling", "chat")
                && (piece.isAny("paid", "did") || (piece.is("kind") && piece.is("giving")));
    }
}
