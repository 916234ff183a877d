package dev.steward.finance.review;

import static dev.steward.finance.entry.Wording.PLANNING;
import static java.util.Objects.requireNonNull;

import dev.steward.finance.budget.Standings;
import dev.steward.finance.budget.Totals;
import dev.steward.finance.entry.Wording;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A review in words, as sections that a terminal and a page both show. */
record ReviewText(Review review, Standings standings) {
    private static final int MOST_LINES = 50;

    /** @param bars how long a chart draws each line; none if it is not drawn */
    record Section(Text heading, List<Text> lines, List<BigDecimal> bars) {}

    Text title() {
        return PLANNING.text("review.title", wording().period(review.from(), review.to()));
    }

    Text summary() {
        Integer rate = review.analysis() == null ? null : review.analysis().savingsRate();
        return review.isEmpty()
                ? PLANNING.text("review.empty")
                : PLANNING.text(
                        "review.summary",
                        standings.money(review.spending()),
                        review.income().signum() == 0
                                ? ""
                                : PLANNING.text("review.income", standings.money(review.income())),
                        rate == null || rate < 0 ? "" : PLANNING.text("review.rate", rate + "%"));
    }

    Text text() {
        List<Text> lines = new ArrayList<>(List.of(PLANNING.text("review.head", title(), summary())));
        for (Section section : sections()) {
            lines.add(section.heading());
            section.lines().forEach(line -> lines.add(language -> "  " + line.in(language)));
        }
        lines.addAll(notes());
        return Text.lines(lines);
    }

    List<Text> notes() {
        List<Text> notes =
                new ArrayList<>(review.warnings().stream().map(Text::verbatim).toList());
        Review.Day day = review.day();
        if (day != null && !review.isEmpty()) {
            if (day.uncategorised() > 0) {
                notes.add(PLANNING.text("review.uncategorised", day.uncategorised()));
            }
            notes.add(PLANNING.text(
                    "review." + Json.name(day.state()),
                    review.from().equals(wording().today().get())
                            ? ""
                            : PLANNING.text("review.of", wording().day(review.from()))));
        }
        return notes;
    }

    List<Section> sections() {
        Review.Day day = review.day();
        Stream<Section> sections = day == null
                ? of(requireNonNull(review.analysis()))
                : Stream.of(
                        listed("entries", day.entries(), wording()::entry),
                        listed("by_hand", day.byHand(), wording()::byHand),
                        listed("unsettled", day.unsettled(), wording()::entry));
        return sections.filter(section -> !section.lines().isEmpty() && !review.isEmpty())
                .toList();
    }

    private Stream<Section> of(Review.Analysis analysis) {
        return Stream.of(
                charted(
                        "categories",
                        analysis.categories(),
                        Review.Category::total,
                        category -> PLANNING.text(
                                "review.amount",
                                Wording.category(category.key().equals(Totals.UNCATEGORISED) ? null : category.key()),
                                standings.money(category.total()),
                                category.usual() == null
                                        ? ""
                                        : PLANNING.text("review.usual", standings.money(category.usual())))),
                charted(
                        "trend",
                        analysis.trend().stream()
                                .dropWhile(point -> point.total().signum() == 0)
                                .toList(),
                        Review.Point::total,
                        point -> PLANNING.text(
                                "review.amount",
                                wording().period(point.from(), review.period().end(point.from(), 0)),
                                standings.money(point.total()),
                                "")),
                listed("largest", analysis.largest(), wording()::entry),
                listed("unusual", analysis.unusual(), each -> compared("review.above_usual", each)),
                listed("subscriptions", analysis.subscriptions(), each -> compared("review.dearer", each)),
                listed("budgets", analysis.budgets(), standings::text),
                listed("goals", analysis.goals(), standings::text));
    }

    private Text compared(String key, Review.Compared compared) {
        Text entry = wording().entry(compared.entry());
        return compared.before() == null
                ? PLANNING.text("review.new", entry)
                : PLANNING.text(key, entry, standings.money(compared.before()));
    }

    private static <T> Section charted(
            String name, List<T> items, Function<T, BigDecimal> size, Function<T, Text> line) {
        return new Section(
                PLANNING.text("section." + name),
                items.stream().map(line).toList(),
                items.stream().map(size).toList());
    }

    private static <T> Section listed(String name, List<T> items, Function<T, Text> line) {
        Stream<Text> more = Stream.of(PLANNING.text("review.more", items.size() - MOST_LINES))
                .filter(text -> items.size() > MOST_LINES);
        return new Section(
                PLANNING.text("section." + name),
                Stream.concat(items.stream().limit(MOST_LINES).map(line), more).toList(),
                List.of());
    }

    private Wording wording() {
        return standings.wording();
    }
}
