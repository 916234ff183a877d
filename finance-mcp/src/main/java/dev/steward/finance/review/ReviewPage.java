package dev.steward.finance.review;

import java.math.BigDecimal;
import java.util.Locale;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** A review as one HTML page, with no script and nothing to fetch. */
record ReviewPage(ReviewText review, Locale language) {
    private static final String SHELL = """
            <!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
            <style>
              :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
              body { max-width: 40rem; margin: 2rem auto; padding: 0 1rem; font-variant-numeric: tabular-nums }
              h1 + p { font-size: 1.25rem }
              h2 { font-size: 1rem; margin: 2rem 0 .5rem; opacity: .7 }
              ul { list-style: none; padding: 0; margin: 0 }
              li { padding: .4rem 0; overflow-wrap: anywhere }
              li div { height: .5rem; border-radius: .25rem; background: #2f8f6b; print-color-adjust: exact }
            </style>""";

    String html() {
        Document page = Jsoup.parse(SHELL);
        page.child(0).attr("lang", language.toLanguageTag());
        page.title(review.title().in(language));
        Element body = page.body();
        body.appendElement("h1").text(page.title());
        body.appendElement("p").text(review.summary().in(language));
        for (ReviewText.Section section : review.sections()) {
            body.appendElement("h2").text(section.heading().in(language).replaceFirst("[:：]$", ""));
            Element list = body.appendElement("ul");
            double longest =
                    section.bars().stream().mapToDouble(BigDecimal::doubleValue).reduce(1, Math::max);
            for (int i = 0; i < section.lines().size(); i++) {
                Element line =
                        list.appendElement("li").text(section.lines().get(i).in(language));
                if (!section.bars().isEmpty()) {
                    line.appendElement("div")
                            .attr(
                                    "style",
                                    "width: "
                                            + Math.round(Math.max(
                                                    0,
                                                    100 * section.bars().get(i).doubleValue() / longest))
                                            + "%");
                }
            }
        }
        review.review().warnings().forEach(warning -> body.appendElement("p").text(warning));
        return page.outerHtml();
    }
}
