package dev.steward.connectors.push;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.interaso.webpush.VapidKeys;
import com.interaso.webpush.WebPush;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;

/** Sends a notification, encrypted for one browser, through that browser's push service. */
public final class PushService {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int LIFETIME_SECONDS = 24 * 60 * 60;
    private static final HttpClient HTTP =
            HttpClient.newBuilder().connectTimeout(TIMEOUT).build();

    /** As a browser gives it; the keys are in base64url. */
    public record Subscription(URI endpoint, String p256dh, String auth) {}

    /** The pair that a push service knows this server by. */
    public record Keys(String publicKey, String privateKey) {
        public static Keys generate() {
            VapidKeys keys = VapidKeys.generate();
            return new Keys(keys.getX509PublicKey(), keys.getPkcs8PrivateKey());
        }
    }

    public enum Result {
        SENT,
        /** The browser has unsubscribed. */
        GONE,
        FAILED
    }

    private final WebPush push;

    /** @param contact an https or mailto address, which Apple requires */
    public PushService(Keys keys, String contact) {
        this.push = new WebPush(contact, VapidKeys.create(keys.publicKey(), keys.privateKey()));
    }

    /** What a browser subscribes with, in base64url. */
    public String applicationKey() {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(push.getVapidKeys().getApplicationServerKey());
    }

    /** A newer notification of the same {@code topic} replaces one that has not been delivered. */
    public Result send(Subscription to, String topic, String payload) {
        Base64.Decoder base64 = Base64.getUrlDecoder();
        try {
            var request = HttpRequest.newBuilder(to.endpoint())
                    .timeout(TIMEOUT)
                    .POST(HttpRequest.BodyPublishers.ofByteArray(push.getBody(
                            payload.getBytes(UTF_8), base64.decode(to.p256dh()), base64.decode(to.auth()))));
            push.getHeaders(to.endpoint().toString(), LIFETIME_SECONDS, topic, WebPush.Urgency.High)
                    .forEach(request::header);
            int status = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding())
                    .join()
                    .statusCode();
            return status == 404 || status == 410 ? Result.GONE : status < 300 ? Result.SENT : Result.FAILED;
        } catch (RuntimeException e) {
            return Result.FAILED;
        }
    }
}
