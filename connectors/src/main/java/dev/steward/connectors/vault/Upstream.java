package dev.steward.connectors.vault;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.List;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.MergeResult;
import org.eclipse.jgit.api.errors.CheckoutConflictException;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.lib.BranchConfig;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.RepositoryState;
import org.eclipse.jgit.merge.MergeStrategy;
import org.eclipse.jgit.merge.ResolveMerger;
import org.eclipse.jgit.transport.CredentialsProvider;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.UsernamePasswordCredentialsProvider;
import org.jspecify.annotations.Nullable;

/** Pulls and pushes the checked-out branch. It never forces, and never leaves conflict markers in a page. */
public final class Upstream {
    private static final int TIMEOUT_SECONDS = 10;

    public enum State {
        NO_REMOTE,
        IN_STEP,
        UNREACHABLE,
        CONFLICT
    }

    /** @param conflicts the files that were changed on both sides */
    public record Standing(State state, List<String> conflicts) {
        Standing(State state) {
            this(state, List.of());
        }
    }

    private final Repo repo;
    private final @Nullable CredentialsProvider credentials;
    private volatile Standing standing = new Standing(State.NO_REMOTE);

    /** @param token for a remote over HTTPS */
    public Upstream(Repo repo, String user, @Nullable String token) {
        this.repo = repo;
        this.credentials = token == null ? null : new UsernamePasswordCredentialsProvider(user, token);
    }

    /** As of the last {@link #sync}. */
    public Standing standing() {
        return standing;
    }

    public Standing sync() {
        try {
            standing = repo.exists() ? repo.run(this::sync) : new Standing(State.NO_REMOTE);
        } catch (IOException e) {
            standing = new Standing(State.UNREACHABLE);
        }
        return standing;
    }

    private Standing sync(Git git) throws IOException, GitAPIException {
        Repository repository = git.getRepository();
        var tracking = new BranchConfig(repository.getConfig(), repository.getBranch());
        String remote = requireNonNullElse(tracking.getRemote(), Constants.DEFAULT_REMOTE_NAME);
        if (!repository.getRemoteNames().contains(remote)) {
            return new Standing(State.NO_REMOTE);
        }
        if (repository.getRepositoryState() != RepositoryState.SAFE
                || !repository.getFullBranch().startsWith(Constants.R_HEADS)) {
            return new Standing(State.CONFLICT);
        }
        String branch = requireNonNullElse(tracking.getMerge(), repository.getFullBranch());
        var theirs = git.fetch()
                .setRemote(remote)
                .setCredentialsProvider(credentials)
                .setTimeout(TIMEOUT_SECONDS)
                .call()
                .getAdvertisedRef(branch);
        List<String> conflicts = theirs == null ? List.of() : merge(git, theirs.getObjectId());
        if (!conflicts.isEmpty()) {
            return new Standing(State.CONFLICT, conflicts);
        }
        ObjectId ours = repository.resolve(Constants.HEAD);
        if (ours == null || (theirs != null && ours.equals(theirs.getObjectId()))) {
            return new Standing(State.IN_STEP);
        }
        var pushed = git.push()
                .setRemote(remote)
                .setRefSpecs(new RefSpec(repository.getFullBranch() + ":" + branch))
                .setCredentialsProvider(credentials)
                .setTimeout(TIMEOUT_SECONDS)
                .call();
        RemoteRefUpdate.Status status =
                pushed.iterator().next().getRemoteUpdate(branch).getStatus();
        return new Standing(
                status == RemoteRefUpdate.Status.OK || status == RemoteRefUpdate.Status.UP_TO_DATE
                        ? State.IN_STEP
                        : State.UNREACHABLE);
    }

    /** Tries it in memory first. With any conflict, the files stay untouched. */
    private static List<String> merge(Git git, ObjectId theirs) throws IOException, GitAPIException {
        ObjectId ours = git.getRepository().resolve(Constants.HEAD);
        if (theirs.equals(ours)) {
            return List.of();
        }
        var trial = (ResolveMerger) MergeStrategy.RECURSIVE.newMerger(git.getRepository(), true);
        if (ours != null && !trial.merge(ours, theirs)) {
            return List.copyOf(trial.getUnmergedPaths());
        }
        try {
            MergeResult result = git.merge()
                    .include(theirs)
                    .setMessage("Merge the remote's changes")
                    .call();
            return result.getMergeStatus().isSuccessful()
                    ? List.of()
                    : List.copyOf(requireNonNull(result.getFailingPaths()).keySet());
        } catch (CheckoutConflictException uncommitted) {
            return uncommitted.getConflictingPaths();
        }
    }
}
