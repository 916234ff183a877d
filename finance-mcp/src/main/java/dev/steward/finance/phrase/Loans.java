package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;

import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.ledger.Ledger;
import dev.steward.finance.loan.Dealing;
import dev.steward.finance.loan.Debt;
import dev.steward.finance.loan.Party;
import dev.steward.kit.language.Lexer;
import dev.steward.kit.language.Sentence;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the reader asks about a loan. Only its name says who had it and which way it went, so the options are names. */
record Loans(Ledger ledger, Context context) {
    /** 借了小王500. */
    Optional<Ask> askWhichWay(String name, Text price) {
        return Dealing.of(name)
                .filter(dealing -> dealing.isALoan() && dealing.way() == Dealing.Way.UNCLEAR)
                .map(dealing -> List.of(named("loan.lent", dealing.person()), named("loan.borrowed", dealing.person())))
                .map(names -> new Ask("name", FINANCE.text("ask.loan", price), EntryDraft.choices(names)));
    }

    /** "Lent him 100" would count towards nobody's debt. */
    Optional<Ask> askWhom(String name) {
        if (!maySee() || Dealing.of(name).isPresent()) {
            return Optional.empty();
        }
        String key = Dealing.cameIn(name) ? "loan.borrowed" : "loan.lent";
        Stream<String> open =
                ledger.debts().stream().filter(debt -> !debt.isSettled()).map(debt -> named(key, debt.person()));
        return Optional.of(Stream.concat(open, Stream.of(name)).toList())
                .filter(names -> names.size() > 1)
                .map(names -> new Ask("name", FINANCE.text("ask.loan.whom"), EntryDraft.choices(names)));
    }

    Optional<Debt> owedBy(String name) {
        return Party.in(Vocabulary.read(name))
                .filter(person -> maySee())
                .flatMap(ledger::debtWith)
                .filter(debt -> debt.owed().signum() > 0);
    }

    /** A repaid loan never was spending, so it must not lower it as a repaid bill does. */
    boolean mayHaveBorrowed(String name) {
        Sentence words = Vocabulary.read(name);
        String payer = Party.in(words).filter(person -> !words.has("category")).orElse(name);
        return maySee()
                && !ledger.entries()
                        .where(
                                "kind = 'transfer' and strpos(name_key, ?) > 0 limit 1",
                                Lexer.key(Arguments.plain(payer)))
                        .isEmpty()
                && ledger.debtWith(payer).filter(Debt::isSettled).isEmpty();
    }

    private boolean maySee() {
        return context.caller().holdsAny(Ledger.MAY_SEE_ENTRIES);
    }

    private String named(String key, String person) {
        return FINANCE.text(key, person).in(context.language());
    }
}
