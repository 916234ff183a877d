package dev.steward.finance.export;

import dev.steward.finance.entry.Entry;
import dev.steward.policy.json.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An entry as a spreadsheet row. */
final class Columns {
    static final List<String> NAMES = List.of(
            "date",
            "kind",
            "name",
            "amount",
            "currency",
            "category",
            "scope",
            "trip",
            "account",
            "to_account",
            "note",
            "original_amount",
            "original_currency",
            "original_rate",
            "id",
            "offsets");

    private Columns() {}

    /** Each is a date, a decimal, a text or null. */
    static List<@Nullable Object> of(Entry entry) {
        Optional<Entry.Original> original = Optional.ofNullable(entry.original());
        return Arrays.asList(
                entry.date(),
                Json.name(entry.kind()),
                entry.name(),
                entry.amount(),
                entry.currency().toString(),
                entry.category(),
                Json.name(entry.scope()),
                entry.trip(),
                entry.account(),
                entry.toAccount(),
                entry.note(),
                original.map(Entry.Original::amount).orElse(null),
                original.map(paid -> paid.currency().toString()).orElse(null),
                original.map(Entry.Original::rate).orElse(null),
                entry.id().toString(),
                Objects.toString(entry.offsets(), null));
    }
}
