package dev.steward.testkit.feishu;

import java.util.Map;

/**
 * A row as it truly is, keyed by column name and without its empty cells. Text and selects are {@code String}, numbers
 * and auto-numbers {@code BigDecimal} without trailing zeros, times {@code Long} epoch milliseconds, checkboxes {@code
 * Boolean}, and multi-selects, people and links {@code List<String>}.
 */
public record Row(String id, Map<String, Object> cells) {}
