package dev.steward.connectors.feishu;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.gson.JsonParseException;
import com.google.gson.TypeAdapter;
import com.google.gson.annotations.JsonAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import com.lark.oapi.core.Config;
import com.lark.oapi.core.Transport;
import com.lark.oapi.core.httpclient.OkHttpTransport;
import com.lark.oapi.core.request.RequestOptions;
import com.lark.oapi.core.token.AccessTokenType;
import com.lark.oapi.okhttp.ConnectionPool;
import com.lark.oapi.okhttp.OkHttpClient;
import dev.steward.connectors.feishu.FeishuException.Reason;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.EnumSet;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** One request through the SDK, sent exactly once, with JSON that neither side reshapes. */
final class Wire {
    static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    /** The SDK's own client sends a POST again when a connection drops. */
    private static final OkHttpClient HTTP = new OkHttpClient.Builder()
            .retryOnConnectionFailure(false)
            .followRedirects(false)
            .connectionPool(new ConnectionPool(4, 30, TimeUnit.SECONDS))
            .connectTimeout(4, TimeUnit.SECONDS)
            .readTimeout(15, TimeUnit.SECONDS)
            .callTimeout(15, TimeUnit.SECONDS)
            .build();

    private final Config config = new Config();

    Wire(Feishu.App app) {
        config.setBaseUrl(app.url().toString());
        config.setAppId(app.id());
        config.setAppSecret(app.secret());
        // The SDK's cache is shared between hosts, and keeps a token that Feishu has called invalid.
        config.setDisableTokenCache(true);
        config.setHttpTransport(new OkHttpTransport(HTTP));
    }

    /** The reply, which is certain to have a {@code code}. */
    JsonNode send(String method, String path, @Nullable String token, @Nullable Object body) {
        var options = new RequestOptions();
        options.setTenantAccessToken(token);
        var access = EnumSet.of(token == null ? AccessTokenType.None : AccessTokenType.Tenant);
        JsonNode reply;
        try {
            Verbatim json = body == null ? null : new Verbatim(JSON.writeValueAsString(body));
            reply = JSON.readTree(
                    Transport.send(config, options, method, path, access, json).getBody());
        } catch (ConnectException | UnknownHostException | NoRouteToHostException | SSLHandshakeException e) {
            throw new FeishuException(Reason.UNREACHABLE, e.getClass().getSimpleName());
        } catch (Exception e) {
            throw new FeishuException(Reason.UNKNOWN, e.getClass().getSimpleName());
        }
        if (!reply.path("code").isInt()) {
            throw new FeishuException(Reason.UNKNOWN, "a reply without a code");
        }
        return reply;
    }

    /** The SDK's Gson would drop the nulls that clear a cell. */
    @JsonAdapter(Verbatim.Adapter.class)
    private record Verbatim(String json) {
        static final class Adapter extends TypeAdapter<Verbatim> {
            @Override
            public void write(JsonWriter out, Verbatim value) throws IOException {
                out.jsonValue(value.json);
            }

            @Override
            public Verbatim read(JsonReader in) {
                throw new JsonParseException("Only ever sent");
            }
        }
    }
}
