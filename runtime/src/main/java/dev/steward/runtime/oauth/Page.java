package dev.steward.runtime.oauth;

import dev.steward.policy.outcome.Text;
import dev.steward.runtime.http.Exchange;

/** The only pages that the server shows a browser. They run no script and take no input. */
final class Page {
    private static final String HTML = """
            <!doctype html>
            <html lang="%s"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
            <meta name="color-scheme" content="light dark">%s<title>Steward</title>
            <body style="font: 1.1rem/1.5 system-ui; max-width: 30rem; margin: 20vh auto; padding: 0 1.5rem">
            <h1>Steward</h1><p>%s</p>%s</body></html>
            """;

    private Page() {}

    static void show(Exchange exchange, int status, Text text) {
        send(exchange, status, "", text, "");
    }

    static void showUntilChanged(Exchange exchange, Text text, String id) {
        String code =
                "<p style=\"font: 2.5rem ui-monospace, monospace\">%1$s</p><p><code>steward approve %1$s</code></p>"
                        .formatted(escaped(id));
        send(exchange, 200, "<meta http-equiv=\"refresh\" content=\"2\">", text, code);
    }

    private static void send(Exchange exchange, int status, String head, Text text, String tail) {
        exchange.response()
                .putHeader(
                        "Content-Security-Policy",
                        "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
                .putHeader("Referrer-Policy", "no-referrer");
        exchange.reply(
                status,
                "text/html; charset=utf-8",
                HTML.formatted(exchange.language(), head, escaped(text.in(exchange.language())), tail));
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
