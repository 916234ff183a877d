package dev.steward.finance.phrase;

import java.util.List;
import java.util.stream.IntStream;

/** Whom the sentence is about. After "Amy lost" or 隔壁王先生…, whatever is paid or earned is theirs, until the owner is named. */
record Protagonist(Phrase message, int sum) {
    Mood mood() {
        Phrase lead = message.slice(0, sum);
        int verb = lead.find(Protagonist::isVerb);
        if (verb < 0 && lead.at(0).is("person", "other") && lead.at(1).is("that_one")) {
            return Mood.MENTIONED;
        }
        int person = verb < 0 ? -1 : opener(lead.slice(0, verb + 1));
        if (person < 0
                || lead.hasAny("request", "to_me", "client", "celebration", "mine", "others_share")
                || (lead.at(verb).is("passive") && !lead.at(verb).token().isIdeographs())
                || (isGivenTo(lead) && !lead.has("employer"))
                || lead.slice(person + 1, sum).any(Protagonist::isTheOwner)) {
            return Mood.REPORT;
        }
        Phrase own = message.slice(0, message.thoughtEnd(sum));
        boolean ownerless =
                !message.slice(person + 1, message.size()).any(piece -> isTheOwner(piece) || piece.is("to_me"));
        boolean stranger = !lead.at(person).is("person", "kin");
        if (own.hasAny("kind", "received", "final")) {
            return ownerless && isBetweenOthers(person) ? stranger ? Mood.MENTIONED : Mood.DOUBTFUL : Mood.REPORT;
        }
        if (lead.slice(person, sum).findAll(piece -> piece.is("reflexive")).stream()
                .anyMatch(i -> i <= 3 && lead.at(person + i + 1).isAny("paid", "outlay", "buying"))) {
            return Mood.MENTIONED;
        }
        if (lead.at(person + 1).is("occasion")
                || (lead.at(person + 1).is("genitive") && (!stranger || message.showsPayment()))
                || lead.any(piece -> piece.is("category", "gifts"))) {
            return Mood.REPORT;
        }
        if (!stranger) {
            boolean ownChoice =
                    lead.at(verb).is("buying") && !lead.slice(person + 1, verb).any(Piece::isContent);
            return ownChoice ? Mood.DOUBTFUL : Mood.REPORT;
        }
        boolean plain = ownerless
                && lead.hasAny("spend", "outlay")
                && !lead.hasAny("occasion", "with")
                && !message.any(piece -> piece.is("category", "dining"));
        return plain && People.start(lead, person) >= 0 ? Mood.MENTIONED : Mood.DOUBTFUL;
    }

    /** 给她包了六百 is the owner's doing, and 给他女朋友转了 is not. */
    private static boolean isGivenTo(Phrase lead) {
        return lead.findAll(piece -> piece.is("giving")).stream()
                .anyMatch(i -> lead.at(i + 1).is("pronoun") && !lead.at(i + 2).is("person"));
    }

    /** "Sam lent Maria 300", 我姐的年终奖. A repayment is the owner's even where they go unnamed. */
    private boolean isBetweenOthers(int person) {
        List<String> kinds = message.values("kind");
        int verb = message.find(piece -> piece.isAny("kind", "received") && !piece.isThing());
        boolean theirs = verb > person && ((message.at(verb + 1).is("pronoun") && !message.at(verb).token().isIdeographs()) || (verb == person + 1 && message.at(verb).is("getting")));
        if (theirs && !message.hasAny("shared", "others_share")) {
            return true;
        }
        if (message.hasAny("shared", "back", "employer", "reflexive") || kinds.contains("refund")
                || kinds.contains("reimbursement")) {
            return false;
        }
        boolean twoPeople = IntStream.range(person + 1, sum).anyMatch(i -> People.start(message, i) > person + 1);
        return twoPeople
                || (kinds.contains("income")
                        && !message.any(piece -> piece.is("earning", "gifts")
                                || (piece.is("earning", "freelance") && !message.hasAny("light_verb", "gain"))));
    }

    /** The person who opens the words up to their verb, or -1. Someone who is paid, like a plumber, is no payer. */
    private static int opener(Phrase lead) {
        int verb = lead.size() - 1;
        int found = -1;
        for (int at = 0;
                at < verb && !lead.at(at).isThing() && !lead.at(at).isAny("preposition", "with", "and", "giving");
                at++) {
            if (lead.at(at).isAny("provider", "seller", "tradesman", "servant")
                    || (at > 0 && isTheOwner(lead.at(at)))) {
                return -1;
            }
            boolean named = lead.at(at).is("person")
                    || (People.start(lead, at) >= 0
                            && ((verb == 1 && !lead.at(at).isAction())
                                    || lead.at(at).token().isIdeographs()));
            found = named && (found < 0 || at <= found + 2) ? at : found;
        }
        boolean described = verb >= 2
                && (verb == 2
                        || (lead.at(verb).is("spend")
                                && !lead.any(piece ->
                                        piece.isThing() || piece.endsClause() || piece.is("and") || piece.is("kind"))))
                && lead.at(0).isAny("the", "possessive", "one")
                && lead.at(1).isContent()
                && !lead.at(1).isThing()
                && !lead.at(1).token().isIdeographs()
                && lead.at(verb).isAny("spend", "activity")
                && !lead.at(verb).is("passive");
        boolean stranger = verb == 1
                && lead.at(0).isUnknown()
                && !lead.at(0).isAction()
                && lead.at(1).is("losing");
        return found >= 0 ? found : described ? 1 : stranger ? 0 : -1;
    }

    private static boolean isVerb(Piece piece) {
        return piece.isAny("paid", "outlay", "activity", "buying", "did", "winning", "selling", "getting")
                || (piece.is("kind") && !piece.isThing())
                || piece.is("handout");
    }

    private static boolean isTheOwner(Piece piece) {
        return piece.is("speaker") && !piece.is("reflexive");
    }
}
