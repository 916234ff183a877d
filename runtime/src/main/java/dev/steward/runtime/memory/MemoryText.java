package dev.steward.runtime.memory;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Memories in plain words. */
record MemoryText(Memories memories) {

    Text list(List<Memory> found) {
        return found.isEmpty()
                ? RUNTIME.text("memory.none")
                : Text.lines(found.stream()
                        .map(memory -> RUNTIME.text("memory.line", memory.id(), memory.text(), details(memory, true)))
                        .toList());
    }

    Text markdown() {
        List<Memory> all = memories.all();
        List<Text> lines = new ArrayList<>(List.of(RUNTIME.text("memory.title")));
        for (Memory.Kind kind : Memory.Kind.values()) {
            List<Memory> ofKind =
                    all.stream().filter(memory -> memory.kind() == kind).toList();
            if (!ofKind.isEmpty()) {
                lines.add(RUNTIME.text("memory.heading", RUNTIME.text("memory.kinds." + Json.name(kind))));
                ofKind.forEach(memory ->
                        lines.add(RUNTIME.text("memory.item", escaped(memory.text()), details(memory, false))));
            }
        }
        return Text.lines(lines);
    }

    private Text details(Memory memory, boolean withKind) {
        List<Text> details = new ArrayList<>();
        if (withKind) {
            details.add(RUNTIME.text("memory.kind." + Json.name(memory.kind())));
        }
        details.add(RUNTIME.text("memory.source." + Json.name(memory.source())));
        details.add(Text.verbatim(
                LocalDate.ofInstant(memory.at(), memories.platform().region().zone())
                        .toString()));
        if (memory.localOnly()) {
            details.add(RUNTIME.text("memory.local_only"));
        }
        if (memory.untrusted()) {
            details.add(RUNTIME.text("memory.untrusted"));
        }
        return Text.join(", ", details);
    }

    /** A link or an image in a model's summary would be fetched by whatever shows the file. */
    private static String escaped(String text) {
        return text.replaceAll("[\\\\`*_\\[\\]<>#|~&]", "\\\\$0");
    }
}
