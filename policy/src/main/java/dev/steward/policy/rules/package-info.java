/** The owner's policy, and the pure decision that it yields for a write. */
@NullMarked
package dev.steward.policy.rules;

import org.jspecify.annotations.NullMarked;
