package dev.steward.policy.gate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.policy.json.Json;
import dev.steward.policy.operation.Operation;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tools and stores behind the gate. Nothing outside this package can reach a tool's planner through it. */
final class Catalog {
    private final List<Tool<?>> tools = new ArrayList<>();
    private final Map<String, Tool<?>> toolsByWireName;
    private final Map<String, Store<?>> stores;

    Catalog(List<Tool<?>> domainTools, List<Store<?>> stores, Books books) {
        tools.addAll(domainTools);
        tools.addAll(new OperationTools(books, this).declare(domainTools));
        this.toolsByWireName = tools.stream().collect(toMap(Tool::wireName, tool -> tool));
        if (!stores.stream().allMatch(store -> store instanceof Store.Local<?> ^ store instanceof Store.Remote<?>)) {
            throw new IllegalArgumentException("A store is either local or remote");
        }
        this.stores = stores.stream().collect(toMap(Store::name, store -> store));
    }

    List<Tool<?>> tools() {
        return Collections.unmodifiableList(tools);
    }

    Set<String> writingTools() {
        return tools.stream().filter(Tool::isWriting).map(Tool::name).collect(toSet());
    }

    /** By either spelling. */
    Tool<?> find(String name) {
        Tool<?> tool = toolsByWireName.get(name.replace('.', '_'));
        if (tool == null) {
            throw Messages.GATE.refusal("unknown_tool");
        }
        return tool;
    }

    /** A stored operation's action, as its store knows it. */
    Plan.Write<?> writeOf(Operation operation) {
        return bind(storeOf(operation), operation.order().action());
    }

    Store<?> storeOf(Operation operation) {
        return requireNonNull(stores.get(operation.order().store()));
    }

    private static <A extends Record> Plan.Write<A> bind(Store<A> store, JsonNode action) {
        return new Plan.Write<>(store, Json.convert(action, store.actionType()));
    }
}
