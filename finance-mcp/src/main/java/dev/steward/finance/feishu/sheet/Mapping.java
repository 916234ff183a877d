package dev.steward.finance.feishu.sheet;

import dev.steward.connectors.feishu.Field;
import java.util.List;
import java.util.Map;

/**
 * One table as it is stored. It goes by ids, so that it outlasts renaming.
 *
 * @param columns field ids
 * @param meanings for a category, kind or family cell, what it stands for; a category that is not here is the owner's own
 * @param fields as they were when the table was connected
 */
public record Mapping(
        String table,
        Layout layout,
        Map<Role, String> columns,
        Map<Role, Map<String, String>> meanings,
        List<Field> fields) {}
