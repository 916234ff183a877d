package dev.steward.connectors.feishu;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** @param cells by field id, without the empty ones */
public record Row(
        String id,
        Map<String, String> cells,
        Instant created,
        Instant modified,
        @Nullable String url) {}
