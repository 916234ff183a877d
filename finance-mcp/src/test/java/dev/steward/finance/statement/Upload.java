package dev.steward.finance.statement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.steward.finance.Household;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import dev.steward.policy.outcome.ToolCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A file, as the server hands it to the import tool. */
public final class Upload {
    private final Household home;
    private final UUID id = UUID.randomUUID();
    private String password = "";

    public Upload(Household home, byte[] bytes) {
        this.home = home;
        try {
            Files.write(home.platform.spool().resolve("upload-" + id), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Upload(Household home, String text) {
        this(home, text.getBytes(UTF_8));
    }

    Upload with(String password) {
        this.password = password;
        return this;
    }

    private Outcome call(String answers, boolean preview) {
        ObjectNode arguments = Json.object()
                .put("file", id.toString())
                .put("password", password)
                .put("answers", answers);
        return home.gate.call(
                new ToolCall("finance.import_statement", arguments), home.context(Household.OWNER, preview));
    }

    Outcome preview(String answers) {
        return call(answers, true);
    }

    public Outcome propose(String answers) {
        return call(answers, false);
    }

    /** Proposes it, and approves it if there is anything to approve. */
    public Outcome write(String answers) {
        Outcome proposed = propose(answers);
        return proposed.status() == Status.NEEDS_APPROVAL ? home.approve(proposed) : proposed;
    }

    List<String> rows() {
        Outcome preview = preview("");
        assertThat(preview.status()).as(preview.text()).isEqualTo(Status.ANSWERED);
        return rows(preview);
    }

    static List<String> rows(Outcome preview) {
        return preview.result() == null
                ? List.of()
                : preview.result()
                        .path("rows")
                        .valueStream()
                        .map(row -> Stream.of("date", "class", "amount", "currency")
                                .map(field -> row.get(field).asText())
                                .collect(joining(" "))
                                .strip())
                        .toList();
    }
}
