package dev.steward.ops.measure;

import dev.steward.ops.client.Doc;
import dev.steward.ops.client.Failure;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One labelled message, and how an outcome measures up to its label. */
record Case(Doc label) {
    private static final String DEFAULT_TIME = "2027-01-06T12:30:00+08:00";

    enum Score {
        RIGHT,
        /** Asked about a message that was complete. */
        NEEDLESS_QUESTION,
        /** Would write what was not meant: another amount, currency, day, kind or scope, or anything at all. */
        WRONG_WRITE,
        /** The right money in another category, or in none. */
        WRONG_CATEGORY,
        /** Wrote nothing, but was not what the label expects. */
        MISSED
    }

    String sentAt() {
        return label.has("sent_at") ? label.text("sent_at") : DEFAULT_TIME;
    }

    static boolean isDeclined(Doc outcome) {
        return outcome.is("error/code", "not_understood")
                || (outcome.is("status", "answered") && !outcome.has("result/total"));
    }

    Score score(Doc outcome) {
        List<Doc> entries = Stream.concat(
                        outcome.list("entries").stream(),
                        outcome.list("receipts").stream().map(receipt -> receipt.at("entry")))
                .toList();
        boolean asked = outcome.is("status", "question");
        boolean answered = outcome.has("result/total");
        if (outcome.is("status", "preview") || outcome.is("status", "recorded")) {
            if (label.is("expect", "setting") && entries.isEmpty()) {
                return Score.RIGHT;
            }
            return label.is("expect", "entries") ? compare(label.list("entries"), entries) : Score.WRONG_WRITE;
        }
        boolean right = switch (label.text("expect")) {
            case "entries", "setting" -> false;
            case "question" -> asked;
            case "nothing" -> !asked && !answered;
            case "answer" ->
                answered
                        && Stream.of("from", "to")
                                .allMatch(end -> !label.has(end) || outcome.is("result/" + end, label.text(end)));
            default -> throw new Failure("\"expect\" must be entries, setting, question, nothing or answer: " + label);
        };
        return right ? Score.RIGHT : asked ? Score.NEEDLESS_QUESTION : Score.MISSED;
    }

    private Score compare(List<Doc> expected, List<Doc> read) {
        if (expected.size() != read.size()
                || !IntStream.range(0, read.size()).allMatch(i -> sameMoney(expected.get(i), read.get(i)))) {
            return Score.WRONG_WRITE;
        }
        boolean categorised = IntStream.range(0, read.size())
                .allMatch(i -> !expected.get(i).has("category")
                        || read.get(i).is("category", expected.get(i).text("category")));
        return categorised ? Score.RIGHT : Score.WRONG_CATEGORY;
    }

    private boolean sameMoney(Doc expected, Doc read) {
        Doc paid = expected.has("currency") && read.has("original") ? read.at("original") : read;
        Map<String, String> defaults =
                Map.of("kind", "expense", "scope", "personal", "date", sentAt().substring(0, 10));
        return new BigDecimal(expected.text("amount")).compareTo(new BigDecimal(paid.text("amount"))) == 0
                && (!expected.has("currency") || paid.is("currency", expected.text("currency")))
                && defaults.entrySet().stream()
                        .allMatch(field -> read.is(
                                field.getKey(),
                                expected.has(field.getKey()) ? expected.text(field.getKey()) : field.getValue()));
    }
}
