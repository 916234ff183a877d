package dev.steward.runtime.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.kit.domain.Platform;
import dev.steward.policy.caller.Context;
import dev.steward.policy.gate.Gate;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.ToolCall;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import java.util.List;

/** Hands a file of any size to a tool. It lies in the spool for the length of the call, under the id in the argument {@code file}. */
public record FileApi(Gate gate, Platform platform) {
    private static final long MAX_BYTES = 4L << 30;

    public List<Route> routes() {
        return List.of(Route.post("/v1/tools/:name/file", Route.Access.OWNER, this::serve)
                .spooling(platform.spool(), MAX_BYTES));
    }

    private void serve(Exchange exchange) {
        ObjectNode arguments =
                Json.object().put("file", exchange.file().getFileName().toString());
        Context context = exchange.context(platform);
        exchange.reply(gate.call(
                new ToolCall(exchange.path("name"), arguments),
                exchange.flag("preview") ? context.previewing() : context));
    }
}
