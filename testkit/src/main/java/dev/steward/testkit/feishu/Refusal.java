package dev.steward.testkit.feishu;

/** Ends a request with an error reply. It reaches a test only when a hand edit breaks one of Feishu's rules. */
final class Refusal extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final transient Reply reply;

    Refusal(Reply reply) {
        super(reply.body());
        this.reply = reply;
    }

    Reply reply() {
        return reply;
    }
}
