package dev.steward.finance.feishu.sheet;

import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** What Steward puts in its own column. It proves little, since the owner can copy a row with it. */
public record Marker(UUID operation, UUID entry) {
    private static final String ID = "(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})";
    private static final Pattern FORM = Pattern.compile(ID + " " + ID);

    public static Optional<Marker> in(Sheet sheet, Map<String, String> cells) {
        return FORM.matcher(sheet.cell(cells, Role.MARKER))
                .results()
                .findFirst()
                .map(found -> new Marker(UUID.fromString(found.group(1)), UUID.fromString(found.group(2))));
    }

    @Override
    public String toString() {
        return operation + " " + entry;
    }
}
