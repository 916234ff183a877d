package dev.steward.runtime.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.kit.domain.Domain;
import dev.steward.policy.operation.Operations;
import dev.steward.policy.tool.Store;
import dev.steward.runtime.Served;
import dev.steward.runtime.Served.Reply;
import dev.steward.runtime.Steward;
import dev.steward.testkit.Concurrently;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the gate promises of every writing tool. A domain's test extends this, and names its writes. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WriteContract {
    /** @param before a message that sets the scene */
    record Write(String tool, String arguments, String before) {
        Write(String tool, String arguments) {
            this(tool, arguments, null);
        }

        @Override
        public String toString() {
            return tool;
        }
    }

    Served served;
    private volatile String crashesAt = "";

    abstract Stream<Write> writes();

    /** What the domain's own system holds, in a form that an undo restores. */
    abstract Object stored() throws IOException;

    /** How many writes have reached that system. */
    abstract long effects() throws IOException;

    void serve(Path folder, String... settings) {
        served = new Served(
                folder,
                Steward.installedDomains().stream()
                        .map(provider -> mortal(Domain.Provider.class, provider))
                        .toList(),
                settings);
    }

    @AfterEach
    void stop() {
        served.close();
    }

    @ParameterizedTest
    @MethodSource("writes")
    void retriesWriteOnceAndAnUndoRestores(Write write) throws IOException {
        Stream.ofNullable(write.before()).forEach(this::say);
        Object before = stored();
        long effects = effects();

        List<Reply> replies = Concurrently.run(4, copy -> send(write));

        assertThat(replies)
                .extracting(reply -> reply.at("/status"))
                .as(replies.get(0).at("/text"))
                .containsOnly("recorded");
        assertThat(replies.stream().map(reply -> reply.json().get("receipts")).distinct())
                .hasSize(1);
        assertThat(effects()).isEqualTo(effects + 1);
        assertThat(stored()).isNotEqualTo(before);
        assertThat(tool("operations.undo", "'operation':'" + replies.get(0).at("/operation") + "'")
                        .at("/status"))
                .isEqualTo("recorded");
        assertThat(stored()).isEqualTo(before);
    }

    @ParameterizedTest
    @MethodSource("writes")
    void aWriteThatACrashCutShortIsFinishedOnceByAnotherNode(Write write) throws IOException {
        Stream.ofNullable(write.before()).forEach(this::say);
        long effects = effects();
        crashesAt = "verify";
        assertThat(send(write).at("/status")).isEqualTo("pending");
        crashesAt = "";

        served.clock.advance(Operations.LEASE);
        try (Steward other = served.anotherNode()) {
            other.gate().recover();
            assertThat(other.gate().approvals().underWay()).isEmpty();
        }

        assertThat(send(write).at("/status")).isEqualTo("recorded");
        assertThat(effects()).isEqualTo(effects + 1);
    }

    private Reply send(Write write) {
        return tool(write.tool(), write.arguments() + ",'idempotency_key':'k'");
    }

    Reply say(String text) {
        served.clock.advance(Duration.ofSeconds(1));
        return served.say(text);
    }

    Reply tool(String name, String arguments) {
        return tool(served.owner(), name, arguments);
    }

    Reply tool(String token, String name, String arguments) {
        return served.send(token, "POST", "/v1/tools/" + name, "{" + arguments.replace('\'', '"') + "}");
    }

    Reply approve() throws IOException {
        return served.approve(served.get(served.owner(), "/v1/approvals").json().at("/result/approvals/0"));
    }

    /** The same, with stores that die at the step {@link #crashesAt}. */
    private <T> T mortal(Class<T> type, Object real) {
        return type.cast(Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().equals(crashesAt)) {
                        throw new IllegalStateException("crash");
                    }
                    Object result;
                    try {
                        result = method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                    return switch (method.getName()) {
                        case "open" -> mortal(Domain.class, result);
                        case "stores" ->
                            ((List<?>) result)
                                    .stream()
                                            .map(store -> store instanceof Store.Local
                                                    ? mortal(Store.Local.class, store)
                                                    : (Object) mortal(Store.Remote.class, store))
                                            .toList();
                        default -> result;
                    };
                }));
    }
}
