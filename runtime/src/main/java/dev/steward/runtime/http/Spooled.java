package dev.steward.runtime.http;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.file.AsyncFile;
import io.vertx.core.file.FileSystem;
import io.vertx.core.file.OpenOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.nio.file.Path;

/** A request's body on its way to a file, no faster than the disk takes it. */
final class Spooled {
    private Spooled() {}

    /** Fails with a refusal past {@code limit}, and otherwise if the disk or the connection does. */
    static Future<Void> receive(RoutingContext http, Path file, long limit) {
        HttpServerRequest request = http.request();
        FileSystem disk = http.vertx().fileSystem();
        return disk.open(file.toString(), new OpenOptions().setCreateNew(true))
                .compose(output -> copy(request, output, limit).eventually(() -> output.close()));
    }

    private static Future<Void> copy(HttpServerRequest request, AsyncFile output, long limit) {
        Promise<Void> copied = Promise.promise();
        output.exceptionHandler(copied::tryFail).drainHandler(room -> request.resume());
        request.exceptionHandler(copied::tryFail)
                .endHandler(copied::tryComplete)
                .handler(chunk -> {
                    if (request.bytesRead() > limit) {
                        copied.tryFail(RUNTIME.refusal("too_large", limit));
                    } else if (!copied.future().isComplete()) {
                        output.write(chunk, written -> {
                            if (written.failed()) {
                                copied.tryFail(written.cause());
                            }
                        });
                        if (output.writeQueueFull()) {
                            request.pause();
                        }
                    }
                });
        request.resume();
        return copied.future();
    }
}
