/** Measuring the reader's accuracy and the server's speed, from outside, on a throw-away home. */
@NullMarked
package dev.steward.ops.measure;

import org.jspecify.annotations.NullMarked;
