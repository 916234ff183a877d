package dev.steward.policy.tool;

import dev.steward.policy.outcome.Question;
import dev.steward.policy.outcome.Receipt;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What reading back found. */
public sealed interface Verdict {
    /** @param followUp a question that did not hold the write back, such as its category */
    record Verified(
            Text text, List<Receipt> receipts, @Nullable Question followUp) implements Verdict {}

    /** The store holds something other than the action. The receipts show what. */
    record Diverged(Text text, List<Receipt> receipts) implements Verdict {}

    /** It cannot be seen yet, which does not mean that it is not there. The receipts are of the parts that can. */
    record Unseen(Refusal obstacle, List<Receipt> receipts) implements Verdict {}
}
