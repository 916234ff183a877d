/** The device API, under {@code /v1}. Every reply has the one outcome shape. */
@NullMarked
package dev.steward.runtime.api;

import org.jspecify.annotations.NullMarked;
