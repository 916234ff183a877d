/** Tokens, numbers, money and dates. The code knows tags; the words that carry them are data, in {@code lexicon/}. */
@NullMarked
package dev.steward.kit.language;

import org.jspecify.annotations.NullMarked;
