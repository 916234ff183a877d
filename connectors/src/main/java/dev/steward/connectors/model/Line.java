package dev.steward.connectors.model;

import static java.util.Objects.requireNonNullElse;

import dev.langchain4j.exception.HttpException;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.jdk.JdkHttpClient;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.steward.connectors.model.ModelException.Trouble;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** What lies under a model client for one exchange: a deadline for all of it, a witness to each request, and plain errors. */
final class Line implements HttpClient, HttpClientBuilder {
    private static final Duration CONNECTING = Duration.ofSeconds(10);
    private static final HttpClient HTTP = JdkHttpClient.builder()
            .httpClientBuilder(java.net.http.HttpClient.newBuilder().version(java.net.http.HttpClient.Version.HTTP_1_1))
            .connectTimeout(CONNECTING)
            .build();

    /** GLM sends these with status 200, and the client knows none of them. */
    private static final Pattern BROKEN_OFF =
            Pattern.compile("\"finish_reason\"\\s*:\\s*\"(sensitive|network_error|model_context_window_exceeded)\"");

    /** GLM and OpenAI both say so with status 429, which otherwise invites a retry. */
    private static final Pattern NO_BALANCE = Pattern.compile("\"code\"\\s*:\\s*\"?(1113|insufficient_quota)\\b");

    private final long deadlineNanos;
    private final Consumer<String> witness;

    Line(Duration patience, Consumer<String> witness) {
        this.deadlineNanos = System.nanoTime() + patience.toNanos();
        this.witness = witness;
    }

    /** Whatever a client throws on a reply that it cannot read becomes one kind of failure. */
    static <T> T guarded(Supplier<T> call) {
        try {
            return call.get();
        } catch (ModelException e) {
            throw e;
        } catch (RuntimeException e) {
            throw e.getCause() instanceof ModelException known ? known : new ModelException(Trouble.GARBLED);
        }
    }

    @Override
    public SuccessfulHttpResponse execute(HttpRequest request) {
        if (left().isNegative()) {
            throw new ModelException(Trouble.TOO_SLOW);
        }
        witness.accept(requireNonNullElse(request.body(), ""));
        CompletableFuture<SuccessfulHttpResponse> pending = HTTP.executeAsync(request);
        try {
            SuccessfulHttpResponse response = pending.get(left().toNanos(), TimeUnit.NANOSECONDS);
            if (BROKEN_OFF.matcher(response.body()).find()) {
                throw new ModelException(Trouble.UNFINISHED);
            }
            return response;
        } catch (ExecutionException e) {
            throw new ModelException(
                    e.getCause() instanceof HttpException http ? troubleOf(http) : Trouble.UNREACHABLE);
        } catch (TimeoutException e) {
            throw new ModelException(Trouble.TOO_SLOW);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ModelException(Trouble.TOO_SLOW);
        } finally {
            pending.cancel(true);
        }
    }

    private static Trouble troubleOf(HttpException error) {
        int status = error.statusCode();
        if (status == 402
                || NO_BALANCE.matcher(String.valueOf(error.getMessage())).find()) {
            return Trouble.NO_BALANCE;
        }
        if (status == 401 || status == 403) {
            return Trouble.BAD_KEY;
        }
        return status == 429 || status >= 500 ? Trouble.BUSY : Trouble.REJECTED;
    }

    private Duration left() {
        return Duration.ofNanos(deadlineNanos - System.nanoTime());
    }

    @Override
    public void execute(HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
        throw new UnsupportedOperationException("A reply is checked whole before any of it is shown");
    }

    @Override
    public Duration connectTimeout() {
        return CONNECTING;
    }

    @Override
    public HttpClientBuilder connectTimeout(Duration ignored) {
        return this;
    }

    @Override
    public Duration readTimeout() {
        return left();
    }

    @Override
    public HttpClientBuilder readTimeout(Duration ignored) {
        return this;
    }

    @Override
    public HttpClient build() {
        return this;
    }
}
