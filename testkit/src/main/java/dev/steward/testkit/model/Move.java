package dev.steward.testkit.model;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One scripted reply of a model. */
public record Move(String text, List<Call> calls, int status, String finish, Duration delay, String rawBody) {

    /** @param arguments JSON, with single quotes for double ones; it need not be valid */
    public record Call(String tool, String arguments) {
        String json() {
            return arguments.replace('\'', '"');
        }
    }

    public static Move says(String text) {
        return new Move(text, List.of(), 200, "", Duration.ZERO, "");
    }

    public static Move calls(String tool, String arguments) {
        return says("").and(tool, arguments);
    }

    public static Move answers(int status, String body) {
        return new Move("", List.of(), status, "", Duration.ZERO, body.replace('\'', '"'));
    }

    public Move and(String tool, String arguments) {
        List<Call> all = new ArrayList<>(calls);
        all.add(new Call(tool, arguments));
        return new Move(text, all, status, finish, delay, rawBody);
    }

    public Move finishing(String reason) {
        return new Move(text, calls, status, reason, delay, rawBody);
    }

    public Move after(Duration wait) {
        return new Move(text, calls, status, finish, wait, rawBody);
    }
}
