package dev.steward.connectors.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.steward.connectors.model.ModelException.Trouble;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One exchange with one model, from the first request to the last. Each of its replies goes back to it unchanged. */
public final class Chat {
    private static final Duration BEFORE_RETRY = Duration.ofMillis(500);

    /** @param tools each as MCP lists it: a name, a description and an {@code inputSchema} */
    public record Opening(
            String instructions, String message, @Nullable Media picture, List<? extends JsonNode> tools) {}

    /** @param arguments as the model wrote them, which need not be JSON */
    public record Call(@Nullable String id, String tool, String arguments) {}

    /** @param tokens both ways, or zero if the provider does not say */
    public record Reply(String text, List<Call> calls, int tokens) {}

    private final ChatModel client;
    private final List<ToolSpecification> tools;
    private final List<ChatMessage> messages = new ArrayList<>();

    /** @param witness is given each request's body before it is sent, and may stop it by throwing */
    public Chat(Endpoint model, Opening opening, Duration patience, Consumer<String> witness) {
        Media picture = opening.picture();
        this.client = Clients.of(
                model,
                new Line(
                        patience,
                        body -> witness.accept(
                                picture == null ? body : body.replace(picture.base64(), picture.toString()))));
        this.tools = opening.tools().stream().map(Chat::specification).toList();
        messages.add(SystemMessage.from(opening.instructions()));
        messages.add(
                picture == null
                        ? UserMessage.from(opening.message())
                        : UserMessage.from(
                                ImageContent.from(picture.base64(), picture.type()),
                                TextContent.from(opening.message())));
    }

    private static ToolSpecification specification(JsonNode tool) {
        ObjectNode declared = tool.<ObjectNode>deepCopy().retain("name", "description");
        return ToolSpecification.fromJson(
                declared.set("parameters", tool.get("inputSchema")).toString());
    }

    /** @throws ModelException if the model fails, or is still busy at a second try */
    public Reply next() {
        try {
            return Line.guarded(this::ask);
        } catch (ModelException e) {
            if (e.trouble() != Trouble.BUSY) {
                throw e;
            }
            LockSupport.parkNanos(BEFORE_RETRY.toNanos());
            return Line.guarded(this::ask);
        }
    }

    /** Every call of the last reply needs one before {@link #next}. */
    public void answer(Call call, String result) {
        messages.add(ToolExecutionResultMessage.from(call.id(), call.tool(), result));
    }

    private Reply ask() {
        ChatResponse response = client.chat(ChatRequest.builder()
                .messages(messages)
                .toolSpecifications(tools)
                .build());
        if (response.finishReason() == FinishReason.LENGTH || response.finishReason() == FinishReason.CONTENT_FILTER) {
            throw new ModelException(Trouble.UNFINISHED);
        }
        AiMessage said = response.aiMessage();
        messages.add(said);
        Integer tokens =
                response.tokenUsage() == null ? null : response.tokenUsage().totalTokenCount();
        return new Reply(
                requireNonNullElse(said.text(), "")
                        .replaceFirst("(?s)^\\s*<think>.*?</think>", "")
                        .strip(),
                said.toolExecutionRequests().stream().map(Chat::call).toList(),
                requireNonNullElse(tokens, 0));
    }

    private static Call call(ToolExecutionRequest request) {
        return new Call(
                request.id(), requireNonNullElse(request.name(), ""), requireNonNullElse(request.arguments(), "{}"));
    }
}
