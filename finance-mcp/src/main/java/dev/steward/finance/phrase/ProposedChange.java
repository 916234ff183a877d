package dev.steward.finance.phrase;

import static dev.steward.finance.entry.Wording.FINANCE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.entry.Entry;
import dev.steward.finance.ledger.Ledger;
import dev.steward.kit.domain.Proposal;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.outcome.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Any change but a new entry, as a model proposes it. The owner always confirms it. */
record ProposedChange(Words words, Ledger ledger, Context context) {
    private static final List<String> AMOUNTS =
            List.of("amount", "settled_amount", "rate", "top_up", "balance", "target");
    private static final List<String> TRIP_DAYS = List.of("from", "until");

    Proposal.Grounded ground(ToolCall proposed) {
        ObjectNode arguments = proposed.arguments().deepCopy();
        arguments
                .properties()
                .removeIf(argument -> argument.getValue().asText("").isBlank());
        JsonNode changed = entry(arguments.path("id").asText()).map(Json::tree).orElse(Json.object());
        Text subject = changed.has("name") ? Text.verbatim(changed.get("name").asText()) : FINANCE.text("it");
        List<Ask> open = new ArrayList<>();
        for (String field : AMOUNTS) {
            if (arguments.has(field) && !isBorneOut(arguments.get(field), changed)) {
                arguments.remove(field);
                open.add(new Ask(field, FINANCE.text("ask.amount.exact", subject), words.amounts()));
            }
        }
        String day = arguments.path("date").asText();
        if (!day.isEmpty()
                && !words.name(day)
                && !day.equals(changed.path("date").asText(context.today().toString()))) {
            arguments.remove("date");
            open.add(new Ask("date", FINANCE.text("ask.date", subject)));
        }
        TRIP_DAYS.stream()
                .filter(field -> !words.name(arguments.path(field).asText()))
                .forEach(arguments::remove);
        return new Proposal.Grounded(new ToolCall(proposed.tool(), arguments), open, false, 1);
    }

    private boolean isBorneOut(JsonNode proposed, JsonNode changed) {
        return Words.amount(proposed)
                .filter(amount -> words.sumOf(amount).isPresent()
                        || Words.amount((changed.has("original") ? changed.get("original") : changed).path("amount"))
                                .filter(own -> own.compareTo(amount) == 0)
                                .isPresent())
                .isPresent();
    }

    private Optional<Entry> entry(String id) {
        boolean whole = id.matches("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
        return whole ? ledger.entries().find(UUID.fromString(id)) : Optional.empty();
    }
}
