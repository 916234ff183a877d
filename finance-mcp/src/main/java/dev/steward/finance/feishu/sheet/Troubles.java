package dev.steward.finance.feishu.sheet;

import dev.steward.connectors.feishu.Feishu;
import dev.steward.connectors.feishu.FeishuException;
import dev.steward.policy.json.Json;
import dev.steward.policy.outcome.Messages;
import dev.steward.policy.outcome.Refusal;

/** A failed call in the owner's words, with what mends it. */
public final class Troubles {
    public static final Messages FEISHU = new Messages("messages.feishu");

    private Troubles() {}

    /** @param where the name of the table or the base */
    public static Refusal of(FeishuException e, Feishu.App app, String where) {
        return FEISHU.refusal("feishu_" + Json.name(e.reason()), e.detail(), where, app.url() + "/app/" + app.id());
    }
}
