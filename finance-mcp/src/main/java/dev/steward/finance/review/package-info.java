/** The daily, weekly and monthly reviews. Code computes every figure. */
@NullMarked
package dev.steward.finance.review;

import org.jspecify.annotations.NullMarked;
