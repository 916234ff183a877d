package dev.steward.ops.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.ops.client.Api;
import dev.steward.ops.client.Doc;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;

/** Whether a phone could reach the server, as far as this machine can tell. */
final class PublicUrl {
    private static final Duration PATIENCE = Duration.ofSeconds(8);
    private static final Duration RENEWAL = Duration.ofDays(2);

    private PublicUrl() {}

    /** A finding, in the form of the server's own. */
    static Doc check(String url) {
        try {
            HttpURLConnection http =
                    new Api(URI.create(url), (method, target) -> Map.of()).open("GET", "/q/health/ready");
            http.setConnectTimeout((int) PATIENCE.toMillis());
            http.setReadTimeout((int) PATIENCE.toMillis());
            int status = http.getResponseCode();
            Instant expiry = http instanceof HttpsURLConnection https
                    ? ((X509Certificate) https.getServerCertificates()[0])
                            .getNotAfter()
                            .toInstant()
                    : null;
            if (status != HttpURLConnection.HTTP_OK
                    || !new String(http.getInputStream().readNBytes(4096), UTF_8).contains("\"steward\"")) {
                return finding(
                        "fail",
                        url + " answers (HTTP " + status
                                + "), but not as Steward. Point its proxy or tunnel at this server's port.");
            }
            return expiry != null && expiry.isBefore(Instant.now().plus(RENEWAL))
                    ? finding(
                            "warn",
                            "The certificate of " + url + " ends at " + expiry + ". Check that it is being renewed.")
                    : finding(
                            "ok",
                            url + " answers" + (expiry == null ? "." : ", with a certificate until " + expiry + "."));
        } catch (SSLException e) {
            return finding(
                    "fail",
                    "The certificate of " + url
                            + " is not accepted, and a phone will refuse it too. Get one for that name from a public authority.");
        } catch (IOException e) {
            return finding(
                    "fail",
                    url
                            + " does not answer from this machine. Check its DNS record, the firewall, and that the proxy or tunnel runs.");
        }
    }

    static Doc finding(String health, String text) {
        return Doc.of("check", "address", "health", health, "text", text);
    }
}
