/** Encryption and keyed digests. */
@NullMarked
package dev.steward.policy.keys;

import org.jspecify.annotations.NullMarked;
