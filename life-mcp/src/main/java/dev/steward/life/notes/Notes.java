package dev.steward.life.notes;

import dev.steward.kit.domain.Assistant;
import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.domain.Reading;
import dev.steward.kit.language.Labelled;
import dev.steward.kit.language.Lexicon;
import dev.steward.life.vault.PageStore;
import dev.steward.life.vault.Vault;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tier;
import dev.steward.policy.tool.Tool;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The notes domain. */
public final class Notes implements Domain, PhraseReader {
    private static final String WRITE = "notes.write";
    private static final Duration BETWEEN_PULLS = Duration.ofMinutes(5);

    public record Provider() implements Domain.Provider {
        @Override
        public Domain open(Platform platform, Assistant assistant) {
            return Vault.of(platform.settings())
                    .<Domain>map(vault -> new Notes(platform, vault))
                    .orElse(NONE);
        }
    }

    private final Lexicon words = new Lexicon("notes");
    private final Librarian librarian;
    private Instant pulled = Instant.EPOCH;

    private Notes(Platform platform, Vault vault) {
        this.librarian =
                new Librarian(platform, vault, new Index(vault), new PageStore("notes", vault, platform.settings()));
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.named("notes.capture", Librarian.Capture.class)
                        .described("Puts a thought in the vault's inbox.")
                        .scopes(WRITE)
                        .adds(librarian::capture),
                Tool.named("notes.file", Librarian.FilePage.class)
                        .described("Writes a page. Changing one that exists waits for the owner to approve the diff.")
                        .scopes(WRITE)
                        .writes(Tier.WRITE, librarian::file),
                Tool.named("notes.search", Librarian.Find.class)
                        .described("Searches the vault. Each hit has a path and a line.")
                        .scopes(Librarian.READ)
                        .reads(librarian::search),
                Tool.named("notes.read", Librarian.Read.class)
                        .described("A page's text.")
                        .scopes(Librarian.READ)
                        .reads(librarian::read),
                Tool.named("notes.lint", Librarian.Everything.class)
                        .described("Lists broken links, and pages that nothing links to.")
                        .scopes(Librarian.READ)
                        .reads(librarian::lint));
    }

    @Override
    public List<Store<?>> stores() {
        return List.of(librarian.store());
    }

    @Override
    public PhraseReader reader() {
        return this;
    }

    @Override
    public Optional<Reading> claim(String text, Context context) {
        return Labelled.read(words, text).map(message -> switch (message.label()) {
            case "capture" -> new Reading.Call("notes.capture", Json.object().put("text", message.text()));
            case "search" ->
                new Reading.Call(
                        "notes.search",
                        Json.object().put("query", message.text().replaceFirst("[?？。]+$", "")));
            case "read" -> new Reading.Call("notes.read", Json.object().put("path", message.text()));
            case "lint" -> new Reading.Call("notes.lint", Json.object());
            default -> filing(message);
        });
    }

    /** "File page projects/garden: …" and "add to page garden: …". */
    private Reading filing(Labelled message) {
        String[] parts = message.text().split("[:：\\n]", 2);
        boolean appends = message.label().equals("append");
        String path = parts[0].strip();
        List<String> known = appends ? new Links(librarian.vault(), librarian.index()).named(path) : List.of();
        return new Reading.Call(
                "notes.file",
                Json.object()
                        .put("path", known.size() == 1 ? known.get(0) : path)
                        .put("text", parts.length > 1 ? parts[1] : null)
                        .put("append", appends));
    }

    @Override
    public List<Text> notices() {
        return librarian.store().trouble().stream().toList();
    }

    /** The first search then finds the index made. */
    @Override
    public Runnable listen() {
        var indexing = new Thread(librarian.index()::files, "vault-index");
        indexing.setDaemon(true);
        indexing.start();
        return librarian.index()::close;
    }

    @Override
    public void upkeep() {
        Instant now = librarian.platform().clock().instant();
        if (!now.isBefore(pulled.plus(BETWEEN_PULLS))) {
            pulled = now;
            librarian.store().sync();
        }
    }
}
