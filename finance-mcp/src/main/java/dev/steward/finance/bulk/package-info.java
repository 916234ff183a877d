/** Writes too large for one posting: approved once, written in verified batches, and resumed after a crash. */
@NullMarked
package dev.steward.finance.bulk;

import org.jspecify.annotations.NullMarked;
