/** Who is calling, and in what circumstances. The runtime establishes both; nothing here comes from a tool's arguments. */
@NullMarked
package dev.steward.policy.caller;

import org.jspecify.annotations.NullMarked;
