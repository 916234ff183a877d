package dev.steward.life.vault;

import static dev.steward.life.vault.Vault.VAULT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.connectors.vault.Repo;
import dev.steward.connectors.vault.Upstream;
import dev.steward.kit.settings.Settings;
import dev.steward.policy.caller.Context;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import dev.steward.policy.tool.Attempt;
import dev.steward.policy.tool.Delivery;
import dev.steward.policy.tool.Doubt;
import dev.steward.policy.tool.Plan;
import dev.steward.policy.tool.Present;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Writes a page as a commit of its own, between a pull and a push. */
public final class PageStore implements Store.Remote<PageStore.Edit> {
    /**
     * @param before the page's whole text, which must still be there; null is no page
     * @param intent what the owner is shown beforehand
     * @param done what the receipt says
     */
    public record Edit(
            String path, @Nullable String before, @Nullable String after, String intent, String done) {}

    /** It holds none of the page's text, which a caller that only writes may not see. */
    record Committed(String path, String commit, @Nullable Boolean pushed) {}

    private final String name;
    private final Vault vault;
    private final Checkout checkout;

    public PageStore(String name, Vault vault, Settings settings) {
        this.name = name;
        this.vault = vault;
        this.checkout = Checkout.of(vault, settings);
    }

    /** Domains that share a vault must take turns at its repository. */
    private record Checkout(Repo repo, Upstream upstream) {
        private static final Map<Path, Checkout> OPEN = new ConcurrentHashMap<>();

        static Checkout of(Vault vault, Settings settings) {
            return OPEN.computeIfAbsent(vault.root(), root -> {
                var repo = new Repo(root);
                return new Checkout(
                        repo,
                        new Upstream(
                                repo,
                                settings.get("vault_user").orElse("git"),
                                settings.get("vault_token").orElse(null)));
            });
        }
    }

    public Plan.Write<Edit> plan(
            String path, @Nullable String before, @Nullable String after, Text intent, Text done, Context context) {
        if (after != null && after.getBytes(UTF_8).length > Vault.MAX_PAGE_BYTES) {
            throw VAULT.refusal("unreadable_page.large", path);
        }
        return new Plan.Write<>(
                this, new Edit(path, before, after, intent.in(context.language()), done.in(context.language())));
    }

    /** Before a page is read in order to change it. */
    public void pull(Context context) {
        if (!context.preview()) {
            sync();
        }
    }

    public void sync() {
        checkout.upstream().sync();
    }

    public Optional<Text> trouble() {
        Upstream.Standing standing = checkout.upstream().standing();
        List<String> named = standing.conflicts().stream()
                .filter(path -> !vault.isDenied(path))
                .toList();
        return switch (standing.state()) {
            case NO_REMOTE, IN_STEP -> Optional.empty();
            case UNREACHABLE -> Optional.of(VAULT.text("notice.unreachable"));
            case CONFLICT ->
                Optional.of(
                        VAULT.text("notice.conflict", named.isEmpty() ? "" : " (" + String.join(", ", named) + ")"));
        };
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Class<Edit> actionType() {
        return Edit.class;
    }

    @Override
    public Text describe(Edit edit) {
        return Text.verbatim(edit.intent());
    }

    @Override
    public Optional<Doubt> check(Edit edit, Present present) {
        if (!vault.read(vault.writable(edit.path())).equals(Optional.ofNullable(edit.before()))) {
            throw VAULT.refusal("page_changed", edit.path());
        }
        return Optional.empty();
    }

    @Override
    public Delivery apply(Edit edit, Attempt attempt) {
        boolean reachable = checkout.upstream().sync().state() == Upstream.State.IN_STEP;
        try {
            // The pull may have put a link in its way.
            vault.writable(edit.path());
            String subject =
                    (edit.after() == null ? "Remove " : edit.before() == null ? "Add " : "Change ") + edit.path();
            return switch (checkout.repo().commit(edit.path(), edit.before(), edit.after(), subject, mark(attempt))) {
                case CHANGED_MEANWHILE -> new Delivery.Rejected(VAULT.refusal("page_changed", edit.path()));
                case IGNORED -> new Delivery.Rejected(VAULT.refusal("page_denied.ignored"));
                case COMMITTED -> {
                    if (reachable) {
                        sync();
                    }
                    yield new Delivery.Done();
                }
            };
        } catch (Refusal refusal) {
            return new Delivery.Rejected(refusal);
        } catch (IOException e) {
            return new Delivery.Blocked(VAULT.refusal("vault_unavailable"));
        }
    }

    @Override
    public Verdict verify(Edit edit, Attempt attempt) {
        Repo.Commit commit;
        try {
            commit = checkout.repo().find(edit.path(), mark(attempt)).orElseThrow(IOException::new);
        } catch (IOException e) {
            return new Verdict.Unseen(VAULT.refusal("vault_unavailable"), List.of());
        }
        Upstream.State remote = checkout.upstream().standing().state();
        var committed = new Committed(
                edit.path(), commit.id(), remote == Upstream.State.NO_REMOTE ? null : remote == Upstream.State.IN_STEP);
        Object before = edit.before() == null ? null : edit.after() == null ? committed : Map.of("path", edit.path());
        List<Receipt> receipts =
                List.of(attempt.receipt("vault", edit.path(), before, edit.after() == null ? null : committed, null));
        // Git may store other line ends than the file has.
        return Objects.equals(unix(commit.content()), unix(edit.after()))
                ? new Verdict.Verified(VAULT.text("committed." + Json.name(remote), edit.done()), receipts, null)
                : new Verdict.Diverged(VAULT.text("differs", edit.path()), receipts);
    }

    @Override
    public Plan.Write<?> undo(Edit edit, Context context) {
        return plan(
                edit.path(),
                edit.after(),
                edit.before(),
                VAULT.text("undo.intent", edit.done()),
                VAULT.text("undo.done", edit.done()),
                context);
    }

    private static @Nullable String unix(@Nullable String text) {
        return text == null ? null : text.replace("\r\n", "\n");
    }

    private static String mark(Attempt attempt) {
        return "Steward-Operation: " + attempt.operation();
    }
}
