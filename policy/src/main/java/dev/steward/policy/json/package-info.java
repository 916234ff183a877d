/** The one JSON dialect: snake case, no nulls, decimals as strings. */
@NullMarked
package dev.steward.policy.json;

import org.jspecify.annotations.NullMarked;
