/** What a device signs, with nothing but the JDK. {@code docs/device-api.md} has the rules. */
@NullMarked
package dev.steward.contract;

import org.jspecify.annotations.NullMarked;
