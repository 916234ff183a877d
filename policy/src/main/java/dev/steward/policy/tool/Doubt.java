package dev.steward.policy.tool;

import dev.steward.policy.outcome.Text;

/**
 * A reason to think that an allowed action is a mistake, such as a twin in the ledger.
 *
 * @param rule a stable name, for the audit log and for programs
 */
public record Doubt(String rule, Text text) {}
