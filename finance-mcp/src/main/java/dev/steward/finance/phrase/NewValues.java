package dev.steward.finance.phrase;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.bookkeeping.Fields;
import dev.steward.finance.category.Categories;
import dev.steward.finance.entry.Kind;
import dev.steward.kit.language.Sum;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** Reads what a correction says that an entry should be: "54", "yesterday", "cash", "category gifts". */
record NewValues(Categories categories, String home, LocalDate today) {
    /** Adds them to {@code arguments}. False unless every word is accounted for, since "actually I took a taxi for 30" is a new entry. */
    boolean read(Phrase value, ObjectNode arguments, boolean mayRename, List<String> fields) {
        int before = arguments.size();
        List<Integer> sums = value.sums();
        PaymentDay day = PaymentDay.of(value, today);
        if (sums.size() > 1
                || value.hasAny("hedge", "difference", "off_by", "rate", "each")
                || (value.has("paid") && !(value.has("account") && (mayRename || sums.isEmpty())))
                || (value.has("settled") && !sums.isEmpty())
                || (day.day() == null && day.source() != null)) {
            return false;
        }
        if (!sums.isEmpty()) {
            Sum sum = value.at(sums.get(0)).money();
            Optional<String> currency = sum.currency(List.of(home));
            // "Only two" is how many.
            boolean counts = value.has("merely") && !sum.isMarked() && sum.isAtMost(Figure.SMALL);
            if (counts || !sum.isExact() || (sum.isMarked() && currency.isEmpty())) {
                return false;
            }
            arguments.put("amount", value.signed(sums.get(0), sum.value()).toPlainString());
            currency.ifPresent(code -> arguments.put("currency", code));
        }
        if (day.day() != null) {
            arguments.put("date", day.day().toString());
        }
        value.values("scope").forEach(scope -> arguments.put("scope", scope));
        if (value.has("own") && !value.has("account")) {
            arguments.put("scope", "personal");
        }
        if (value.has("off_trip")) {
            arguments.put("trip", Fields.NONE);
        }
        Phrase account = value.without(piece -> !piece.is("account") || piece.is("kind"));
        if (account.size() > 0 && !fields.contains("name")) {
            arguments.put("account", account.typed());
        }
        value.values("currency").stream()
                .filter(code -> !code.contains("/"))
                .forEach(code -> arguments.put("currency", code));
        Phrase words = value.without(piece -> piece.isAny("currency", "spending", "income_word", "off_trip", "own")
                || (piece.is("night") && day.day() != null));
        value.pieces().stream()
                .filter(piece -> piece.isAClearKind() && (piece.isCue() || piece.is("income_word")))
                .forEach(piece -> arguments.put("kind", piece.token().value("kind")));
        Optional<String> rest = Names.join(Names.runs(words));
        if (rest.isPresent()) {
            Optional<String> category =
                    categories.find(rest.get(), Kind.EXPENSE).or(() -> categories.find(rest.get(), Kind.INCOME));
            boolean categorises = category.isPresent() || value.has("stating") || fields.contains("category");
            if (!fields.contains("name") && categorises && (mayRename || sums.isEmpty())) {
                arguments.put("category", category.orElse(rest.get()));
            } else if (mayRename) {
                arguments.put("name", rest.get());
            } else {
                return false;
            }
        }
        return arguments.size() > before;
    }
}
