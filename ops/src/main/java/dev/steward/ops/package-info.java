/** The {@code steward} command. It is a client of the device API like any other, in plain Java so that it starts fast. */
@NullMarked
package dev.steward.ops;

import org.jspecify.annotations.NullMarked;
