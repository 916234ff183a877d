package dev.steward.finance.phrase;

import static dev.steward.finance.phrase.Mood.DOUBTFUL;
import static dev.steward.finance.phrase.Mood.MENTIONED;
import static dev.steward.finance.phrase.Mood.REPORT;

import java.util.List;
import java.util.stream.IntStream;

/** Whom the sentence is about. After "Amy lost" or 隔壁王先生…, what is paid or earned is theirs, until the owner is named. */
final class Protagonist {
    private final Phrase message;
    private final int sum;
    private final Phrase lead;

    /** The first verb, or the amount if none comes before it. */
    private final int verb;

    private final int person;

    private Protagonist(Phrase message, int sum) {
        this.message = message;
        this.sum = sum;
        this.lead = message.slice(0, sum);
        int first = lead.find(Protagonist::isVerb);
        this.verb = first < 0 ? sum : first;
        this.person = opener();
    }

    static Mood of(Phrase message, int sum) {
        return new Protagonist(message, sum).mood();
    }

    private Mood mood() {
        // "Their wedding came to 150k."
        if (lead.at(0).is("possessive")
                && !lead.at(0).is("filler")
                && !message.hasAny("speaker", "shared", "kind", "received")) {
            return DOUBTFUL;
        }
        // 外婆自己掏钱, 张老师给她女儿报的.
        Phrase opening = lead.slice(0, lead.find(piece -> piece.is("theirs")));
        if (opening.any(piece -> piece.isAny("person", "title", "negation"))
                && !message.any(piece -> piece.isAny("to_me", "speaker") && !piece.is("reflexive"))) {
            return MENTIONED;
        }
        // 奶奶给大宝买了鞋.
        Phrase deed = lead.slice(person + 1, verb).without(Piece::isWhen);
        if (person >= 0
                && deed.at(0).is("recipient")
                && deed.size() > 1
                && lead.at(verb).is("paid")
                && !lead.slice(0, verb).hasAny("speaker", "reflexive", "at_home", "scope")
                && !message.hasAny("kind", "received")) {
            return DOUBTFUL;
        }
        if (person < 0 || ownerTakesPart()) {
            return REPORT;
        }
        if (lead.slice(person + 1, sum).without(Piece::isWhen).at(0).is("out_of_pocket")) {
            return isKin() ? DOUBTFUL : MENTIONED;
        }
        if (message.slice(0, message.thoughtEnd(sum)).hasAny("kind", "received", "final")) {
            return isOwnerless() ? ofMoneyThatChangesHands() : REPORT;
        }
        if (verb == sum
                && isOwnerless()
                && ((afterThePerson().is("having")
                                && (lead.at(sum - 1).isUnknown()
                                        || lead.at(sum - 1).is("top_up")))
                        || afterThePerson().is("third_person"))) {
            // "My teammate has sunk 3000 into it."
            return DOUBTFUL;
        }
        if (verb == sum) {
            // 同事那杯38, 他一个月房贷7200; but 儿子学费3000 only says for whom.
            return isKin() || !isOwnerless()
                    ? REPORT
                    : afterThePerson().is("that_one")
                            ? MENTIONED
                            : lead.at(0).is("pronoun") || ownsIt() || lead.has("unit") ? DOUBTFUL : REPORT;
        }
        return ofAPurchase();
    }

    private Mood ofAPurchase() {
        if (IntStream.range(person + 1, person + 4)
                .anyMatch(i -> lead.at(i).is("reflexive") && lead.at(i + 1).isAny("paid", "outlay", "buying"))) {
            return MENTIONED;
        }
        if (ownsIt() && !isKin() && isOwnerless()) {
            return DOUBTFUL;
        }
        if (afterThePerson().is("genitive")
                && lead.at(person + 2).is("celebration")
                && lead.at(person + 3).is("passive")) {
            // "My cousin's wedding cost 300k."
            return DOUBTFUL;
        }
        if (afterThePerson().is("occasion")
                || (afterThePerson().is("genitive") && (isKin() || message.showsPayment()))
                || lead.any(piece -> piece.is("category", "gifts"))) {
            return REPORT;
        }
        if (isKin()) {
            return lead.at(verb).is("buying") && !lead.slice(person + 1, verb).any(Piece::isContent)
                    ? DOUBTFUL
                    : REPORT;
        }
        // A meal with someone's name before it is as often a meal with them.
        boolean theirs = isOwnerless()
                && lead.hasAny("spend", "outlay")
                && lead.clauseStart(verb) <= person
                && !lead.hasAny("occasion", "with")
                && !message.any(piece -> piece.is("category", "dining"));
        return theirs && People.start(lead, person) >= 0 ? MENTIONED : DOUBTFUL;
    }

    /** "Sam lent Maria 300", 我姐的年终奖, "she got a refund". A share that is paid back is the owner's, even unnamed. */
    private Mood ofMoneyThatChangesHands() {
        List<String> kinds = message.values("kind");
        Mood theirs = isKin() ? DOUBTFUL : MENTIONED;
        if (message.has("shared")) {
            return REPORT;
        }
        if (afterThePerson().isAny("getting", "got")
                || (message.has("credit")
                        && lead.at(verb + 1).is("possessive")
                        && !lead.at(verb + 1).is("filler"))
                || (lead.at(verb + 1).is("pronoun") && !lead.at(verb).token().isIdeographs())) {
            return theirs;
        }
        // 领导给小张报销了, 航司给他退了.
        int giving = lead.findLast(piece -> piece.is("recipient"));
        if (giving > person
                && (lead.at(giving + 1).is("pronoun") || People.start(lead, giving + 2) == giving + 1)
                && (kinds.contains("refund") || kinds.contains("reimbursement"))) {
            return theirs;
        }
        if (message.hasAny("back", "reflexive") || (message.has("employer") && !kinds.contains("transfer"))) {
            return REPORT;
        }
        if (kinds.contains("transfer") && !message.hasAny("lent", "loan", "account", "speaker") && !isKin()) {
            return DOUBTFUL;
        }
        if (kinds.contains("refund") || kinds.contains("reimbursement")) {
            return !isKin() && (afterThePerson().is("genitive") || lead.has("returning_goods")) ? DOUBTFUL : REPORT;
        }
        boolean twoPeople = IntStream.range(person + 2, sum).anyMatch(i -> People.start(message, i) > person + 1);
        boolean mayPayTheOwner = message.any(piece -> piece.is("earning", "gifts")
                || piece.is("allowance")
                || (piece.is("earning", "freelance") && !message.hasAny("light_verb", "gain")));
        return twoPeople || (kinds.contains("income") && !mayPayTheOwner) ? theirs : REPORT;
    }

    /** 给她包了六百 is the owner's doing, and 给他女朋友转了 is not. */
    private boolean ownerTakesPart() {
        boolean gives = lead
                .findAll(piece ->
                        piece.is("giving") || (piece.is("lent") && lead.clauseStart(lead.indexOf(piece)) > person))
                .stream()
                .anyMatch(i -> lead.at(i + 1).is("pronoun")
                        && !lead.at(i + 2).is("person")
                        && !lead.at(i - 1).is("person"));
        return lead.hasAny("request", "to_me", "celebration", "mine", "others_share")
                || (lead.has("client")
                        && !(lead.at(person).is("client")
                                && (afterThePerson().is("outlay")
                                        || (lead.at(verb).is("expending")
                                                && message.at(message.findLast(piece -> piece.is("recipient")) + 1)
                                                        .is("provider")))))
                || (lead.at(verb).is("passive")
                        && !lead.at(verb).is("suffered")
                        && !lead.at(verb).token().isIdeographs())
                || (gives && !lead.has("employer") && !lead.at(0).is("pronoun"))
                || IntStream.range(person + 1, sum).anyMatch(this::isTheOwner);
    }

    private boolean isOwnerless() {
        return IntStream.range(person + 1, message.size())
                .noneMatch(i -> isTheOwner(i) || message.at(i).is("to_me"));
    }

    /** The "me" of "the man in front of me" does nothing. */
    private boolean isTheOwner(int at) {
        return message.at(at).is("speaker")
                && !message.at(at).is("reflexive")
                && !(message.at(at).is("accusative") && message.at(at - 1).is("preposition") && at < verb);
    }

    /** The person who stands before the verb, or -1. Someone who is paid, like a plumber, is no payer. */
    private int opener() {
        int found = -1;
        for (int at = 0;
                at < verb && !lead.at(at).isThing() && !lead.at(at).isAny("preposition", "with", "and", "giving");
                at++) {
            if (lead.at(at).isAny("provider", "seller", "tradesman", "servant", "seeing")
                    || (at > 0 && isTheOwner(at))) {
                return -1;
            }
            found = isAPerson(at) && (found < 0 || at <= found + 2) ? at : found;
        }
        // Whoever 张三自己 is, it is not the owner.
        int self = lead.find(piece -> piece.is("reflexive") && piece.token().isIdeographs());
        boolean someone = self > 0 && self <= 3 && lead.at(0).isAny("surname", "familiar");
        boolean oneOfSeveral =
                lead.at(0).countsOne() && lead.at(1).is("of") && lead.at(verb).isAny("paying", "outlay");
        return found >= 0 ? found : someone ? self - 1 : isDescribed() || oneOfSeveral ? 1 : -1;
    }

    private boolean isAPerson(int at) {
        Piece word = lead.at(at);
        boolean beforeTheVerb = verb == 1 && verb < sum && !word.isAction();
        return word.is("person")
                || (People.start(lead, at) >= 0
                        && (beforeTheVerb || word.token().isIdeographs()))
                || (beforeTheVerb && word.isUnknown() && lead.at(verb).is("losing"))
                || (beforeTheVerb && word.is("locality") && lead.at(verb).is("light_verb"));
    }

    /** "Our drummer lost", "the couple beside us spent": whatever does such things is a person. */
    private boolean isDescribed() {
        Phrase subject = lead.slice(1, verb);
        return lead.at(0).isAny("the", "possessive", "one")
                && subject.at(0).isContent()
                && !subject.at(0).token().isIdeographs()
                && !subject.any(piece -> piece.isThing() || piece.endsClause() || piece.is("and"))
                && !lead.at(verb).is("passive")
                && (lead.at(verb).is("spend")
                        || (subject.size() == 1 && lead.at(verb).is("activity")));
    }

    /** 隔壁老王的车, 邻居家孩子. What is eaten or given is as often bought for them. */
    private boolean ownsIt() {
        return (afterThePerson().token().isIdeographs()
                        || (lead.at(sum - 1).is("former") && !lead.at(person).is("subject")))
                && (afterThePerson().is("genitive") || lead.at(person).is("household"))
                && !message.any(piece ->
                        piece.is("category", "gifts") || piece.is("category", "dining") || piece.is("occasion"));
    }

    private boolean isKin() {
        // 她老公 is somebody else's kin.
        return lead.at(person).is("person", "kin")
                && !(lead.at(person).token().isIdeographs()
                        && (lead.at(person - 1).is("pronoun")
                                || lead.slice(0, person).has("household")));
    }

    private Piece afterThePerson() {
        return lead.at(person + 1);
    }

    private static boolean isVerb(Piece piece) {
        return piece.isAny("paid", "outlay", "activity", "buying", "did", "winning", "selling", "getting", "handout")
                || (piece.is("kind") && !piece.isThing());
    }
}
