package dev.steward.finance.bookkeeping;

import static dev.steward.finance.entry.Wording.FINANCE;
import static java.util.Objects.requireNonNullElse;

import dev.steward.finance.entry.Entry;
import dev.steward.finance.entry.Kind;
import dev.steward.finance.entry.Scope;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The limits on an entry's fields, which hold for new entries and corrections alike. */
public final class Fields {
    /** As a trip, a category or a purchase to offset: not any. */
    public static final String NONE = "none";

    public static final LocalDate EARLIEST = LocalDate.of(1970, 1, 1);
    public static final LocalDate LATEST = LocalDate.of(9999, 12, 31);

    private static final int MAX_NAME_LENGTH = 200;
    private static final int MAX_NOTE_LENGTH = 1000;

    private Fields() {}

    public static LocalDate date(@Nullable LocalDate stated, Context context) {
        LocalDate date = requireNonNullElse(stated, context.today());
        if (date.isBefore(EARLIEST) || date.isAfter(context.today().plusYears(1))) {
            throw FINANCE.refusal("invalid_date.range", date);
        }
        return date;
    }

    static void check(Entry.Draft draft) {
        limit("name", draft.name, MAX_NAME_LENGTH);
        limit("trip", draft.trip, MAX_NAME_LENGTH);
        limit("account", draft.account, MAX_NAME_LENGTH);
        limit("to_account", draft.toAccount, MAX_NAME_LENGTH);
        limit("note", draft.note, MAX_NOTE_LENGTH);
        if (draft.toAccount != null && draft.kind != Kind.TRANSFER) {
            throw FINANCE.refusal("invalid_argument.to_account");
        }
    }

    public static Ask askKind(Text question, Kind... kinds) {
        List<Ask.Choice> choices = Arrays.stream(kinds)
                .map(Json::name)
                .map(kind -> new Ask.Choice(kind, FINANCE.text("option." + kind)))
                .toList();
        return new Ask("kind", question, choices);
    }

    static Ask askScope(String name) {
        List<Ask.Choice> choices = Arrays.stream(Scope.values())
                .map(Json::name)
                .map(scope -> new Ask.Choice(scope, FINANCE.text("scope." + scope)))
                .toList();
        return new Ask("scope", FINANCE.text("ask.scope", name), choices);
    }

    private static void limit(String field, @Nullable String value, int most) {
        if (value != null && value.length() > most) {
            throw FINANCE.refusal("invalid_argument.length", field, most);
        }
    }
}
