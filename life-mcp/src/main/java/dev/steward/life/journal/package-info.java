/** A private journal, and what a local model finds in it. */
@NullMarked
package dev.steward.life.journal;

import org.jspecify.annotations.NullMarked;
