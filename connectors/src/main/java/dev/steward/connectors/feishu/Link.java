package dev.steward.connectors.feishu;

import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The address of a base, as its owner copies it from the browser. Nothing is ever sent to its host.
 *
 * @param table the one that was open, if the address says
 */
public record Link(
        String site, boolean isWiki, String token, @Nullable String table) {
    private static final Pattern FORM = Pattern.compile("(https?://[\\w.:-]+)/(base|wiki)/(\\w+)(\\S*)");
    private static final Pattern TABLE = Pattern.compile("[?&]table=(tbl\\w+)");

    /** Finds it in what the share dialog copies, too. */
    public static Optional<Link> in(String text) {
        return FORM.matcher(text)
                .results()
                .findFirst()
                .map(found -> new Link(
                        found.group(1),
                        found.group(2).equals("wiki"),
                        found.group(3),
                        TABLE.matcher(found.group(4))
                                .results()
                                .findFirst()
                                .map(table -> table.group(1))
                                .orElse(null)));
    }

    public static URI apiOf(String site) {
        return URI.create(site.endsWith(".larksuite.com") ? "https://open.larksuite.com" : "https://open.feishu.cn");
    }
}
