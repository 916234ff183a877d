package dev.steward.finance.phrase;

/** Someone else's purchase is no entry. A relative's may be the family's. */
final class Payer {
    private Payer() {}

    static Mood of(Phrase phrase) {
        for (int verb : phrase.findAll(piece -> piece.isAny("paid", "outlay", "gain"))) {
            int person = subject(phrase, verb);
            if (person >= 0 && !(phrase.has("others_share") && phrase.has("back"))) {
                boolean forMe = phrase.slice(person, verb).has("to_me")
                        || phrase.slice(verb, phrase.size())
                                .any(piece -> piece.is("theirs")
                                        || (piece.is("reflexive") && piece.is("person"))
                                        || (piece.is("possessive")
                                                && !piece.is("filler")
                                                && !piece.token().isIdeographs()));
                boolean certain = forMe
                        || (person == 1 && phrase.at(person).is("person", "other"))
                        || phrase.slice(person + 1, verb).pieces().stream()
                                .allMatch(piece ->
                                        !piece.isUnknown() || piece.token().isIdeographs());
                boolean guessed = !phrase.at(person).is("person")
                        && phrase.slice(person + 1, verb).any(Piece::isContent);
                return certain && !guessed && (forMe || !phrase.at(person).is("person", "kin"))
                        ? Mood.MENTIONED
                        : Mood.DOUBTFUL;
            }
        }
        return hasAnotherSubject(phrase) ? Mood.DOUBTFUL : Mood.REPORT;
    }

    /** "The passenger in 2A paid", "Berlin studio paid": a note would have a thing before its verb, or nothing. */
    private static boolean hasAnotherSubject(Phrase phrase) {
        int verb = phrase.find(piece -> piece.isAny("paying", "outlay"));
        Phrase subject = phrase.clauseBefore(verb);
        return !phrase.at(verb).token().isIdeographs()
                && subject.findAll(Piece::isContent).size() > 1
                && !subject.any(piece -> piece.isThing()
                        || piece.isSum()
                        || piece.isAny("speaker", "and", "aside", "chat", "did", "account"));
    }

    /** "The client paid", "school paid my salary", and "my roommate sent his share". */
    static boolean paysTheOwner(Phrase phrase) {
        int verb = phrase.find(piece ->
                (piece.is("spend") || piece.is("kind", "unclear")) && !piece.isThing() && !piece.is("passive"));
        Phrase lead = phrase.slice(0, verb);
        if (phrase.has("to_me") && phrase.any(piece -> piece.is("earning", "gifts") && piece.is("kind"))) {
            return true;
        }
        int first = lead.find(Piece::isContent);
        if (first < 0 || lead.has("speaker") || isObject(phrase, first)) {
            return false;
        }
        boolean sent = phrase.at(verb).is("kind")
                && !phrase.at(verb).token().isIdeographs()
                && People.start(phrase, verb - (phrase.at(verb - 1).is("adverb") ? 2 : 1)) == first;
        return sent
                || ((phrase.at(verb).is("back")
                                || phrase.at(phrase.find(Piece::isSum) + 1).is("back"))
                        && lead.hasAny("employer", "client", "seller"))
                || (lead.has("client")
                        && !isObject(phrase, lead.find(piece -> piece.is("client")))
                        && !lead.slice(lead.find(piece -> piece.is("client")), verb)
                                .any(piece -> piece.isAny("category", "and", "account", "aside")
                                        || (piece.endsClause()
                                                && !phrase.at(verb).token().isIdeographs()))
                        && !phrase.slice(verb, phrase.size())
                                .any(piece -> piece.is("category")
                                        && !piece.is("earning")
                                        && !piece.is("category", "housing")))
                || (!phrase.at(verb).token().isIdeographs()
                        && phrase.slice(verb, phrase.size()).has("earning")
                        && phrase.at(verb + 1).is("possessive"));
    }

    /** In 同事买了个包，花了八千 the second clause goes on about the same person. */
    static boolean isImplied(Phrase earlier, Phrase own) {
        return !own.has("speaker")
                && !own.has("received")
                && !own.has("kind")
                && !own.has("final")
                && !own.any(Piece::isThing)
                && of(earlier) != Mood.REPORT;
    }

    /** The person who does the verb, or -1. Chinese puts more between the two than English does: 室友昨天打车花了. */
    private static int subject(Phrase phrase, int verb) {
        boolean chinese = phrase.at(verb).token().isIdeographs();
        if ((!chinese && phrase.at(verb).is("passive") && !phrase.at(verb).is("suffered"))
                || phrase.at(verb).is("mine")) {
            return -1;
        }
        for (int at = verb - 1; at >= 0 && at > verb - 8; at--) {
            Piece piece = phrase.at(at);
            int start = People.start(phrase, at);
            if (start >= 0) {
                if (piece.is("seller")) {
                    return -1;
                }
                boolean direct = phrase.slice(at + 1, verb).pieces().stream().noneMatch(Piece::isContent);
                if (!chinese
                        && !piece.is("person")
                        && start > 0
                        && phrase.at(start - 1).isThing()) {
                    return -1;
                }
                boolean dependant = (piece.is("person", "kin") && People.start(phrase, at - 2) < 0)
                        || piece.is("provider")
                        || (!piece.is("person") && start > 0);
                boolean gift = phrase.any(other -> other.is("category", "gifts"));
                return isObject(phrase, start)
                                || ((!direct || phrase.at(verb).is("passive"))
                                        && (dependant || gift)
                                        && !phrase.at(verb).is("gain")
                                        && !phrase.slice(at + 1, verb).has("buying"))
                        ? -1
                        : at;
            }
            boolean between = piece.isWhen()
                    || piece.isAny("adverb", "to_me")
                    || (chinese && !piece.endsClause() && !piece.is("speaker") && !piece.is("occasion"));
            if (!between) {
                return chinese ? -1 : opener(phrase, verb);
            }
        }
        return -1;
    }

    /** "The guy ahead of me in the queue spent": a person who opens the sentence, with nobody between them and the verb. */
    private static int opener(Phrase phrase, int verb) {
        Phrase lead = phrase.slice(0, verb);
        boolean theirs = verb == 2 && lead.at(0).is("possessive") && lead.at(1).isUnknown();
        boolean introduced = lead.at(0).isAny("the", "one", "filler")
                && lead.at(1).is("person")
                && !lead.at(1).is("provider");
        boolean opens = (theirs || introduced)
                && !lead.any(piece -> piece.isThing()
                        || piece.endsClause()
                        || piece.isAny("and", "genitive")
                        || (piece.is("speaker") && !piece.is("accusative")));
        return opens ? 1 : -1;
    }

    /** In 和小王吃了 and "dinner with my friend cost", the person is company. */
    private static boolean isObject(Phrase phrase, int person) {
        int at = person - 1;
        while (at > person - 4
                && (phrase.at(at).is("possessive")
                        || phrase.at(at).is("one")
                        || phrase.at(at).is("the")
                        || phrase.at(at).isAny("measure", "person", "title", "surname")
                        || phrase.at(at).number())) {
            at--;
        }
        return phrase.at(at).is("preposition")
                || phrase.at(at).is("and")
                || phrase.at(at).is("with")
                || phrase.at(at).is("paid");
    }
}
