package dev.steward.life.notes;

import static dev.steward.life.vault.Vault.VAULT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.connectors.vault.Diffs;
import dev.steward.kit.domain.Platform;
import dev.steward.life.vault.PageStore;
import dev.steward.life.vault.Vault;
import dev.steward.policy.caller.Context;
import dev.steward.policy.outcome.Ask;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Arguments;
import dev.steward.policy.tool.Doc;
import dev.steward.policy.tool.Passage;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Tier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the notes tools. */
record Librarian(Platform platform, Vault vault, Index index, PageStore store) {
    static final String READ = "notes.read";

    private static final int TITLE_LENGTH = 40;
    private static final int USUAL_HITS = 20;
    private static final int MOST_LISTED = 200;
    private static final int MOST_OPTIONS = 5;

    record Capture(Passage text) {}

    record FilePage(
            @Doc("Like \"projects/garden\".") String path,
            @Doc("The whole page, in Markdown.") Passage text,

            @Nullable @Doc("Add the text to the end of the page instead.")
            Boolean append,

            @Nullable @Doc("From notes_read. The change is refused if the page has moved on.")
            String version) {}

    record Find(
            @Doc("Words that a page must all hold. Quote a phrase.")
            String query,

            @Nullable @Doc("Default 20.") Integer limit) {}

    record Read(@Doc("A path, or a page's name.") String path) {}

    record Everything() {}

    /** A file for each, so that a capture never conflicts with an edit, here or on the remote. */
    Plan capture(Capture call, Context context) {
        String text = call.text().text();
        String title = Vault.nameFor(text.lines().findFirst().orElse(""), TITLE_LENGTH);
        String name = Stream.of(
                        context.today().toString(),
                        title,
                        context.newId(0).toString().substring(0, 4))
                .filter(part -> !part.isEmpty())
                .collect(joining(" "));
        String path = vault.writable("inbox/" + name);
        return store.plan(
                        path,
                        null,
                        text + "\n",
                        VAULT.text("capture.intent", text),
                        VAULT.text("capture.done", path),
                        context)
                .assumingToday(true);
    }

    Plan file(FilePage call, Context context) {
        store.pull(context);
        String path = vault.writable(call.path());
        String before = vault.read(path).orElse(null);
        if (before != null && !context.caller().holdsAny(Set.of(READ))) {
            throw VAULT.refusal("insufficient_scope", READ);
        }
        if (call.version() != null && (before == null || !call.version().equals(version(before)))) {
            throw VAULT.refusal("page_changed", path);
        }
        String text = call.text().text() + "\n";
        if (before == null) {
            return store.plan(
                    path,
                    null,
                    text,
                    VAULT.text("file.intent", path, text.strip()),
                    VAULT.text("file.done", path),
                    context);
        }
        String lineEnd = before.contains("\r\n") ? "\r\n" : "\n";
        String kept = Boolean.TRUE.equals(call.append())
                ? before + (before.isEmpty() || before.endsWith("\n") ? "" : lineEnd)
                : "";
        String after = kept + text.replace("\n", lineEnd);
        if (after.equals(before)) {
            return new Plan.Answer(VAULT.text("unchanged", path), Map.of());
        }
        String diff = new Passage(Diffs.between(before, after)).text().strip();
        return store.plan(
                        path,
                        before,
                        after,
                        VAULT.text("change.intent", path, diff),
                        VAULT.text("change.done", path),
                        context)
                .needing(Tier.APPROVAL);
    }

    Plan.Reply search(Find call, Context context) {
        int limit = Math.max(1, Math.min(MOST_LISTED, requireNonNullElse(call.limit(), USUAL_HITS)));
        List<Search.Hit> found = new Search(vault, index).find(call.query(), limit + 1);
        List<Search.Hit> hits = found.stream().limit(limit).toList();
        List<Text> lines = new ArrayList<>(hits.stream()
                .map(hit -> Text.verbatim(Arguments.plain(hit.path()) + ":" + hit.line() + "  " + hit.text()))
                .toList());
        if (found.size() > limit || found.isEmpty()) {
            lines.add(VAULT.text(found.isEmpty() ? "search.none" : "search.more"));
        }
        return new Plan.Answer(Text.lines(lines), Map.of("hits", hits, "more", found.size() > limit));
    }

    Plan.Reply read(Read call, Context context) {
        List<String> paths = new Links(vault, index).named(call.path().replaceAll("^\\[\\[|]]$", ""));
        if (paths.size() > 1) {
            throw new Ask(
                    "path",
                    VAULT.text("which"),
                    paths.stream()
                            .limit(MOST_OPTIONS)
                            .map(path -> new Ask.Choice(path, Text.verbatim(path)))
                            .toList());
        }
        String text = paths.stream().findAny().flatMap(vault::read).orElseThrow(() -> VAULT.refusal("unknown_page"));
        String shown = new Passage(text).text();
        return new Plan.Answer(
                Text.verbatim(shown.strip()), Map.of("path", paths.get(0), "version", version(text), "content", shown));
    }

    Plan.Reply lint(Everything call, Context context) {
        if (context.preview()) {
            return new Plan.Answer(VAULT.text("lint.intent"), Map.of());
        }
        Links.Findings all = new Links(vault, index).lint();
        var listed = new Links.Findings(
                all.broken().stream().limit(MOST_LISTED).toList(),
                all.orphans().stream().limit(MOST_LISTED).toList());
        List<Text> lines = Stream.of(
                        Stream.of(VAULT.text(
                                "lint", all.broken().size(), all.orphans().size())),
                        listed.broken().stream()
                                .map(link -> VAULT.text(
                                        "lint.broken", Arguments.plain(link.path()), link.line(), link.target())),
                        listed.orphans().stream().map(path -> VAULT.text("lint.orphan", Arguments.plain(path))))
                .flatMap(some -> some)
                .toList();
        return new Plan.Answer(Text.lines(lines), listed);
    }

    private static String version(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 13);
    }
}
