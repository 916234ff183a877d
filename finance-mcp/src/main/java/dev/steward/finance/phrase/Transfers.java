package dev.steward.finance.phrase;

import java.util.function.Predicate;

/** Money that stays the owner's: it goes to an account of theirs, repays a card, or is lent or borrowed. */
record Transfers(Phrase phrase, boolean received) {
    boolean isOne() {
        boolean stated =
                phrase.values("kind").contains("transfer") && !phrase.any(piece -> piece.is("earning", "investment"));
        return stated || isLoan() || (!received && (goesToOwnAccount() || repaysACard() || namesOnlyAccounts()));
    }

    /** 跟小王借了 says which way it went, and 借了小王 does not. */
    private boolean isLoan() {
        return (phrase.has("loan")
                        && (moves()
                                || received
                                || phrase.has("cleared")
                                || (phrase.at(0).is("spend") && !phrase.any(Piece::isThing))))
                || (phrase.has("lending") && phrase.has("preposition"));
    }

    /** Whatever the account is called: "into my own tax savings account". */
    private boolean goesToOwnAccount() {
        if (phrase.has("own")
                && !phrase.any(Piece::isThing)
                && phrase.findAll(piece -> piece.is("account")).size() > 1) {
            return true;
        }
        boolean fromAnother = moves() && phrase.has("from") && !People.areIn(phrase);
        return anyAccount(i -> phrase.slice(i - 5, i).has("towards")
                && (fromAnother || phrase.slice(i - 4, i).has("own")));
    }

    /** 信用卡今天还了一万三, but not 用信用卡还了. */
    private boolean repaysACard() {
        int card = phrase.find(piece -> piece.is("credit"));
        return card >= 0
                && phrase.has("repay")
                && !phrase.has("paid")
                && !People.areIn(phrase)
                && !phrase.before(card).is("using");
    }

    /** Nothing was bought and nobody is named: "500 to savings", 余额宝充了200, "paid the card off". */
    private boolean namesOnlyAccounts() {
        int first = phrase.find(piece -> piece.is("account"));
        if (first < 0
                || (phrase.has("paid") && !phrase.hasAny("spend", "top_up"))
                || phrase.any(piece ->
                        (piece.isThing() && !piece.is("statement")) || (piece.is("person") && !piece.is("speaker")))) {
            return false;
        }
        return (phrase.values("kind").contains("unclear")
                        && !People.areIn(phrase)
                        && !phrase.has("pronoun")
                        && !(phrase.has("speaker") && phrase.has("and") && !phrase.has("towards")))
                || (phrase.has("top_up") && !phrase.at(first - 1).isUnknown())
                || (phrase.has("taking") && phrase.has("from") && !phrase.any(Piece::isUnknown))
                || anyAccount(i -> phrase.at(i + 1).isAny("statement", "repay")
                        || (phrase.at(i).is("credit")
                                && phrase.at(i + 1).is("spend")
                                && !phrase.at(i + 1).token().isIdeographs()
                                && !phrase.any(Piece::isContent))
                        || phrase.slice(i - 3, i).hasAny("towards", "repay")
                        || (phrase.has("spend")
                                && (phrase.at(i + 1).is("cleared")
                                        || (phrase.at(i).is("credit")
                                                && phrase.slice(i - 2, i).has("cleared")))));
    }

    private boolean moves() {
        return phrase.values("kind").contains("unclear") || phrase.has("repay");
    }

    private boolean anyAccount(Predicate<Integer> test) {
        return phrase.findAll(piece -> piece.is("account")).stream().anyMatch(test);
    }
}
