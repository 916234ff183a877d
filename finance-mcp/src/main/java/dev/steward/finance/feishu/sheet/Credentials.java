package dev.steward.finance.feishu.sheet;

import dev.steward.connectors.feishu.Feishu;
import dev.steward.connectors.feishu.Link;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.keys.KeyRing;
import java.net.URI;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The app that a base was connected with. A setting that has changed since takes the place of the stored value.
 *
 * @param settings as they were then
 */
public record Credentials(Map<String, String> values, Map<String, String> settings) {
    public static final String URL = "feishu_url";
    public static final String APP_ID = "feishu_app_id";
    public static final String APP_SECRET = "feishu_app_secret";

    private static final String PLACE = "feishu credentials";

    public static Credentials unseal(String sealed, KeyRing keys) {
        return keys.unseal(PLACE, Base64.getDecoder().decode(sealed), Credentials.class);
    }

    public static Feishu.App appOf(Connection connection, Platform platform) {
        return unseal(connection.credentials(), platform.keys())
                .under(platform.settings())
                .app(connection.site());
    }

    public String seal(KeyRing keys) {
        return Base64.getEncoder().encodeToString(keys.seal(PLACE, this));
    }

    public Credentials under(Settings now) {
        var current = new Credentials(new HashMap<>(values), new HashMap<>());
        for (String key : List.of(URL, APP_ID, APP_SECRET)) {
            now.get(key).ifPresent(value -> {
                current.settings.put(key, value);
                if (!value.equals(settings.get(key))) {
                    current.values.put(key, value);
                }
            });
        }
        return current;
    }

    public Credentials with(String key, @Nullable String value) {
        var changed = new Credentials(new HashMap<>(values), settings);
        changed.values.compute(key, (same, old) -> value == null ? old : value);
        return changed;
    }

    /** @param site where the base is, which says whether it is Feishu's or Lark's */
    public Feishu.App app(String site) {
        String id = values.get(APP_ID);
        String secret = values.get(APP_SECRET);
        URI api = Link.apiOf(site);
        if (id == null || secret == null) {
            throw Troubles.FEISHU.refusal("feishu_app_missing", api);
        }
        try {
            return new Feishu.App(values.containsKey(URL) ? Settings.webAddress(values.get(URL)) : api, id, secret);
        } catch (IllegalArgumentException e) {
            throw Troubles.FEISHU.refusal("invalid_argument.url");
        }
    }

    @Override
    public String toString() {
        return "Credentials" + values.keySet();
    }
}
