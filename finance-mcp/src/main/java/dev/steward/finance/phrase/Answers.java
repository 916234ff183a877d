package dev.steward.finance.phrase;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.finance.category.Categories;
import dev.steward.finance.category.Vocabulary;
import dev.steward.finance.currency.Magnitudes;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.language.Sum;
import dev.steward.kit.language.Token;
import dev.steward.policy.json.Json;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Reads a message as the answer to a question. It must say that and nothing more, or it is a message of its own. */
record Answers(Phrase message, JsonNode known, Whereabouts whereabouts, Ledger ledger) {
    /** "68 actually" and 不对，是38 answer the open question, and correct no earlier entry. */
    Answers {
        boolean decides = message.has("deciding");
        message = message.without(piece -> piece.isAny("actually", "filing", "deciding")
                || (decides && piece.is("hedge"))
                || (piece.is("unsure") && piece.start() > 0)
                || (piece.is("becomes") && piece.start() > 0));
    }

    Map<String, String> to(String field) {
        if (message.without(piece -> piece.is("equating"))
                .hasAny("asking", "query", "undo", "remove", "plan", "reminder")) {
            return Map.of();
        }
        return switch (field) {
            case "amount" -> withDetails(withoutADeniedAmount().withoutTheName().amount());
            case "rate" -> rate();
            case "top_up", "balance", "settled_amount" ->
                sum().map(sum -> Map.of(field, sum.value().toPlainString())).orElse(Map.of());
            case "date" ->
                only(
                        Piece::isWhen,
                        field,
                        Optional.ofNullable(PaymentDay.of(message, today()).day())
                                .map(LocalDate::toString));
            case "currency" -> only(piece -> piece.is("currency"), field, currency());
            case "scope" ->
                only(
                        piece -> piece.is("scope"),
                        field,
                        message.values("scope").stream().findFirst());
            case "kind" -> reading(message.affirmed()).kind();
            case "category" -> category();
            case "name" -> withDetails(name());
            default -> Map.of();
        };
    }

    /** An answer may give the day and the account too: 昨天买的，25; "31, cash". */
    private Map<String, String> withDetails(Map<String, String> answer) {
        LocalDate day = PaymentDay.of(message, today()).day();
        if (answer.isEmpty() || (day == null && message.any(Piece::isWhen))) {
            return Map.of();
        }
        Map<String, String> values = new HashMap<>(answer);
        if (!known.has("kind")) {
            values.putAll(Accounts.in(message, false));
        }
        if (day != null) {
            values.put("date", day.toString());
        }
        return values;
    }

    /** "Taxi was 31" answers how much the taxi was. After a question about a refund, it would be a new ride. */
    private Answers withoutTheName() {
        Set<String> name = Vocabulary.read(
                        known.has("kind") ? "" : known.path("name").asText())
                .tokens()
                .stream()
                .map(Token::key)
                .collect(toSet());
        return reading(message.without(piece -> piece.isWhen()
                || (piece.isWord()
                        && !piece.is("measure")
                        && name.contains(piece.token().key()))));
    }

    /** 不是55，是58. */
    private Answers withoutADeniedAmount() {
        int sum = message.find(Piece::isSum);
        boolean denied = message.sums().size() == 2
                && message.at(sum + 1).endsClause()
                && message.sentence().at(message.at(sum).start() - 1).isAny("erring", "actually");
        return denied ? reading(message.slice(sum + 2, message.size())) : this;
    }

    private Answers reading(Phrase words) {
        return new Answers(words, known, whereabouts, ledger);
    }

    /** By its name, or by what the thing was: "not dining, entertainment", "it's a toy for my kid". */
    private Map<String, String> category() {
        Phrase words = message.affirmed();
        Categories categories = ledger.categories();
        boolean describes = words.at(0).isAny("that", "becomes") && !words.hasAny("paid", "did");
        return only(
                Piece::isWord,
                "category",
                categories
                        .find(
                                words.without(piece -> !piece.isContent() && !piece.is("names"))
                                        .typed(),
                                Kind.EXPENSE)
                        .or(() -> categories.find(message.typed(), Kind.EXPENSE))
                        .or(() ->
                                categories.suggest(words.typed(), Kind.EXPENSE).filter(found -> describes)));
    }

    /** A rate; or "it was charged as 55 yuan" or "that was in yuan", which need none. */
    private Map<String, String> rate() {
        Optional<Sum> whole = message.sums().stream()
                .map(i -> message.at(i).money())
                .filter(sum ->
                        message.sums().size() == 1 && sum.isExact() && sum.isIn(whereabouts.home()) && isTheWhole(sum))
                .findAny();
        if (whole.isPresent()) {
            return Map.of("settled_amount", whole.get().value().toPlainString());
        }
        return StatedRate.alone(message, whereabouts.home())
                .map(rate -> Map.of("rate", rate.toPlainString()))
                .orElseGet(() -> to("currency"));
    }

    /** "The card was charged 55", "it cost 64 yuan", and a bare "64" that fits the whole amount. None could be the rate. */
    private boolean isTheWhole(Sum sum) {
        String from = known.path("currency").asText(whereabouts.inUse(today()).get(0));
        Optional<BigDecimal> paid = Words.amount(known.path("amount"));
        boolean fits = paid.filter(foreign -> Magnitudes.isLikelyTotal(foreign, from, sum.value(), whereabouts.home()))
                .isPresent();
        if (Magnitudes.isLikely(sum.value(), from, whereabouts.home()) && !(fits && message.has("settled"))) {
            return false;
        }
        return message.has("settled")
                ? message.at(0).isAny("the", "that", "settled", "account", "possessive")
                : !message.any(Piece::isContent) && !message.has("each") && (fits || message.hasAny("spend", "total"));
    }

    private Optional<Sum> sum() {
        boolean bare = message.sums().size() == 1
                && !message.hasAny("hedge", "each")
                && !message.any(piece -> (piece.isContent() && !piece.isAny("price", "measure"))
                        || piece.isWhen()
                        || piece.isSymbol("?"));
        return bare ? Optional.of(message.at(message.sums().get(0)).money()).filter(Sum::isExact) : Optional.empty();
    }

    /** "25", "no, 30", "2 hours, 16 yuan", 4个，一个2块5, 原价200，实付160. */
    private Map<String, String> amount() {
        boolean more = message.any(piece -> piece.isSymbol("?")
                || (piece.isAny("kind", "received") && !known.has("kind"))
                || (piece.isContent()
                        && !piece.isAny("price", "measure", "unit")
                        && !(piece.is("no") && message.at(1).endsClause())));
        List<Item> items = more || message.sums().isEmpty()
                ? List.of()
                : new Items(message, whereabouts.home()).cut().items();
        return items.stream()
                .filter(item -> items.size() == 1 && item.settled() == null)
                .map(item -> new Price(item, Optional.empty())
                        .exact()
                        .map(price -> amount(item, price))
                        .orElse(Map.of("amount", PhraseReader.UNSURE)))
                .findAny()
                .orElse(Map.of());
    }

    private Map<String, String> amount(Item item, BigDecimal price) {
        String value = item.phrase().signed(item.at(), price).toPlainString();
        Sum sum = item.money();
        return sum.isMarked()
                ? sum.currency(whereabouts.inUse(today()))
                        .map(code -> Map.of("amount", value, "currency", code))
                        .orElse(Map.of())
                : Map.of("amount", value);
    }

    private Optional<String> currency() {
        return message.values("currency").stream().findFirst().map(codes -> codes.split("/", 2)[0]);
    }

    private Map<String, String> kind() {
        String name = known.path("name").asText();
        if (message.size() == 1
                && message.at(0).is("category")
                && !message.at(0).is("kind")) {
            // What it was for: 饭钱, "gift".
            boolean cameIn = Vocabulary.read(name).has("to_me");
            Kind kind = !cameIn ? Kind.EXPENSE : message.at(0).is("earning") ? Kind.INCOME : Kind.REIMBURSEMENT;
            return Map.of("kind", Json.name(kind), "name", name + " " + message.typed());
        }
        Optional<String> named = message.values("kind").stream()
                .filter(kind -> !kind.equals("unclear"))
                .findFirst()
                .or(() -> Optional.of("transfer").filter(kind -> message.hasAny("loan", "kind")))
                .or(() -> Optional.of("expense")
                        .filter(kind -> (message.has("spending") || message.has("names")) && !message.has("except")));
        return only(
                piece -> piece.isAny("kind", "spending", "loan", "except", "repay", "cleared", "intent", "pronoun")
                        || piece.is("names", "gifts"),
                "kind",
                named);
    }

    private Map<String, String> name() {
        boolean plain = message.sums().isEmpty()
                && (message.any(Piece::isThing) || !message.any(Piece::isWhen))
                && !message.any(piece -> piece.is("chat") && !(piece.is("filler") && message.any(Piece::isThing)))
                && message.any(piece -> !piece.is("yes") && !piece.endsClause())
                && !message.hasAny(
                        "negation", "spending", "listing", "kind", "paid", "ending", "off_trip", "discard", "change");
        return Names.of(Item.at(message, -1))
                .filter(name -> plain)
                .map(name -> Map.of("name", name))
                .orElse(Map.of());
    }

    private Map<String, String> only(Predicate<Piece> answering, String field, Optional<String> value) {
        boolean more = message.without(answering).any(piece -> piece.isContent() || piece.isSum());
        return value.filter(found -> !more).map(found -> Map.of(field, found)).orElse(Map.of());
    }

    private LocalDate today() {
        return whereabouts.context().today();
    }
}
