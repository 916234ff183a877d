/** Finding, starting and calling the server. */
@NullMarked
package dev.steward.ops.client;

import org.jspecify.annotations.NullMarked;
