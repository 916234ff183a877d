/** Devices, tokens, and telling who sent a request. */
@NullMarked
package dev.steward.runtime.identity;

import org.jspecify.annotations.NullMarked;
